package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Column;
import dev.pintail.plan.Field;
import dev.pintail.plan.Query;
import dev.pintail.plan.Table;
import java.util.List;

/** Finds the columns of a step that makes one for each value that it meets. */
public final class ColumnNames {
    private static final int MOST = 2000;

    private ColumnNames() {}

    /** The different values of {@code name}, sorted. For a message, they are the {@code what} of {@code source}. */
    public static List<String> from(Lowering step, Table rows, Column name, Field source, String what) {
        Query distinct = rows.aggregate(List.of(new Field("name", name)), List.of(), true)
                .query()
                .first(MOST + 1);
        List<String> names = step.probe().rows(distinct).stream()
                .map(row -> String.valueOf(row.get(0)))
                .toList();
        if (names.size() > MOST) {
            throw Diagnostic.failed("Column " + Words.quote(source.name()) + " has more than " + Words.number(MOST)
                            + " different " + what + ", which is too many columns.")
                    .error();
        }
        return names;
    }
}
