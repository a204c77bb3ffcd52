package dev.pintail.step.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Port;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.Preview;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes random tables in random dialects, and reads them back. */
class DialectPropertyTest {
    private static final List<String> WORDS = List.of(
            "Köln",
            "shoes, red",
            "a;b",
            "55\"",
            "\"x\"",
            "two\nlines",
            "p|q",
            "Brand",
            "tab\there",
            "é €",
            "it's",
            " padded ",
            "x\r\ny");

    @TempDir
    Path folder;

    private static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Test
    void aTableSurvivesAnyDialect() {
        try (Workspace workspace = new Workspace()) {
            for (int seed = 0; seed < 300; seed++) {
                roundTrip(workspace, seed);
            }
        }
    }

    private void roundTrip(Workspace workspace, int seed) {
        Random random = new Random(seed * 7919L);
        int width = 2 + random.nextInt(5);
        List<String> header = IntStream.range(0, width)
                .mapToObj(i -> any(random, List.of("Name ", "Größe ", "Cost, net ")) + (char) ('A' + i))
                .toList();
        List<List<String>> rows = IntStream.range(0, 1 + random.nextInt(12))
                .mapToObj(row -> IntStream.range(0, width)
                        .mapToObj(i -> i == 1
                                ? random.nextInt(9000) + any(random, List.of("", ".5", ",25"))
                                : i > 0 && random.nextInt(5) == 0 ? "" : any(random, WORDS))
                        .toList())
                .toList();
        String delimiter = any(random, List.of(",", ";", "\t", "|"));
        String between = delimiter + (random.nextInt(6) == 0 ? " " : "");
        String after = random.nextInt(6) == 0 ? delimiter : "";
        boolean quoteAll = random.nextBoolean();
        Function<List<String>, String> line = cells -> cells.stream()
                .map(cell -> quoteAll || cell.contains(delimiter) || cell.matches("(?s).*[\"\n].*")
                        ? '"' + cell.replace("\"", "\"\"") + '"'
                        : cell)
                .collect(Collectors.joining(between, "", after));
        List<String> lines = new ArrayList<>(any(
                random,
                List.of(
                        List.of(),
                        List.of("sep=" + delimiter),
                        List.of("Monthly report", ""),
                        List.of("# exported", "# by someone"),
                        List.of("Report" + delimiter.repeat(width - 1), delimiter.repeat(width - 1)))));
        lines.add(line.apply(header));
        for (List<String> row : rows) {
            lines.add(line.apply(row));
            if (random.nextInt(8) == 0) {
                lines.add(any(random, List.of("", "  ", delimiter.repeat(width - 1))));
            }
        }
        if (random.nextInt(4) == 0) {
            lines.add(line.apply(IntStream.range(0, width)
                    .mapToObj(i -> i == 0 ? "Total" : i == 1 ? "120000" : "")
                    .toList()));
        }
        String end = any(random, List.of("\n", "\r\n", "\r"));
        String text = String.join(end, lines) + any(random, List.of("", end, end + end));
        String charset = any(random, List.of("UTF-8", "UTF-8", "marked", "windows-1252", "UTF-16", "x-UTF-16LE-BOM"));
        Sandbox sandbox = new Sandbox(folder.resolve("case" + seed))
                .file(
                        "a.csv",
                        charset.equals("marked")
                                ? ("\ufeff" + text).getBytes(StandardCharsets.UTF_8)
                                : text.getBytes(Charset.forName(charset)));
        Preview preview = workspace.previewAll(sandbox.project(Sandbox.afterReading("a.csv", "")), new TaskMonitor());
        String described = "seed " + seed + ": " + Wording.oneLine(text);
        assertThat(preview.diagnostics("in"))
                .as(described)
                .noneMatch(found -> found.severity().isError());
        PagedTable view = preview.view(Port.main("in")).orElseThrow();
        assertThat(view.schema().names()).as(described).isEqualTo(header);
        assertThat(view.page(0, 100)).as(described).isEqualTo(rows);
        assertThat(preview.receipts("in").get(0).lineCount())
                .as(described)
                .isEqualTo(text.lines().count());
    }
}
