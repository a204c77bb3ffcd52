package dev.pintail.step.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NestingTest {
    @Test
    void aDecimalThatAnObjectWouldRoundStopsTheRun(@TempDir Path folder) {
        Sandbox sandbox = new Sandbox(folder).file("in.csv", "o.a\n1.25\n1234567890123456.78\n");
        String steps =
                "{'type': 'convertnumbers', 'fields': ['o.a']}, {'type': 'write', 'path': 'o.json', 'nest': true}";
        assertThat(sandbox.failure(1, Sandbox.afterReading("in.csv", Tables.json(steps))))
                .contains("1234567890123456.78", "line 3");
    }
}
