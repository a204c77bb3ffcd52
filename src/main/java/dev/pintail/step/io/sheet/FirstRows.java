package dev.pintail.step.io.sheet;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import java.util.List;
import java.util.stream.Stream;

/**
 * The first rows of a table. They are made from the start of each source, so a large file costs no pass of its own, and
 * they show only what the values look like.
 *
 * @param complete whether there are no others
 */
record FirstRows(List<Probe.Facts> rows, boolean complete) {
    private static final int MOST = 1_000;

    static FirstRows of(Probe probe, Table table, List<Column> columns) {
        if (columns.isEmpty()) {
            return new FirstRows(List.of(), false);
        }
        boolean small = Rels.bytes(table.rel()) <= Probe.SMALL_BYTES;
        Rel start = small
                ? table.rel()
                : Rels.replaceScans(
                        table.rel(), scan -> new Rel.Limit(scan.step(), scan, List.of(), Probe.SAMPLE_ROWS));
        try {
            List<Probe.Facts> rows = probe.facts(table.withRel(start).head(MOST), columns);
            return new FirstRows(rows, small && rows.size() < MOST);
        } catch (DiagnosticException reportedByItsStep) {
            return new FirstRows(List.of(), false);
        }
    }

    /** Without None. */
    List<Object> values(Column column) {
        return rows.stream()
                .flatMap(row -> Stream.<Object>ofNullable(row.get(column)))
                .toList();
    }
}
