package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Query;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import java.util.List;

/** Finds the columns of a step that makes one for each value that it meets. */
public final class PivotColumnNames {
    private static final int MOST = 2000;

    private PivotColumnNames() {}

    /** The different values of {@code name}, sorted. For a message, they are the {@code what} of {@code source}. */
    public static List<String> from(LoweringContext step, Table rows, Column name, Field source, String what) {
        Query distinct = rows.aggregate(List.of(new Field("name", name)), List.of(), true)
                .query()
                .first(MOST + 1);
        List<String> names = step.probe().rows(distinct).stream()
                .map(row -> String.valueOf(row.get(0)))
                .toList();
        if (names.size() > MOST) {
            throw Diagnostic.failed("Column " + Wording.quote(source.name()) + " has more than " + Wording.number(MOST)
                            + " different " + what + ", which is too many columns.")
                    .error();
        }
        return names;
    }
}
