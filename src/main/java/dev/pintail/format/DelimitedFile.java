package dev.pintail.format;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Receipt.Role;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A file of delimited text, and the table in it.
 *
 * @param clean whether DuckDB's strict reader gives the same rows, as far as the file has been looked at
 */
public record DelimitedFile(Content content, Reading reading, Dialect dialect, TableLayout table, boolean clean) {
    private static final int FIRST_RECORDS = 500;
    private static final int MOST_TITLES_KEPT = 1000;
    private static final int FIRST_BYTES = 1 << 18;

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
            boolean clean = parser.isRegular()
                    && table.uniform()
                    && encoding.isUtf8()
                    && !dialect.spaced()
                    && content.hasPath()
                    && !(table.isPartial() && endsInTotal(content, dialect, reading));
            return new DelimitedFile(
                    content, reading, dialect, table.with(table.receipt().warning(encoding.warnings(content))), clean);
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

    /**
     * The receipt of the whole file, if the rest is as clean as the start that has been glanced at. It takes a small
     * part of a survey's time.
     *
     * @param thorough whether to look also for what DuckDB's reader would refuse by itself
     */
    public Optional<Receipt> skim(boolean thorough) {
        if (!clean || table.from() > 0 || table.to() < table.names().size() || table.blanksAreRows()) {
            return Optional.empty();
        }
        Skim skim = new Skim(this, thorough);
        if (!skim.findsOnlyRows()) {
            return Optional.empty();
        }
        Receipt start = table.receipt();
        Map<Role, Long> lines = new EnumMap<>(start.lines());
        lines.put(Role.DATA, skim.dataLines());
        lines.put(
                Role.BLANK,
                table.headerEnd()
                        - lines.getOrDefault(Role.TITLE, 0L)
                        - lines.getOrDefault(Role.HEADER, 0L)
                        + skim.blankLines());
        return Optional.of(new Receipt(
                start.file(), start.form(), lines, skim.rows(), start.setAside(), List.of(), start.warnings()));
    }

    public DelimitedFile with(Receipt whole) {
        return new DelimitedFile(content, reading, dialect, table.with(whole), clean);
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
