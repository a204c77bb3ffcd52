package dev.pintail.step.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Resources;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** SQL and the interpreter give one result. */
class TiersTest {
    private static final String AROUND = """

            inner = transform
            def transform(*given):
                while True:
                    return inner(*given[:inner.__code__.co_argcount])
            """;

    static Stream<Named<String>> sources() {
        return Stream.of(Resources.text(TiersTest.class, "compiled.py").split("\n# case: ", -1))
                .skip(1)
                .map(text -> Named.of(text.lines().findFirst().orElseThrow(), "# " + text));
    }

    @ParameterizedTest
    @MethodSource("sources")
    void agree(String source, @TempDir Path folder) throws SQLException {
        Sandbox sandbox = new Sandbox(folder)
                .file("kinds.csv", "kind,label\na,Alpha\nb,\n")
                .settings(Tables.json("'lookups': {'7': {'path': 'kinds.csv', 'key': 'kind'}}"))
                .table("in.json", """
                        id, name, kind, n, x, day
                        1, " ann lee ", "a", 3, 2.675, "2026-02-28"
                        2, null, "b", -7, -5.0, "2024-12-31"
                        3, "Straße", "c", null, 0.0, "2026-01-09"
                        4, "", "a", 12, 1000.5, "2026-06-30"
                        """);
        String options = ", 'args': {'limit': 1}, 'errors': 'ignore'";
        Sandbox.Call interpreted = sandbox.run(
                        Sandbox.afterReading("in.json", Code.transform(source + AROUND, options)))
                .succeeds();
        String expected = sandbox.result();
        Sandbox.Call compiled = sandbox.run(Sandbox.afterReading("in.json", Code.transform(source, options)))
                .succeeds();
        assertThat(interpreted.err()).contains(Code.INTERPRETED);
        assertThat(compiled.err()).doesNotContain(Code.INTERPRETED);
        assertThat(sandbox.result()).isNotEmpty().isEqualTo(expected);
        sandbox.file("result.json", "").export().succeeds();
        sandbox.runScript();
        assertThat(sandbox.result()).as("exported").isEqualTo(expected);
    }
}
