package dev.pintail.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pintail.Sandbox;
import dev.pintail.engine.Control;
import dev.pintail.project.Step;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IntakeTest {
    @TempDir
    Path folder;

    @Test
    void proposesOnlyWhatLosesNothing() {
        Document project = new Sandbox(folder).file("a.csv", """
                Campaign ID;Zone;Mobil;Clicks;Cost;Score;Day;Start;Name
                120;01067;+49 30 123456;10;1,50 €;1;31.03.2026;03/04/2026;Brand 1
                121;80331;+49 30 654321;--;2,00 €;high;01.04.2026;05/04/2026;Brand 2
                """).project(Sandbox.afterReading("a.csv", ""));
        try (Workspace workspace = new Workspace()) {
            assertThat(Intake.proposals(workspace, project, "in", new Control()))
                    .extracting(Step::type, Step::input, step -> step.options().get("fields"))
                    .containsExactly(
                            tuple("convertnumbers", "in", List.of("Clicks", "Cost")),
                            tuple("convertdates", "numbers", List.of("Day", "Start")));
        }
    }

    @Test
    void aPastedTableBecomesANewFile() {
        Sandbox sandbox = new Sandbox(folder).file("pasted.tsv", "earlier");
        String copied = "k\tv\r\n\"a\nb\"\t1\r\n";
        assertThat(Intake.isTable(copied)).isTrue();
        assertThat(Intake.isTable("{\n\"a\": 1,\n\"b\": 2}")).isFalse();
        assertThat(Intake.paste(sandbox.project(""), copied)).hasFileName("pasted_2.tsv");
        assertThat(sandbox.rows(Sandbox.afterReading("pasted_2.tsv", ""))).isEqualTo("k, v\n\"a\\nb\", \"1\"\n");
    }
}
