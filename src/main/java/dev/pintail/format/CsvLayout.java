package dev.pintail.format;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * How a file of delimited text is laid out.
 *
 * @param skip the lines above the header, or above the first row if there is no header
 * @param header the header's cells as the file has them; empty if it has none
 */
public record CsvLayout(DataFile file, char delimiter, char quote, int skip, List<String> header, int width) {
    /** Stands for the delimiter of a file that has one column. */
    public static final char NO_DELIMITER = '\u001f';

    private static final String DELIMITERS = ",;\t|";
    private static final int SAMPLE_RECORDS = 200;
    private static final int MOST_COLUMNS = 20_000;
    private static final int LONGEST_CELL = 2_000_000;

    /** Looks at the start of the file; a delimiter that is given is taken as it is. */
    public static CsvLayout survey(
            DataFile file, Optional<Character> delimiter, char quote, int skip, boolean hasHeader) {
        List<CsvLayout> candidates = new ArrayList<>();
        Map<CsvLayout, List<CsvRecord>> samples = new HashMap<>();
        for (char candidate :
                delimiter.map(String::valueOf).orElse(DELIMITERS + NO_DELIMITER).toCharArray()) {
            List<CsvRecord> sample = new ArrayList<>();
            read(
                    file,
                    candidate,
                    quote,
                    skip,
                    record -> isBlank(record) || (sample.add(record) && sample.size() < SAMPLE_RECORDS));
            if (sample.isEmpty()) {
                throw file.failure("is empty: it has not even a header.").error();
            }
            CsvRecord first = sample.get(0);
            int above = skip + (int) first.getStartingLineNumber() - 1;
            CsvLayout layout = new CsvLayout(
                    file, candidate, quote, above, hasHeader ? first.getFields() : List.of(), first.getFieldCount());
            candidates.add(layout);
            samples.put(layout, sample);
        }
        ToLongFunction<CsvLayout> fit = layout -> samples.getOrDefault(layout, List.of()).stream()
                .filter(record -> record.getFieldCount() == layout.width)
                .count();
        CsvLayout best = candidates.stream()
                .filter(layout -> layout.width > 1)
                .max(Comparator.comparingLong(fit).thenComparingInt(CsvLayout::width))
                .orElse(candidates.get(candidates.size() - 1));
        if (best.width > MOST_COLUMNS) {
            throw file.failure("has more than " + Words.number(MOST_COLUMNS) + " columns.")
                    .error();
        }
        for (CsvLayout layout : best.width == 1 ? candidates : List.of(best)) {
            refuseTitle(file, samples.getOrDefault(layout, List.of()), skip);
        }
        return best;
    }

    /** A first line of one cell, above lines of several, is a title and would give the columns wrong names. */
    private static void refuseTitle(DataFile file, List<CsvRecord> sample, int skip) {
        Predicate<CsvRecord> full = record ->
                record.getFields().stream().filter(cell -> !cell.isBlank()).count() > 1;
        List<CsvRecord> rows = sample.stream().filter(full).toList();
        if (!full.test(sample.get(0)) && rows.size() > 1 && rows.size() * 2 >= sample.size()) {
            long above = skip + rows.get(0).getStartingLineNumber() - 1;
            throw file.failure("seems to have a title above its header, which is on line " + (above + 1) + ".")
                    .withHint("Set 'skip' to " + above + ", or set 'delimiter' if the file has one column.")
                    .withFix(new Fix("Skip " + Words.count(above, "line"), "skip", above))
                    .error();
        }
    }

    /** The columns' names: an empty one is named after its place, and a repeated one gets _2, _3 and so on. */
    public List<String> names() {
        Set<String> written = new HashSet<>(header);
        Set<String> names = new LinkedHashSet<>();
        for (int i = 0; i < width; i++) {
            String cell = header.isEmpty() ? "" : header.get(i);
            String wanted = cell.isEmpty() ? "column_" + (i + 1) : cell;
            names.add(Words.unused(
                    wanted, name -> names.contains(name) || (!name.equals(cell) && written.contains(name))));
        }
        return List.copyOf(names);
    }

    /** Reports the line of each row while the receiver answers true, and fails at a row that is not well formed. */
    public void lines(LongPredicate receiver) {
        read(file, delimiter, quote, skip, record -> {
            long line = skip + record.getStartingLineNumber();
            if ((!header.isEmpty() && record.getStartingLineNumber() == 1) || (width > 1 && isBlank(record))) {
                return true;
            } else if (record.getFieldCount() < width
                    || record.getFields().stream().skip(width).anyMatch(cell -> !cell.isEmpty())) {
                throw file.failure("has " + Words.count(record.getFieldCount(), "cell") + " on line " + line
                                + ", where the first row has " + width + ".")
                        .withHint("Look there for a stray delimiter, or a quote that is not closed.")
                        .error();
            }
            return receiver.test(line);
        });
    }

    private static boolean isBlank(CsvRecord record) {
        return record.getFieldCount() == 1 && record.getField(0).isEmpty();
    }

    private static void read(DataFile file, char delimiter, char quote, int skip, Predicate<CsvRecord> receiver) {
        try (BufferedReader text = Files.newBufferedReader(file.path())) {
            text.mark(1);
            if (text.read() != '\ufeff') {
                text.reset();
            }
            for (int skipped = 0; skipped < skip && text.readLine() != null; ) {
                skipped++;
            }
            Iterator<CsvRecord> records = CsvReader.builder()
                    .fieldSeparator(delimiter)
                    .quoteCharacter(quote)
                    .skipEmptyLines(false)
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .allowExtraCharsAfterClosingQuote(true)
                    .maxBufferSize(LONGEST_CELL)
                    .build(CsvRecordHandler.of(limits -> limits.maxFields(MOST_COLUMNS + 1)), text)
                    .iterator();
            boolean wanted = true;
            while (wanted && records.hasNext()) {
                wanted = receiver.test(records.next());
            }
        } catch (IOException e) {
            throw file.unreadable(e);
        } catch (UncheckedIOException e) {
            throw file.unreadable(Objects.requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            throw file.failure("has a cell of more than " + Words.number(LONGEST_CELL)
                            + " characters, or a row of more than " + Words.number(MOST_COLUMNS) + " cells.")
                    .withHint("Look for a quote that is not closed.")
                    .error();
        }
    }
}
