package dev.pintail.workspace.assist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Step;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileImportTest {
    @TempDir
    Path folder;

    @Test
    void proposesOnlyWhatLosesNothing() {
        ProjectDocument project = new Sandbox(folder).file("a.csv", """
                Campaign ID;Zone;Mobil;Clicks;Cost;Score;Day;Start;Name
                120;01067;+49 30 123456;10;1,50 €;1;31.03.2026;03/04/2026;Brand 1
                121;80331;+49 30 654321;--;2,00 €;high;01.04.2026;05/04/2026;Brand 2
                """).project(Sandbox.afterReading("a.csv", ""));
        try (Workspace workspace = new Workspace()) {
            assertThat(FileImport.proposals(workspace, project, "in", new TaskMonitor()))
                    .extracting(Step::type, Step::input, step -> step.options().get("fields"))
                    .containsExactly(
                            tuple("convertnumbers", "in", List.of("Clicks", "Cost")),
                            tuple("convertdates", "numbers", List.of("Day", "Start")));
        }
    }

    @Test
    void proposesWhatBanksAndStatisticsOfficesWrite() {
        ProjectDocument project = new Sandbox(folder).file("a.csv", """
                Name;Price;Balance;Rate;Weight;Booked;Sent;Jour;Date;Visits
                a;CHF 120.-;5.00 DR;10.5;5 kg;2026.04.19.;Jan 5, 2026 1:05:00 AM PST;1er janvier 2026;46197;46197
                b;CHF 45.50;200.00 CR;:;7 kg;2026.04.17.;Jul 5, 2026 1:05:00 PM PDT;3 août 2026;46037;46037
                """).project(Sandbox.afterReading("a.csv", ""));
        try (Workspace workspace = new Workspace()) {
            assertThat(FileImport.proposals(workspace, project, "in", new TaskMonitor()))
                    .extracting(step -> step.options().get("fields"))
                    .containsExactly(
                            List.of("Price", "Balance", "Rate", "Visits"), List.of("Booked", "Sent", "Jour", "Date"));
        }
    }

    @Test
    void aPastedTableBecomesANewFile() {
        Sandbox sandbox = new Sandbox(folder).file("pasted.tsv", "earlier");
        String copied = "k\tv\r\n\"a\nb\"\t1\r\n";
        assertThat(FileImport.isTable(copied)).isTrue();
        assertThat(FileImport.isTable("{\n\"a\": 1,\n\"b\": 2}")).isFalse();
        assertThat(FileImport.paste(sandbox.project(""), copied)).hasFileName("pasted_2.tsv");
        assertThat(sandbox.rows(Sandbox.afterReading("pasted_2.tsv", ""))).isEqualTo("k, v\n\"a\\nb\", \"1\"\n");
    }
}
