package dev.pintail.format.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.RawRecord;
import dev.pintail.format.encoding.Encoding;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** However a text is shared among chunks and threads, it is cut as one plain pass would cut it. */
@ExtendWith(ScanSettings.class)
class CsvTokenizerTest {
    private static final List<String> PARTS = List.of(
            "a", "word", "12.5", "é", "日本", " ", "\t", "#", "\\", "\u001a", "D", "D", "D", "Q", "QQ", "QaQ", "QaDbQD",
            "DQx\nyQ", "\n", "\n", "\r\n", "\r");

    @TempDir
    Path folder;

    private FileContent content(String text) {
        return FileContent.of(
                new DataFile(new Sandbox(folder).file("a.csv", text).path("a.csv"), "a.csv"));
    }

    private static CsvDialect dialect(FileContent content, char delimiter, char quote, boolean spaced) {
        Encoding encoding = Encoding.of(content, Optional.of(StandardCharsets.UTF_8), Long.MAX_VALUE);
        return new CsvDialect(encoding, delimiter, quote, spaced, false, 3);
    }

    private static List<RawRecord> scanned(FileContent content, CsvDialect dialect) {
        List<RawRecord> records = new ArrayList<>();
        CsvInput input = new CsvInput(content, dialect, dialect.width(), 0);
        CsvScan.FilePass pass = new CsvScan.FilePass() {
            @Override
            public CsvInput input() {
                return input;
            }

            @Override
            public void select(CsvChunk chunk) {
                IntStream.range(0, chunk.rows()).forEach(row -> records.add(chunk.cells(row)));
            }

            @Override
            public RuntimeException unreadable(IOException e) {
                return new IllegalStateException(e);
            }
        };
        new CsvScan(1, unused -> pass, content.size(), 1).drain();
        return records;
    }

    @Test
    void agreesWithAPlainParserOnAnyText() {
        int refused = 0;
        int rounds = Integer.getInteger("rounds", 400);
        for (int seed = 0; seed < rounds; seed++) {
            Random random = new Random(seed * 7919L);
            char delimiter = ",;\t| ¦".charAt(random.nextInt(6));
            char quote = "\"\"\"'`»".charAt(random.nextInt(6));
            int oddness = 1 + random.nextInt(60);
            String text = Stream.generate(() -> random.nextInt(oddness) == 0
                            ? Stream.generate(() -> PARTS.get(random.nextInt(PARTS.size())))
                                    .limit(1 + random.nextInt(5))
                                    .collect(Collectors.joining())
                            : List.of("aDbDc\n", "QaQDQb\nQQQDc\r\n", "1DD\n").get(random.nextInt(3)))
                    .limit(random.nextInt(200))
                    .collect(Collectors.joining())
                    .replace('D', delimiter)
                    .replace('Q', quote);
            ScanSettings.use(1 + random.nextInt(200), 1 + random.nextInt(32));
            FileContent content = content(text);
            CsvDialect dialect = dialect(content, delimiter, quote, random.nextInt(8) == 0);
            String described = "seed " + seed + ": " + Wording.oneLine(text);
            try {
                List<RawRecord> expected = new SequentialParser(text, dialect).records();
                assertThat(scanned(content, dialect)).as(described).isEqualTo(expected);
            } catch (SequentialParser.Unclosed e) {
                refused++;
                assertThatThrownBy(() -> scanned(content, dialect), described)
                        .as(described)
                        .isInstanceOf(DiagnosticException.class)
                        .hasMessageContaining("quote on line " + e.line + " that");
            }
        }
        assertThat(refused).isBetween(rounds / 20, rounds * 3 / 4);
    }

    @Test
    void takesARecordThatIsLongerThanAChunk() {
        String cell = "x\n".repeat(150_000) + "y".repeat(2_000_000);
        FileContent content = content("a,b,c\n1,\"" + cell + "\",3\n4,5,6\n");
        List<RawRecord> records = scanned(content, dialect(content, ',', '"', false));
        assertThat(records.get(1).text(1).equals(cell)).isTrue();
        assertThat(records.get(2))
                .isEqualTo(new RawRecord(150_003, 150_003, List.of("4", "5", "6"), List.of("4", "5", "6")));
    }
}
