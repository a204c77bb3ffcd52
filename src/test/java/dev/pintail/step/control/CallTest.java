package dev.pintail.step.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallTest {
    private Sandbox sandbox;

    @BeforeEach
    void writeProject(@TempDir Path folder) {
        sandbox = new Sandbox(folder).table("lib/own.json", "v\n1\n7\n").file("lib/big.pintail", Tables.json("""
                {'parameters': {'least': 0}, 'steps': [
                  {'id': 'source', 'type': 'read', 'path': 'own.json'},
                  {'id': 'big', 'type': 'select', 'where': '{v} >= meta[`least`]'},
                  {'type': 'write', 'path': 'own.csv'}]}"""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'parameters': {'least': 3}                       | v / 5
            'parameters': {'least': 3}, 'result': 'big.rest' | v / 2
            'parameters': {'least': 3}, 'input': null        | v / 7
            'parameters': {'lest': 3}                        | exit 2: no parameter 'lest' & 'least'
            'parameters': {'least': 'x'}                     | exit 2: step 'call' & In step 'big'
            'replace': 'sourse'                              | exit 2: Did you mean 'source'
            """)
    void runsTheOtherProjectWithoutItsWrites(String options, String expected) throws SQLException {
        Tables.check(sandbox, "v / 2 / 5", "{'type': 'call', 'path': 'lib/big.pintail', " + options + "}", expected);
        assertThat(sandbox.path("lib/own.csv")).doesNotExist();
    }

    @Test
    void refusesToCallItself() throws SQLException {
        Tables.check(sandbox, "v / 2", "{'type': 'call', 'path': 'test.pintail'}", "exit 2: would call itself");
    }
}
