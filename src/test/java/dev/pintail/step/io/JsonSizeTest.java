package dev.pintail.step.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A JSON file that is planned from its start gives what a small one does. */
class JsonSizeTest {
    private static final int[] SIZES = {3, 15_000};
    private static final String RECORD = "{\"v\": 1, \"p\": \"" + "p".repeat(70) + "\"}";

    @TempDir
    Path folder;

    private Sandbox file(String name, int records, String end) {
        boolean array = name.equals("a.json");
        String text = (array ? "[" : "") + (RECORD + (array ? ",\n" : "\n")).repeat(records) + end.replace('~', '\n');
        return new Sandbox(folder).file(name, text.getBytes(Charset.forName("windows-1252")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.json   | ''                             | not valid JSON
            a.json   | {"v": 2}                       | not valid JSON
            a.json   | {"v": 2},]                     | not valid JSON
            a.json   | {"v": 2}] junk                 | not valid JSON
            a.json   | {"v": 2, "v": 3}]              | Duplicate
            a.json   | 7]                             | not an object
            a.ndjson | {"v": 2, "p": "a", "p": "b"}   | Duplicate
            a.ndjson | {"v": 2,}                      | not valid JSON
            a.ndjson | {"v": 2, "p": "cut             | not valid JSON
            """)
    void damageAtTheEndIsRefusedEvenIfOnlyTheFirstRowIsUsed(String name, String end, String told) {
        for (int records : SIZES) {
            assertThat(file(name, records, end)
                            .failure(1, Sandbox.afterReading(name, "{\"type\": \"head\", \"rows\": 1}")))
                    .contains(name, told, "line " + (records + 1));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.json   | {"v": 2}]                | 1 | v, p~1,
            a.json   | {"v": 2}]~[{"v": 3}]     | 2 | v, p~1,
            a.json   | {"v": 2.5}]              | 1 | v, p~1.0,
            a.ndjson | {"v": 2, "new": true}    | 1 | v, p, new~1,
            a.ndjson | {"v": 2} {"v": 3}        | 2 | v, p~1,
            a.ndjson | [{"v": 2}, {"v": 3}]     | 2 | v, p~1,
            a.ndjson | {"v": 2, "p": "Müller"}  | 1 | v, p~1,
            """)
    void theLastRecordsAreCountedAndDecideTheColumns(String name, String end, int added, String start) {
        for (int records : SIZES) {
            Sandbox sandbox = file(name, records, end);
            assertThat(sandbox.run(Sandbox.afterReading(name, "{\"type\": \"head\", \"rows\": 1}"))
                            .succeeds()
                            .err())
                    .contains(String.format(Locale.ROOT, "Read %,d rows", records + added));
            assertThat(sandbox.result()).startsWith(start.replace('~', '\n'));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 15_000})
    void aBadGzipChecksumIsRefused(int records) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write((RECORD + "\n").repeat(records).getBytes(StandardCharsets.UTF_8));
        }
        byte[] bytes = packed.toByteArray();
        bytes[bytes.length - 8] ^= 1;
        assertThat(new Sandbox(folder)
                        .file("a.ndjson.gz", bytes)
                        .failure(1, "{\"type\": \"read\", \"path\": \"a.ndjson.gz\"}"))
                .contains("a.ndjson.gz", "Corrupt");
    }
}
