package dev.pintail.step.field;

import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Table;
import dev.pintail.step.Code;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.Standalone;
import dev.pintail.step.StepType;
import java.util.Map;

public final class SetMeta {
    private static final Option<String> KEY =
            Option.of("key", "Key", Kind.TEXT, "Later steps find the value as meta['key'].");
    private static final Option<Expr> VALUE =
            Option.of("value", "Value", Kind.CONSTANT, "A constant.").optional();
    private static final Option<Code> EXPRESSION = Option.of(
                    "expression",
                    "Or expression",
                    Kind.EXPRESSION,
                    "If it uses a cell, each row gets a value of its own.")
            .optional();

    public static final StepType TYPE = StepType.named("set_meta", "Set metadata", Family.FIELDS, "mdi2t-tag-outline")
            .help("Stores a value in the metadata for the steps after it. The rows stay as they are.")
            .aliases("variable", "setmeta")
            .rowsCanFail()
            .options(KEY, VALUE, EXPRESSION)
            .example("""
                    {"key": "tier", "value": "paid"}""", """
                    Clicks
                    3
                    """, """
                    Clicks
                    3
                    """)
            .lower(SetMeta::lower);

    private SetMeta() {}

    private static Table lower(Lowering step) {
        if (step.find(VALUE).isPresent() == step.find(EXPRESSION).isPresent()) {
            throw step.options().refuse(VALUE, "It needs either a 'value' or an 'expression'.", null);
        } else if (step.find(VALUE).isPresent()) {
            return with(step, step.input(), step.get(VALUE));
        }
        Standalone standalone = new Standalone(step, row -> row.value(step.get(EXPRESSION)));
        if (standalone.uses().isEmpty() && standalone.changing().isEmpty()) {
            return with(step, step.input(), step.options().about(EXPRESSION, standalone::constant));
        }
        Row row = step.row();
        Column value = row.cell(step.get(KEY), row.value(step.get(EXPRESSION)));
        return with(step, row.finish(), value);
    }

    private static Table with(Lowering step, Table table, Expr value) {
        return table.withOrigin(table.origin().withMeta(Map.of(step.get(KEY), value)));
    }
}
