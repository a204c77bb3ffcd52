package dev.pintail.diagnostic;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What became of every line of a file, or of every row of a sheet.
 *
 * @param form how it was read, such as "UTF-8, comma"
 * @param lines how many lines have each role; empty for a format whose records are not lines
 * @param rows the rows that it gave
 * @param setAside the first of the lines that are neither data nor blank
 * @param totals the figures that the file states in its total rows
 */
public record Receipt(
        String file,
        String form,
        Map<Role, Long> lines,
        long rows,
        List<Entry> setAside,
        List<Total> totals,
        List<Diagnostic> warnings) {
    public enum Role {
        TITLE,
        HEADER,
        DATA,
        BLANK,
        TOTAL,
        FOOTER,
        REJECTED,
        OTHER_TABLE;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    public record Entry(long line, Role role, String text) {}

    /** @param sum of the column's data */
    public record Total(long line, String column, String stated, String sum, boolean addsUp) {}

    /** For a format in which every record is a row. */
    public static Receipt ofRecords(String file, String form, long rows) {
        return new Receipt(file, form, Map.of(), rows, List.of(), List.of(), List.of());
    }

    /** Fails a run whose engine has got other rows than a file has. */
    public static void requireReceived(String file, long stated, long received) {
        if (stated != received) {
            throw Diagnostic.failed(Wording.quote(file) + " has " + Wording.count(stated, "row")
                            + ", but the engine received " + Wording.number(received) + ".")
                    .withHint("If the file has not changed during the run, this is a fault in Pintail.")
                    .error();
        }
    }

    /** The same, with further warnings. */
    public Receipt warning(List<Diagnostic> further) {
        return new Receipt(
                file,
                form,
                lines,
                rows,
                setAside,
                totals,
                Stream.concat(warnings.stream(), further.stream()).toList());
    }

    public long lineCount() {
        return lines.values().stream().mapToLong(Long::longValue).sum();
    }

    public String sentence() {
        String read = "Read " + Wording.count(rows, "row") + " from " + file + " (" + form + ")";
        String roles = Arrays.stream(Role.values())
                .filter(role -> lines.getOrDefault(role, 0L) > 0)
                .map(role -> Wording.number(lines.getOrDefault(role, 0L)) + " " + role.label())
                .collect(Collectors.joining(", "));
        return read
                + (roles.isEmpty() ? "." : ". " + Wording.count(lineCount(), "line") + ": " + roles + ".")
                + verdict().map(text -> " " + text).orElse("");
    }

    /** Whether the data adds up to the totals, if the file states any. */
    public Optional<String> verdict() {
        Map<Long, List<Total>> byLine =
                totals.stream().collect(Collectors.groupingBy(Total::line, TreeMap::new, Collectors.toList()));
        String text = byLine.entrySet().stream()
                .limit(3)
                .map(row -> verdict(row.getKey(), row.getValue()))
                .collect(Collectors.joining(" "));
        return text.isEmpty() ? Optional.empty() : Optional.of(text);
    }

    private static String verdict(long line, List<Total> figures) {
        List<Total> off = figures.stream().filter(total -> !total.addsUp).toList();
        if (off.isEmpty()) {
            return "The data adds up to the total on line " + line + ".";
        }
        String differences = off.stream()
                .limit(3)
                .map(total -> Wording.quote(total.column) + " sums to " + total.sum + ", not " + total.stated)
                .collect(Collectors.joining("; "));
        return (off.size() == figures.size()
                        ? "The data does not add up to the total on line " + line
                        : "The data adds up to the total on line " + line + " in " + (figures.size() - off.size())
                                + " of " + figures.size() + " columns")
                + ": " + differences + ".";
    }
}
