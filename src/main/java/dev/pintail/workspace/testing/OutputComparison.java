package dev.pintail.workspace.testing;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.expr.Type;
import dev.pintail.workspace.testing.Difference.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lists the differences between an output and its recording. */
final class OutputComparison {
    /** Processors and the order of a sum may change a float's last digits. */
    private static final double FLOAT_TOLERANCE = 1e-12;

    private static final int LABEL_CELLS = 2;

    private final Rows before;
    private final Rows after;
    private final List<String> compared;
    private final List<Difference> found = new ArrayList<>();

    private OutputComparison(Recording.Result expected, Recording.Result actual) {
        this.before = expected.rows();
        this.after = actual.rows();
        this.compared = after.names().stream()
                .filter(name ->
                        before.names().contains(name) && !expected.ignored().contains(name))
                .toList();
    }

    static List<Difference> of(Recording.Result expected, Recording.Result actual) {
        OutputComparison comparison = new OutputComparison(expected, actual);
        if (!target(expected).equals(target(actual))) {
            comparison.found.add(new Difference(Kind.TARGET, 0, "", target(expected), target(actual)));
        }
        comparison.compareColumns();
        comparison.compareRows();
        return comparison.found;
    }

    private static String target(Recording.Result output) {
        return output.target() + (output.form().isEmpty() ? "" : " (" + output.form() + ")");
    }

    private void compareColumns() {
        for (String name : before.names()) {
            if (!after.names().contains(name)) {
                found.add(new Difference(Kind.COLUMN_REMOVED, 0, name, "", ""));
            } else if (!type(before, name).label().equals(type(after, name).label())) {
                found.add(new Difference(
                        Kind.COLUMN_TYPE,
                        0,
                        name,
                        type(before, name).label(),
                        type(after, name).label()));
            }
        }
        after.names().stream()
                .filter(name -> !before.names().contains(name))
                .forEach(name -> found.add(new Difference(Kind.COLUMN_ADDED, 0, name, "", "")));
        List<String> was =
                before.names().stream().filter(after.names()::contains).toList();
        List<String> now =
                after.names().stream().filter(before.names()::contains).toList();
        if (!was.equals(now)) {
            found.add(new Difference(Kind.COLUMN_ORDER, 0, "", Wording.list(was), Wording.list(now)));
        }
    }

    private void compareRows() {
        List<List<String>> was = shown(before, compared);
        List<List<String>> now = shown(after, compared);
        int[] partners = RowPairing.of(was, now);
        BitSet kept = new BitSet();
        for (int row = 0; row < partners.length; row++) {
            if (partners[row] < 0) {
                found.add(new Difference(Kind.ROW_ADDED, row + 1, "", "", whole(after, row)));
            } else {
                kept.set(partners[row]);
                compareCells(partners[row], row, was.get(partners[row]), now.get(row));
            }
        }
        IntStream.range(0, was.size())
                .filter(row -> !kept.get(row))
                .forEach(row -> found.add(new Difference(Kind.ROW_REMOVED, row + 1, "", whole(before, row), "")));
        compareOrder(partners, was, now);
    }

    /** Only rows that occur once count, since equal rows may have been paired either way. */
    private void compareOrder(int[] partners, List<List<String>> was, List<List<String>> now) {
        boolean sameRows = was.size() == now.size()
                && IntStream.range(0, now.size())
                        .allMatch(row ->
                                partners[row] >= 0 && was.get(partners[row]).equals(now.get(row)));
        Map<List<String>, Long> counts = was.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
        int[] rows = IntStream.range(0, partners.length)
                .filter(row -> partners[row] >= 0 && (sameRows || counts.getOrDefault(was.get(partners[row]), 0L) == 1))
                .toArray();
        int[] inOrder = Arrays.stream(rows).map(row -> partners[row]).sorted().toArray();
        IntStream.range(0, rows.length)
                .filter(i -> partners[rows[i]] != inOrder[i])
                .findFirst()
                .ifPresent(i -> found.add(
                        new Difference(Kind.ROW_ORDER, rows[i] + 1, "", String.valueOf(partners[rows[i]] + 1), "")));
    }

    private void compareCells(int oldRow, int newRow, List<String> was, List<String> now) {
        if (was.equals(now)) {
            return;
        }
        String label = IntStream.range(0, compared.size())
                .filter(i -> was.get(i).equals(now.get(i)))
                .limit(LABEL_CELLS)
                .mapToObj(i -> compared.get(i) + " = " + now.get(i))
                .collect(Collectors.joining(", "));
        for (int i = 0; i < compared.size(); i++) {
            String name = compared.get(i);
            if (!was.get(i).equals(now.get(i)) && !areClose(cell(before, oldRow, name), cell(after, newRow, name))) {
                found.add(new Difference(Kind.CELL, newRow + 1, name, was.get(i), now.get(i), label));
            }
        }
    }

    private static boolean areClose(@Nullable Object one, @Nullable Object other) {
        return one instanceof Double a
                && other instanceof Double b
                && Double.isFinite(a)
                && Math.abs(a - b) <= FLOAT_TOLERANCE * Math.abs(a);
    }

    private static Type type(Rows table, String column) {
        return table.types().get(table.names().indexOf(column));
    }

    private static @Nullable Object cell(Rows table, int row, String column) {
        return table.rows().get(row).get(table.names().indexOf(column));
    }

    private static List<List<String>> shown(Rows table, List<String> columns) {
        List<Integer> indexes = columns.stream().map(table.names()::indexOf).toList();
        return table.rows().stream()
                .map(row -> indexes.stream()
                        .map(i -> Cells.shown(row.get(i), table.types().get(i)))
                        .toList())
                .toList();
    }

    private static String whole(Rows table, int row) {
        return table.names().stream()
                .map(name -> name + " = " + Cells.shown(cell(table, row, name), type(table, name)))
                .collect(Collectors.joining(", "));
    }
}
