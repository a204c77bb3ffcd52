package dev.pintail.format;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Words;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/**
 * A file of delimited text, and the table in it.
 *
 * @param strict whether a strict reader cuts its text alike, as far as the file has been looked at
 * @param regular whether that also gives just the table's rows
 */
public record DelimitedFile(
        Content content, Reading reading, Dialect dialect, TableLayout table, boolean strict, boolean regular) {
    private static final int FIRST_RECORDS = 200;
    private static final int MOST_TITLES_KEPT = 1000;
    private static final int FIRST_BYTES = 1 << 18;

    private static final int COPY_BYTES = 1 << 20;

    /** Looks at every record. */
    public static DelimitedFile survey(Content content, Reading reading) {
        return survey(content, reading, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    /** As they stand, as far down as a header may be. */
    public static List<String> firstLines(Content content) {
        Dialect uncut =
                new Dialect(Encoding.of(content, Optional.empty(), Long.MAX_VALUE), Dialect.NO_DELIMITER, '"', false);
        try (CsvParser parser = new CsvParser(content, uncut)) {
            return Stream.generate(parser::nextLine)
                    .limit(Heading.MOST_TITLES)
                    .takeWhile(Objects::nonNull)
                    .toList();
        }
    }

    /** Looks at the first records only. */
    public static DelimitedFile glance(Content content, Reading reading) {
        return survey(content, reading, FIRST_RECORDS, FIRST_BYTES);
    }

    private static DelimitedFile survey(Content content, Reading reading, long records, long bytes) {
        Encoding encoding = Encoding.of(content, reading.encoding(), bytes);
        Dialect dialect = Dialect.of(content, encoding, reading);
        try (CsvParser parser = new CsvParser(content, dialect)) {
            List<Cells> skipped = skip(content, dialect, reading, parser);
            TableLayout table = new Survey(content, reading, parser, String.valueOf(dialect.delimiter()))
                    .run(skipped, records, dialect.describe());
            boolean strict = parser.isRegular() && !dialect.spaced();
            boolean regular =
                    strict && table.uniform() && !(table.isPartial() && endsInTotal(content, dialect, reading));
            return new DelimitedFile(content, reading, dialect, table, strict, regular);
        }
    }

    /** Reports commonly do. Known from the start, it spares a run the attempt to read the file as clean. */
    private static boolean endsInTotal(Content content, Dialect dialect, Reading reading) {
        String last = content.lastLine();
        if (reading.totals() == Reading.Totals.DATA || last.isEmpty()) {
            return false;
        }
        try (CsvParser parser = new CsvParser(content, dialect, last)) {
            return Labels.total(Objects.requireNonNull(parser.next())).compareTo(Labels.Total.PLAIN) >= 0;
        } catch (DiagnosticException withinQuotes) {
            return false;
        }
    }

    /** Passes the lines that the user skips, and Excel's "sep=" line. */
    private static List<Cells> skip(Content content, Dialect dialect, Reading reading, CsvParser parser) {
        List<Cells> skipped = new ArrayList<>();
        try (CsvParser first = new CsvParser(content, dialect)) {
            long lines = Math.max(
                    reading.skip().orElse(0L),
                    Dialect.isSepLine(Objects.requireNonNullElse(first.nextLine(), "")) ? 1 : 0);
            for (long number = 1; number <= lines; number++) {
                String line = parser.nextLine();
                if (line == null) {
                    break;
                }
                if (number <= MOST_TITLES_KEPT) {
                    skipped.add(new Cells(number, number, List.of(line), List.of(line)));
                } else {
                    skipped.set(MOST_TITLES_KEPT - 1, new Cells(MOST_TITLES_KEPT, number, List.of("…"), List.of("…")));
                }
            }
        }
        return skipped;
    }

    /** Whether DuckDB can read it as it is. */
    public boolean clean() {
        return regular && dialect.encoding().isUtf8() && content.hasPath();
    }

    /** Whether its rows alone would be a clean file, as they are if only titles and totals stand around them. */
    public boolean hasCleanRows() {
        return strict
                && table.uniformRows()
                && !table.isPartial()
                && !table.header().isEmpty()
                && table.receipt().rows() > 0;
    }

    /** Writes the lines of its rows, with no header, to a file that DuckDB can read. */
    public Path copyRows(Path copy) {
        copy(copy, table.headerEnd(), table.lastLine());
        return copy;
    }

    /** Writes the lines after one, up to another, as UTF-8. */
    void copy(Path copy, long after, long last) {
        // What is UTF-8 already passes byte for byte. Its mark is on the first line.
        boolean bytewise = dialect.encoding().isUtf8() && after > 0;
        try (Reader text = bytewise
                        ? new InputStreamReader(content.open(), StandardCharsets.ISO_8859_1)
                        : dialect.encoding().open(content);
                Writer utf8 = new OutputStreamWriter(
                        new BufferedOutputStream(Files.newOutputStream(copy), COPY_BYTES),
                        bytewise ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8)) {
            new LineRange(after, last).copy(text, utf8);
        } catch (CharacterCodingException | ZipException | EOFException e) {
            throw dialect.encoding().unreadable(content, e);
        } catch (IOException e) {
            throw content.failure("cannot be copied to the temporary folder: " + Words.cause(e) + ".")
                    .error();
        }
    }

    public DelimitedFile with(Receipt whole) {
        return new DelimitedFile(content, reading, dialect, table.with(whole), strict, regular);
    }

    public void rows(TableLayout.Receiver receiver) {
        try (CsvParser parser = new CsvParser(content, dialect)) {
            skip(content, dialect, reading, parser);
            table.rows(parser, receiver);
        }
    }

    /** The lines above the header that are not empty, as they stand. */
    public List<String> linesAbove() {
        try (CsvParser parser = new CsvParser(content, dialect)) {
            return Stream.generate(parser::nextLine)
                    .limit(table.above())
                    .map(String::valueOf)
                    .filter(line -> !line.isEmpty())
                    .toList();
        }
    }
}
