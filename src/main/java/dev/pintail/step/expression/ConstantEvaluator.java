package dev.pintail.step.expression;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Field;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.RowCheck;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out whether an expression is the same for all rows, and if so what it gives, while the step is planned. */
public final class ConstantEvaluator {

    private final LoweringContext step;
    private final Function<RowBuilder, Expr> expression;

    /** What differs from row to row and is used: names of columns, and keys of the metadata. */
    public record Uses(List<String> columns, List<String> meta) {
        public boolean isEmpty() {
            return columns.isEmpty() && meta.isEmpty();
        }
    }

    private record Evaluation(Table table, Column value, List<RowCheck> checks) {}

    public ConstantEvaluator(LoweringContext step, Function<RowBuilder, Expr> expression) {
        this.step = step;
        this.expression = expression;
    }

    public Uses uses() {
        Table input = step.input();
        Evaluation evaluation = evaluation(input);
        List<Column> results = Stream.concat(
                        Stream.of(evaluation.value),
                        evaluation.checks.stream().map(check -> check.check().failure()))
                .toList();
        Set<Column> used = new Liveness(List.of(new Query(evaluation.table.rel(), results, List.of())), check -> false)
                .of(input.rel());
        List<String> columns = input.schema().fields().stream()
                .filter(field -> used.contains(field.column()))
                .map(Field::name)
                .toList();
        List<String> meta = input.origin().meta().entrySet().stream()
                .filter(entry -> !Collections.disjoint(used, entry.getValue().columns()))
                .map(Map.Entry::getKey)
                .toList();
        return new Uses(columns, meta);
    }

    private Evaluation withoutRows() {
        return evaluation(Table.single(step.id())
                .withSchema(step.input().schema())
                .withOrigin(RowOrigin.UNKNOWN.withMeta(step.input().origin().constantMeta())));
    }

    /** What an expression that uses nothing of the row uses, and a script's next run may find changed. */
    public List<Expr> changing() {
        List<Expr> found = new ArrayList<>();
        if (step.probe().isForExport()) {
            Evaluation evaluation = withoutRows();
            Liveness live = new Liveness(
                    List.of(new Query(evaluation.table.rel(), List.of(evaluation.value), List.of())), check -> false);
            for (Rel rel : Rels.inputsFirst(List.of(evaluation.table.rel()))) {
                if (rel instanceof Rel.Compute compute) {
                    live.definitions(compute).forEach(definition -> collectChanging(definition.value(), found));
                }
            }
        }
        return found;
    }

    private static void collectChanging(Expr expr, List<Expr> found) {
        if (expr instanceof Expr.Variable || (expr instanceof Expr.Call call && call.op() == Op.NOW)) {
            found.add(expr);
        }
        expr.children().forEach(child -> collectChanging(child, found));
    }

    /** The value of an expression that uses nothing of the row. */
    public Expr constant() {
        for (Expr value : changing()) {
            if (!(value instanceof Expr.Variable variable && variable.meaning() == Expr.Variable.Meaning.PARAMETER)) {
                throw Diagnostic.invalid(
                                "A script cannot settle this in advance, since it depends on the time, on a secret or on a fact of the run.")
                        .error();
            }
            step.parameters().script().ifPresent(open -> open.fix(value));
        }
        Evaluation evaluation = withoutRows();
        for (RowCheck check : evaluation.checks) {
            Object reason = only(check.table(), check.check().failure());
            if (reason != null) {
                throw Diagnostic.failed(reason.toString().replaceFirst("\\.?$", "."))
                        .error();
            }
        }
        Type type = evaluation.value.type();
        return literal(only(evaluation.table, evaluation.value), type);
    }

    private static Expr literal(@Nullable Object value, Type type) {
        if (value instanceof List<?> items) {
            List<Expr> literals =
                    items.stream().map(item -> literal(item, type.item())).toList();
            return new Expr.Call(Op.LIST, literals, type);
        }
        return new Expr.Literal(value, type);
    }

    private @Nullable Object only(Table table, Column column) {
        return step.probe().facts(table, List.of(column)).get(0).get(column);
    }

    private Evaluation evaluation(Table table) {
        LoweringContext scratch = step.whilePlanning();
        RowBuilder row = scratch.row(table);
        Column value = row.cell("value", expression.apply(row));
        return new Evaluation(row.finish(), value, scratch.failures().checks());
    }
}
