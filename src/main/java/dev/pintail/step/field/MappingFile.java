package dev.pintail.step.field;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FileContent;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.csv.CsvFile;
import dev.pintail.format.encoding.Encoding;
import dev.pintail.plan.FormulaGuard;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The CSV file of a map step. Changing it keeps its titles, its delimiter and any further columns.
 *
 * @param above the text before the header
 * @param rows each as wide as the header
 */
public record MappingFile(String above, char delimiter, List<String> header, List<List<String>> rows) {
    public static final MappingFile EMPTY = new MappingFile("", ',', List.of("match", "value"), List.of());
    private static final long MOST_BYTES = 20L << 20;

    public record Entry(String match, String value) {
        /** The pattern of an entry that is written as /pattern/. */
        Optional<String> pattern() {
            boolean slashed = match.length() > 2 && match.startsWith("/") && match.endsWith("/");
            return slashed ? Optional.of(match.substring(1, match.length() - 1)) : Optional.empty();
        }

        /** For exactly this cell. As a pattern if it would else be taken for one, or be run by a spreadsheet. */
        public static Entry exactly(String cell, String value) {
            boolean plain = new Entry(cell, value).pattern().isEmpty() && !FormulaGuard.isFormula(cell);
            return new Entry(plain ? cell : "/" + cell.replaceAll("[\\\\.^$*+?{}\\[\\]|()]", "\\\\$0") + "/", value);
        }
    }

    /** A value that no entry matches, and how many rows have it. */
    public record Unmapped(String value, long rows) {}

    public static MappingFile read(DataFile file) {
        if (file.attributes().size() > MOST_BYTES) {
            throw file.failure("is larger than 20 MB.")
                    .withHint("For so many entries, use a join.")
                    .error();
        }
        FileContent content = FileContent.of(file);
        ReadSettings plain = new ReadSettings(
                Optional.empty(),
                Optional.empty(),
                Optional.of('"'),
                Optional.of(true),
                Optional.of(linesAboveHeader(content)),
                Optional.of(1L),
                Optional.of(0L),
                Optional.empty(),
                ReadSettings.Totals.DATA,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                true,
                true);
        CsvFile table = CsvFile.detect(content, plain);
        List<String> header = table.table().names();
        if (!folded(header).containsAll(EMPTY.header)) {
            throw file.failure("is no mapping table.")
                    .withHint("Its header must be: match,value")
                    .error();
        }
        // Without a byte order mark, a spreadsheet would go on reading the file in its old encoding.
        Encoding encoding = table.dialect().encoding();
        String mark = encoding.marked() || !encoding.charset().equals(StandardCharsets.UTF_8) ? "\ufeff" : "";
        String above =
                table.table().titles().stream().map(title -> title + "\n").collect(Collectors.joining("", mark, ""));
        List<List<String>> rows = new ArrayList<>();
        table.rows((line, cells) -> rows.add(
                Arrays.stream(cells).map(cell -> Objects.toString(cell, "")).toList()));
        return new MappingFile(above, table.dialect().delimiter(), header, List.copyOf(rows));
    }

    private static long linesAboveHeader(FileContent content) {
        List<String> lines = CsvFile.firstLines(content);
        return IntStream.range(0, lines.size())
                .filter(i ->
                        folded(List.of(lines.get(i).split("[,;|\t\"]", -1))).containsAll(EMPTY.header))
                .findFirst()
                .orElse(0);
    }

    private static List<String> folded(List<String> names) {
        return names.stream().map(name -> name.strip().toLowerCase(Locale.ROOT)).toList();
    }

    public List<Entry> entries() {
        int match = folded(header).indexOf("match");
        int value = folded(header).indexOf("value");
        return rows.stream()
                .map(row -> new Entry(row.get(match), row.get(value)))
                .toList();
    }

    public MappingFile plus(List<Entry> added) {
        List<String> blank = Collections.nCopies(header.size(), "");
        List<List<String>> all = new ArrayList<>(rows);
        added.forEach(entry -> all.add(filled(blank, entry)));
        return new MappingFile(above, delimiter, header, List.copyOf(all));
    }

    /** With one entry replaced, or removed if there is none to put there. */
    public MappingFile with(int index, Optional<Entry> entry) {
        List<List<String>> changed = new ArrayList<>(rows);
        entry.ifPresentOrElse(
                present -> changed.set(index, filled(rows.get(index), present)), () -> changed.remove(index));
        return new MappingFile(above, delimiter, header, changed);
    }

    private List<String> filled(List<String> row, Entry entry) {
        List<String> cells = new ArrayList<>(row);
        cells.set(folded(header).indexOf("match"), entry.match());
        cells.set(folded(header).indexOf("value"), entry.value());
        return cells;
    }

    public String text() {
        return above
                + Stream.concat(Stream.of(header), rows.stream())
                        .map(row -> row.stream()
                                .map(this::quoted)
                                .collect(Collectors.joining(String.valueOf(delimiter), "", "\n")))
                        .collect(Collectors.joining());
    }

    private String quoted(String cell) {
        return cell.matches("[\\p{L}\\p{N}/_][^\",;|\\p{Cntrl}]*|") ? cell : '"' + cell.replace("\"", "\"\"") + '"';
    }

    /**
     * With an entry for each of these values, the commonest first. One that differs from an entry or from an earlier value only
     * in case or spacing gets the same result. Any other keeps its spelling, without outer spaces.
     */
    public MappingFile withMergedSpellings(List<String> values) {
        UnaryOperator<String> key = text -> text.replaceAll("[\\s\\p{Z}]+", "").toLowerCase(Locale.ROOT);
        Map<String, String> results = new HashMap<>();
        entries().forEach(entry -> results.putIfAbsent(key.apply(entry.match()), entry.value()));
        entries().forEach(entry -> results.putIfAbsent(key.apply(entry.value()), entry.value()));
        return plus(values.stream()
                .map(value -> Entry.exactly(value, results.computeIfAbsent(key.apply(value), unused -> value.strip())))
                .toList());
    }
}
