package dev.pintail.format.csv;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.format.RawRecord;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.encoding.Encoding;
import dev.pintail.format.layout.ColumnSums.Depth;
import dev.pintail.format.layout.HeaderDetector;
import dev.pintail.format.layout.LayoutDetector;
import dev.pintail.format.layout.TableLayout;
import dev.pintail.format.layout.TableStart;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file of delimited text, and the table in it.
 *
 * @param regular whether a strict reader cuts it into the same records, as far as the file has been looked at
 * @param model the start that a pass takes for this file's: an earlier file's, or its own once that is known
 * @param start this one's, if later files can take it
 */
public record CsvFile(
        FileContent content,
        ReadSettings readSettings,
        CsvDialect dialect,
        TableLayout table,
        boolean regular,
        Optional<TableStart> model,
        Optional<TableStart> start) {
    private static final int FIRST_BYTES = 1 << 16;
    static final int SMALL_CHUNK = 1 << 15;

    /** Looks at every record. */
    public static CsvFile detect(FileContent content, ReadSettings settings) {
        return detect(content, settings, guessDialect(content, settings), Optional.empty());
    }

    private static CsvDialect guessDialect(FileContent content, ReadSettings settings) {
        return CsvDialect.of(content, Encoding.of(content, settings.encoding(), FIRST_BYTES), settings);
    }

    /** Tries another encoding if the dialect's, which was guessed from the file's start, fails further down. */
    private static CsvFile detect(
            FileContent content, ReadSettings settings, CsvDialect dialect, Optional<TableStart> model) {
        try {
            return scan(content, settings, dialect, model);
        } catch (CharacterCodingException late) {
            Encoding encoding = Encoding.of(content, settings.encoding(), Long.MAX_VALUE);
            if (encoding.equals(dialect.encoding())) {
                throw encoding.unreadable(content, late);
            }
            return detectAs(content, settings, CsvDialect.of(content, encoding, settings), Optional.empty());
        }
    }

    /** Looks at every record, in a dialect that is settled. */
    static CsvFile detectAs(
            FileContent content, ReadSettings settings, CsvDialect dialect, Optional<TableStart> model) {
        try {
            return scan(content, settings, dialect, model);
        } catch (CharacterCodingException e) {
            throw dialect.encoding().unreadable(content, e);
        }
    }

    /** Repeats the pass until it is deep enough to judge every row. */
    private static CsvFile scan(
            FileContent content, ReadSettings settings, CsvDialect dialect, Optional<TableStart> model)
            throws CharacterCodingException {
        Depth depth = Depth.FIRST_ROWS;
        while (true) {
            LayoutScan pass = new LayoutScan(content, settings, dialect, model, depth, dialect.width()) {
                @Override
                public RuntimeException unreadable(IOException e) {
                    return e instanceof CharacterCodingException ? new UncheckedIOException(e) : super.unreadable(e);
                }
            };
            try {
                new CsvScan(1, unused -> pass, content.size(), dialect.width()).drain();
            } catch (UncheckedIOException e) {
                if (e.getCause() instanceof CharacterCodingException cause) {
                    throw cause;
                }
                throw e;
            }
            if (pass.detector.neededDepth().compareTo(depth) <= 0) {
                return pass.file();
            }
            depth = pass.detector.neededDepth();
        }
    }

    /** Looks at the first records only, unless they are all. */
    public static CsvFile detectFromStart(FileContent content, ReadSettings settings) {
        CsvDialect dialect = guessDialect(content, settings);
        LayoutDetector detector =
                new LayoutDetector(content, settings, String.valueOf(dialect.delimiter()), Depth.FIRST_ROWS);
        long uncut = dialect.uncut(settings);
        CsvInput input = new CsvInput(content, dialect, dialect.width(), uncut);
        try (RawRecord.Cursor records = input.records(SMALL_CHUNK)) {
            for (long seen = 0; seen < uncut + LayoutDetector.HEADING_SAMPLE; seen++) {
                RawRecord record = records.next();
                if (record == null) {
                    return detect(content, settings);
                } else if (seen < uncut) {
                    detector.skip(record);
                } else {
                    detector.accept(record);
                }
            }
        }
        TableLayout table = detector.pause(dialect.describe());
        boolean regular = input.isStrict();
        return new CsvFile(content, settings, dialect, table, regular, detector.start(), detector.start());
    }

    /**
     * Detects the files of one read. A file that starts with the same bytes as the last detected one, down to the header's
     * end, reuses its dialect and column statistics.
     *
     * @param startOnly whether their first records are enough
     */
    public static List<CsvFile> all(List<FileContent> contents, ReadSettings settings, boolean startOnly) {
        List<CsvFile> files = new ArrayList<>();
        CsvFile model = null;
        byte[] start = {};
        for (FileContent content : contents) {
            if (model != null && start.length > 0 && content.startsWith(start) && model.hasEncodingOf(content)) {
                files.add(
                        startOnly ? model.assumedFor(content) : detect(content, settings, model.dialect, model.start));
            } else {
                model = startOnly ? detectFromStart(content, settings) : detect(content, settings);
                files.add(model);
                TableLayout table = model.table;
                boolean reusable = contents.size() > 1
                        && !table.header().isEmpty()
                        && table.receipt().rows() != 0;
                start = reusable ? content.firstLines(table.headerEnd()) : new byte[0];
            }
        }
        return files;
    }

    /** Assumes this file's layout for another that starts with the same bytes and has not been read further. */
    private CsvFile assumedFor(FileContent other) {
        return new CsvFile(other, readSettings, dialect, table.partial(), regular, start, Optional.empty());
    }

    /** Text that is not UTF-8 after all is found as it is read. */
    private boolean hasEncodingOf(FileContent other) {
        return dialect.encoding().isUtf8()
                || Encoding.of(other, readSettings.encoding(), FIRST_BYTES).equals(dialect.encoding());
    }

    /** The file's raw lines, as far down as a header may be. */
    public static List<String> firstLines(FileContent content) {
        return lines(content, Encoding.of(content, Optional.empty(), Long.MAX_VALUE), HeaderDetector.MOST_TITLES);
    }

    /** The first raw lines. */
    public static List<String> lines(FileContent content, Encoding encoding, long count) {
        try (RawRecord.Cursor lines = CsvInput.lines(content, encoding)) {
            return Stream.<@Nullable RawRecord>generate(lines::next)
                    .limit(count)
                    .takeWhile(Objects::nonNull)
                    .map(line -> Objects.requireNonNull(line).text(0))
                    .toList();
        }
    }

    /** Whether DuckDB can read it as it is, for an exported script. */
    public boolean clean() {
        return isPlainText() && table.uniform();
    }

    private boolean isPlainText() {
        return regular && dialect.encoding().isUtf8() && content.hasPath();
    }

    /** The total before or after all rows, if the file would be clean without it. It reads the file. */
    public Optional<RawRecord> loneTotal() {
        Map<Receipt.Role, Long> lines = new HashMap<>(table.receipt().lines());
        lines.values().removeIf(count -> count == 0);
        lines.keySet()
                .removeAll(Set.of(Receipt.Role.TITLE, Receipt.Role.HEADER, Receipt.Role.DATA, Receipt.Role.BLANK));
        if (!isPlainText()
                || table.headerRows() > 1
                || dialect.hasOneColumn()
                || !lines.equals(Map.of(Receipt.Role.TOTAL, 1L))) {
            return Optional.empty();
        }
        RawRecord total = null;
        long rowsAbove = 0;
        try (RawRecord.Cursor records =
                input().records(CsvScan.Settings.current().chunkBytes())) {
            for (RawRecord next = records.next(); next != null; next = records.next()) {
                boolean inHeader = next.line() <= table.headerEnd();
                if (inHeader
                        ? next.lines() == 1
                        : next.size() == 1 && next.text(0).isEmpty()) {
                    continue;
                }

                if (next.size() != table.names().size() || next.isBlank() || inHeader) {
                    return Optional.empty();
                } else if (!table.isRow(next.line())) {
                    total = next;
                } else if (total == null) {
                    rowsAbove++;
                }
            }
        }
        return rowsAbove == 0 || rowsAbove == table.receipt().rows() ? Optional.ofNullable(total) : Optional.empty();
    }

    /** @throws DiagnosticException if the file has become unreadable */
    public void rows(TableLayout.Receiver receiver) {
        try (RawRecord.Cursor records =
                input().records(CsvScan.Settings.current().chunkBytes())) {
            table.rows(records, receiver);
        }
    }

    CsvInput input() {
        return new CsvInput(content, dialect, table.names().size(), dialect.uncut(readSettings));
    }

    /** The lines above the header without their quotes and padding, whether they were detected or skipped. */
    public List<String> titles() {
        if (readSettings.skip().isEmpty()) {
            return table.titles();
        }
        Stream<String> unpadded = table.titles().stream().map(this::withoutPadding);
        return unpadded.filter(title -> !title.isEmpty()).toList();
    }

    private String withoutPadding(String line) {
        if (line.indexOf(dialect.quote()) < 0 && line.indexOf(dialect.delimiter()) < 0) {
            return line;
        }
        try (RawRecord.Cursor records = CsvInput.of(content, dialect, line).records(line.length())) {
            RawRecord cells = Objects.requireNonNull(records.next());
            return cells.isBlank() ? "" : cells.joined(String.valueOf(dialect.delimiter()));
        } catch (DiagnosticException quoteNotClosed) {
            return line;
        }
    }

    /** The raw lines above the header that are not empty. */
    public List<String> linesAbove() {
        return lines(content, dialect.encoding(), table.above()).stream()
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
