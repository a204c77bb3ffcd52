package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Origin;
import dev.pintail.plan.Table;
import dev.pintail.step.RowCheck;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says in words what a check has found: how many rows, and which is the first, with its file and line. */
final class Findings {
    private Findings() {}

    /** Looks at all the rows; empty if none fails the check. */
    static Optional<Diagnostic> of(RowCheck check, Queries queries) {
        return of(check, queries.count(failing(check)), queries);
    }

    static Optional<Diagnostic> of(RowCheck check, long count, Queries queries) {
        if (count == 0) {
            return Optional.empty();
        }
        String message = Words.count(count, "row") + " " + check.fate() + ".";
        if (check.severity() != Severity.NOTE) {
            String first = first(check, queries);
            message = check.severity() == Severity.WARNING
                    ? message + " The first: " + first
                    : first + (count > 1 ? " In all, " + message : "");
        }
        boolean choice = check.severity() == Severity.FAILED && check.followsErrors();
        return Optional.of(Diagnostic.of(check.severity(), message)
                .withHint(choice ? "To go on past such rows, set 'errors' or wire the rejects port." : null)
                .inStep(check.check().step()));
    }

    private static Table failing(RowCheck check) {
        return check.table().filter(Exprs.notNull(check.check().failure()));
    }

    private static String first(RowCheck check, Queries queries) {
        Origin origin = check.table().origin();
        Block block = new Block();
        List<Column> columns = List.of(
                check.check().failure(), block.define("file", origin.file()), block.define("row", origin.record()));
        List<@Nullable Object> row = queries
                .rows(failing(check).compute(block).query(columns).first(1))
                .stream()
                .findFirst()
                .orElse(List.of("", "", ""));
        String place = place(origin, row.get(1), row.get(2), queries)
                .map(found -> " (" + found + ")")
                .orElse("");
        return String.valueOf(row.get(0)).replaceFirst("\\.$", "") + place + ".";
    }

    /** The file and line of a row, from the values of its origin. */
    private static Optional<String> place(
            Origin origin, @Nullable Object name, @Nullable Object index, Queries queries) {
        if (!(index instanceof Long record)) {
            return Optional.empty();
        }
        return origin.files().stream()
                .filter(file -> file.shown().equals(name))
                .findFirst()
                .map(file -> file.shown() + ", line "
                        + queries.remember(List.of(file.key(), record), Long.class, () -> file.lineOf(record)));
    }
}
