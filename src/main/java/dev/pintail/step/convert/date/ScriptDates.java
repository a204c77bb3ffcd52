package dev.pintail.step.convert.date;

import dev.pintail.plan.Field;
import dev.pintail.plan.Query;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Routine;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.convert.ColumnFiles;
import dev.pintail.step.convert.ConventionBasis;
import dev.pintail.step.expression.CellCoercion;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** For a script, reads a column's dates in just the spellings that its data shows. Any other stops the script. */
final class ScriptDates {
    private static final int MOST_SPELLINGS = 6;
    private static final String USUAL_EXAMPLE = "2026-03-31";

    private ScriptDates() {}

    /** Empty unless it is for a script that a failing row stops, and a few spellings cover all of today's values. */
    static Optional<Expr> convert(RowBuilder row, ColumnFiles column, Set<DateForm> forms, String zone) {
        LoweringContext step = column.step();
        if (!step.probe().isForExport() || !step.failures().isStrict() || forms.size() != 1) {
            return Optional.empty();
        }
        DateForm form = forms.iterator().next();
        Block block = new Block();
        Column text = block.define("text", column.text());
        Table values = column.table()
                .compute(block)
                .filter(Exprs.not(CellCoercion.isNoValue(text)))
                .aggregate(List.of(new Field("text", text)), List.of(), true);
        Optional<Boolean> order =
                Optional.of(form.dayFirst()).filter(unused -> form.basis() != ConventionBasis.NOT_NEEDED);
        Set<QuickDate> spellings = new LinkedHashSet<>();
        List<String> examples = DateFormatDetector.commonShapes(step.probe(), values);
        for (String example : examples.isEmpty() ? List.of(USUAL_EXAMPLE) : examples) {
            QuickDate.of(example, order, form.hasTime()).ifPresent(spellings::add);
        }
        if (spellings.isEmpty() || spellings.size() > MOST_SPELLINGS) {
            return Optional.empty();
        }
        Routine routine = routine(spellings, form.hasTime() ? Type.TIMESTAMP : Type.DATE, zone);
        Table unread = values.filter(Exprs.isNull(routine.of(text)));
        if (!step.probe()
                .rows(new Query(unread.rel(), List.of(), List.of()).first(1))
                .isEmpty()) {
            return Optional.empty();
        }
        Expr cell = row.block().let(column.text());
        CellCoercion.requireRead(row, column.field(), cell, routine.of(cell), "date");
        return Optional.of(routine.of(cell));
    }

    private static Routine routine(Set<QuickDate> spellings, Type type, String zone) {
        String formats = spellings.stream().map(QuickDate::format).collect(Collectors.joining(" or "));
        // The engines have functions named to_date and to_timestamp.
        return Routine.of(
                "read_" + (type.is(Type.Kind.DATE) ? "date" : "time"),
                "From the form " + formats + ", else NULL.",
                cell -> {
                    Block block = new Block();
                    List<Expr.When> readings = spellings.stream()
                            .map(spelling -> spelling.read(block, cell, zone))
                            .toList();
                    return block.inlined(Exprs.cast(Exprs.cases(readings, Exprs.NONE), type));
                });
    }
}
