package dev.pintail.step.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.csv.ScanSettings;
import dev.pintail.project.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Writes random tables as one file or several, in random dialects and with oddities. A run reads them in tiny chunks on 1 to
 * 32 threads, and must put the table into every kind of output.
 */
@ExtendWith(ScanSettings.class)
class ReaderPropertyTest {
    private static final List<String> WORDS = List.of(
            "Köln",
            "shoes, red",
            "a;b",
            "55\"",
            "\"x\"",
            "two\nlines",
            "a,b\nc,d\ne",
            "p|q",
            "Brand",
            "é €",
            "it's",
            "#7",
            "Summer");
    private static final List<String> NAMES =
            List.of("Name ", "Größe ", "Cost, net ", "Cost\n(EUR) ", "Cost\r(EUR) ", "Size 5\" ");

    @TempDir
    Path folder;

    private Random random = new Random(0);

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "csv.gz", "json", "ndjson", "parquet", "xlsx", "db"})
    void aTableComesBackFrom(String output) throws IOException {
        for (int round = 0; round < Integer.getInteger("rounds", 12); round++) {
            random = new Random(round * 7919L + output.hashCode());
            roundTrip(new Sandbox(folder.resolve("case" + round)), output, "round " + round);
        }
    }

    private void roundTrip(Sandbox sandbox, String output, String described) throws IOException {
        int width = 3 + random.nextInt(4);
        List<String> header = IntStream.range(0, width)
                .mapToObj(i -> any(NAMES) + (char) ('A' + i))
                .toList();
        List<List<String>> rows = new ArrayList<>();
        boolean oneDialect = random.nextBoolean();
        long dialect = random.nextLong();
        for (int file = 0, files = any(List.of(1, 1, 2, 4)); file < files; file++) {
            List<List<String>> own = IntStream.range(0, any(List.of(1, 7, 170, 400, 1300)))
                    .mapToObj(row -> row(width))
                    .toList();
            rows.addAll(own);
            write(sandbox, "in/" + file, header, own, new Random(oneDialect ? dialect : random.nextLong()));
        }
        ScanSettings.use(1 + random.nextInt(any(List.of(40, 4000))), 1 + random.nextInt(32));
        String url = Json.oneLine("jdbc:sqlite:" + sandbox.path("out.db"));
        sandbox.project(Sandbox.afterReading(
                "in",
                output.equals("db")
                        ? "{\"type\": \"writedb\", \"url\": " + url + ", \"table\": \"t\"}"
                        : "{\"type\": \"write\", \"path\": \"out." + output + "\"}"));
        Sandbox.Call call = sandbox.call("run");
        assertThat(call.code()).as(described + ": " + call.err()).isZero();

        ScanSettings.use(1 << 20, 2);
        sandbox.run(
                        output.equals("db")
                                ? "{\"type\": \"readdb\", \"url\": " + url + ", \"table\": \"t\"}"
                                : Sandbox.afterReading("out." + output, ""))
                .succeeds();
        List<Map<String, Object>> back = sandbox.resultRecords();
        assertThat(back).as(described).hasSameSizeAs(rows);
        for (int row = 0; row < rows.size(); row++) {
            assertThat(back.get(row).values().stream().map(cell -> Objects.toString(cell, "")))
                    .as("%s, row %d", described, row)
                    .isEqualTo(rows.get(row));
        }
        assertThat(back.get(0).keySet().stream().map(Wording::oneLine))
                .as(described)
                .hasSize(width)
                .allMatch(name -> name.matches("(?s).* [A-F]"));
    }

    private List<String> row(int width) {
        return IntStream.range(0, width)
                .mapToObj(i -> i == 1
                        ? (1000 + random.nextInt(9000)) + any(List.of(".01", ".5", ".27"))
                        : i > 0 && random.nextInt(5) == 0 ? "" : any(WORDS))
                .toList();
    }

    private void write(Sandbox sandbox, String name, List<String> header, List<List<String>> rows, Random dialect)
            throws IOException {
        String delimiter = List.of(",", ";", "\t", "|").get(dialect.nextInt(4));
        String lineEnd = List.of("\n", "\r\n", "\r", "").get(dialect.nextInt(4));
        String charset = List.of("UTF-8", "UTF-8", "UTF-16", "x-UTF-16LE-BOM").get(dialect.nextInt(4));
        boolean quoteAll = dialect.nextBoolean();
        boolean packed = dialect.nextInt(4) == 0;
        List<String> lines =
                new ArrayList<>(List.of(List.<String>of(), List.of("sep=" + delimiter), List.of("Monthly report", ""))
                        .get(dialect.nextInt(3)));
        lines.add(line(header, delimiter, quoteAll));
        for (List<String> row : rows) {
            lines.add(line(row, delimiter, quoteAll));
            if (random.nextInt(60) == 0) {
                lines.add(any(List.of("", "  ", delimiter.repeat(header.size() - 1))));
            }
        }
        if (random.nextInt(3) == 0) {
            lines.add(any(List.of(
                    "Total" + delimiter + "12" + delimiter.repeat(header.size() - 2), "Source: the shop", "\u001a")));
        }
        String text = lines.stream()
                .map(line -> line + (lineEnd.isEmpty() ? any(List.of("\n", "\r\n")) : lineEnd))
                .collect(Collectors.joining());
        byte[] bytes =
                (random.nextBoolean() ? text : text.replaceFirst("[\r\n]+\\z", "")).getBytes(Charset.forName(charset));
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = packed ? new GZIPOutputStream(stored) : stored) {
            out.write(bytes);
        }
        sandbox.file(name + (packed ? ".csv.gz" : ".csv"), stored.toByteArray());
    }

    private String line(List<String> cells, String delimiter, boolean quoteAll) {
        return cells.stream()
                .map(cell -> quoteAll || cell.contains(delimiter) || cell.matches("(?s)\".*|.*[\r\n].*")
                        ? '"' + cell.replace("\"", "\"\"") + '"' + (random.nextInt(200) == 0 ? " " : "")
                        : cell)
                .collect(Collectors.joining(delimiter));
    }
}
