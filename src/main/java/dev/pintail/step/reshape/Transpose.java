package dev.pintail.step.reshape;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class Transpose {
    private static final int MOST_ROWS = 2000;

    private static final Option<Field> NAMES_FROM = Option.optional(
                    "names_from",
                    "Names from",
                    OptionType.COLUMN,
                    "The column whose cells name the new columns. Without it, the first.")
            .shownFirst();
    private static final Option<String> FIELD = Option.optional(
            "field",
            "Old names into",
            OptionType.NAME,
            "The new first column, for the old columns' names. Without it, it has the name of the column above.");

    public static final StepType TYPE = StepType.named(
                    "transpose", "Transpose", StepCategory.COMBINE, "mdi2r-rotate-right-variant")
            .help(
                    "Turns each row into a column, and each column into a row. If the columns differ in type, all values become text.")
            .aliases("swap rows and columns", "flip", "rotate")
            .options(NAMES_FROM, FIELD)
            .example("""
                    {"field": "Month"}""", """
                    Measure, Jan, Feb
                    "Sales", 5, 7
                    "Cost", 3, 4
                    """, """
                    Month, Sales, Cost
                    "Jan", 5, 3
                    "Feb", 7, 4
                    """)
            .lower(Transpose::lower);

    private Transpose() {}

    private static Table lower(LoweringContext step) {
        Schema schema = step.input().schema();
        if (schema.fields().size() < 2) {
            throw step.refuse(NAMES_FROM, "No column is left to turn into a row.", null);
        }
        Field heading = step.find(NAMES_FROM).orElse(schema.fields().get(0));
        Schema others = schema.without(List.of(heading));
        RowBuilder naming = step.row();
        Column name = naming.cell("name", HeaderNames.text(naming.block(), heading.column()));
        Table named = naming.finish();
        List<String> cells = cells(step, named, name);

        AggregateCall place = AggregateCall.rank(named.order());
        AggregateCall rows = AggregateCall.of("rows", AggregateFunction.COUNT);
        RowBuilder guard = step.row(named.window(List.of(), List.of(place, rows)));
        guard.replanIf(
                Exprs.or(
                        Op.NOT_EQUAL.of(rows.column(), cells.size()),
                        Op.NOT_EQUAL.of(Op.ITEM.of(Exprs.texts(cells), place.column()), name)),
                "The rows are no longer those that the columns were named after.");
        List<Expr> values = CellCoercion.alike(guard.block(), others.names(), others.columns());

        Definition oldName = Definition.itemsOf("name", Exprs.texts(others.names()));
        Definition value = Definition.itemsOf("value", Op.LIST.over(values));
        Column index = Column.root("column", Type.INTEGER);
        List<String> wanted = new ArrayList<>(List.of(step.find(FIELD).orElse(heading.name())));
        List<AggregateCall> measures = new ArrayList<>();
        for (String cell : cells) {
            measures.add(AggregateCall.of("value", AggregateFunction.MIN, value.column())
                    .where(Op.EQUAL.of(place.column(), wanted.size())));
            wanted.add(cell.isEmpty() ? "Row " + wanted.size() : cell);
        }
        List<String> names = HeaderNames.distinct(wanted);
        List<Field> fields = new ArrayList<>(List.of(new Field(names.get(0), oldName.column())));
        measures.forEach(measure -> fields.add(new Field(names.get(fields.size()), measure.column())));
        return guard.finish()
                .unnest(List.of(oldName, value), index)
                .aggregate(List.of(new Field("column", index), new Field("name", oldName.column())), measures, true)
                .withFields(fields);
    }

    private static List<String> cells(LoweringContext step, Table named, Column name) {
        List<List<@Nullable Object>> rows =
                step.probe().rows(named.query(List.of(name)).first(MOST_ROWS + 1));
        if (rows.size() > MOST_ROWS) {
            throw Diagnostic.failed("The table has more than " + Wording.number(MOST_ROWS)
                            + " rows, which is too many columns.")
                    .withHint("Filter or group the rows first.")
                    .error();
        }
        return rows.stream().map(row -> String.valueOf(row.get(0))).toList();
    }
}
