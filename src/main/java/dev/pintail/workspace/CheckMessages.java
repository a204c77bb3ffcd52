package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.RowCheck;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says in words what a check has found: how many rows, and which is the first, with its file and line. */
public final class CheckMessages {
    private CheckMessages() {}

    /** Looks at all the rows; empty if none fails the check. */
    public static Optional<Diagnostic> of(RowCheck check, QueryRunner queries) {
        return of(check, queries.count(failing(check)), queries);
    }

    public static Optional<Diagnostic> of(RowCheck check, long count, QueryRunner queries) {
        if (count == 0) {
            return Optional.empty();
        }
        String message = Wording.count(count, "row") + " " + check.fate() + ".";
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

    private static String first(RowCheck check, QueryRunner queries) {
        RowOrigin origin = check.table().origin();
        Block block = new Block();
        List<Column> columns = List.of(
                check.check().failure(), block.define("file", origin.file()), block.define("row", origin.record()));
        List<List<@Nullable Object>> found =
                queries.rows(failing(check).compute(block).query(columns).first(1));
        List<@Nullable Object> row = found.isEmpty() ? List.of("", "", "") : found.get(0);
        String place = place(origin, row.get(1), row.get(2), queries)
                .map(where -> " (" + where + ")")
                .orElse("");
        return String.valueOf(row.get(0)).replaceFirst("\\.$", "") + place + ".";
    }

    /** The file and line of a row, from the values of its origin. */
    private static Optional<String> place(
            RowOrigin origin, @Nullable Object name, @Nullable Object index, QueryRunner queries) {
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
