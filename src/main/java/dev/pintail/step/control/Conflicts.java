package dev.pintail.step.control;

import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.ArrayList;
import java.util.List;

public final class Conflicts {
    private static final Option<List<Field>> KEYS =
            Option.of("keys", "Key", OptionType.COLUMNS, "The rows that share these should agree.");
    private static final Option<List<Field>> INCLUDE = Option.optional(
                    "include", "Compare", OptionType.COLUMNS, "Without it, all the other columns.")
            .shownFirst();
    private static final Option<List<Field>> EXCLUDE = Option.of(
                    "exclude", "Do not compare", OptionType.COLUMNS, "Columns that may differ.")
            .orElse(List.of());

    public static final StepType TYPE = StepType.named(
                    "conflicts", "Find conflicting rows", StepCategory.CONTROL, "mdi2c-compare-horizontal")
            .help("Keeps all the rows of each key whose rows disagree. An empty cell disagrees with nothing.")
            .caption("Find conflicts in {keys}")
            .aliases("inconsistent", "disagree")
            .options(KEYS, INCLUDE, EXCLUDE)
            .example("""
                    {"keys": ["Product"]}""", """
                    Product, Price
                    "P1", 5
                    "P2", 7
                    "P1", 6
                    "P2", null
                    """, """
                    Product, Price
                    "P1", 5
                    "P1", 6
                    """)
            .lower(Conflicts::lower);

    private Conflicts() {}

    private static Table lower(LoweringContext step) {
        List<AggregateCall> measures = new ArrayList<>();
        List<Expr> disagreements = new ArrayList<>();
        Schema included = new Schema(step.fieldsOrAll(INCLUDE)).without(step.get(EXCLUDE));
        for (Field field : included.without(step.get(KEYS)).fields()) {
            AggregateCall least = AggregateCall.of("least", AggregateFunction.MIN, Exprs.emptyAsNone(field.column()));
            AggregateCall greatest =
                    AggregateCall.of("greatest", AggregateFunction.MAX, Exprs.emptyAsNone(field.column()));
            measures.addAll(List.of(least, greatest));
            disagreements.add(Op.NOT_EQUAL.of(least.column(), greatest.column()));
        }
        return step.input()
                .window(CellCoercion.columns(step.get(KEYS)), measures)
                .filter(Exprs.or(disagreements));
    }
}
