package dev.pintail.step.control;

import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.step.Cells;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.StepType;
import java.util.ArrayList;
import java.util.List;

public final class Conflicts {
    private static final Option<List<Field>> KEYS =
            Option.of("keys", "Key", Kind.COLUMNS, "The rows that share these should agree.");
    private static final Option<List<Field>> INCLUDE = Option.of(
                    "include", "Compare", Kind.COLUMNS, "Without it, all the other columns.")
            .optional();
    private static final Option<List<Field>> EXCLUDE = Option.of(
                    "exclude", "Do not compare", Kind.COLUMNS, "Columns that may differ.")
            .orElse(List.of());

    public static final StepType TYPE = StepType.named(
                    "conflicts", "Find conflicting rows", Family.CONTROL, "mdi2c-compare-horizontal")
            .help("Keeps all the rows of each key whose rows disagree. An empty cell disagrees with nothing.")
            .aliases("inconsistent", "duplicates")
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

    private static Table lower(Lowering step) {
        List<Measure> measures = new ArrayList<>();
        List<Expr> disagreements = new ArrayList<>();
        for (Field field : new Schema(step.fieldsOrAll(INCLUDE))
                .without(step.get(EXCLUDE))
                .without(step.get(KEYS))
                .fields()) {
            Measure least = Measure.of("least", Measure.Fold.MIN, Exprs.emptyAsNone(field.column()));
            Measure greatest = Measure.of("greatest", Measure.Fold.MAX, Exprs.emptyAsNone(field.column()));
            measures.addAll(List.of(least, greatest));
            disagreements.add(Op.NOT_EQUAL.of(least.column(), greatest.column()));
        }
        return step.input().window(Cells.columns(step.get(KEYS)), measures).filter(Exprs.or(disagreements));
    }
}
