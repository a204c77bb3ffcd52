package dev.pintail.step.field;

import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.ConstantEvaluator;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.SourceCode;
import java.util.Map;

public final class SetMeta {
    private static final Option<String> KEY =
            Option.of("key", "Key", OptionType.TEXT, "Later steps find the value as meta['key'].");
    private static final Option<Expr> VALUE = Option.optional("value", "Value", OptionType.CONSTANT, "A constant.")
            .shownFirst();
    private static final Option<SourceCode> EXPRESSION = Option.optional(
                    "expression",
                    "Or expression",
                    OptionType.EXPRESSION,
                    "If it uses a cell, each row gets a value of its own.")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "set_meta", "Set metadata", StepCategory.FIELDS, "mdi2t-tag-outline")
            .help("Stores a value in the metadata for the steps after it. The rows stay as they are.")
            .caption("Set the metadata {key}")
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

    private static Table lower(LoweringContext step) {
        if (step.find(VALUE).isPresent() == step.find(EXPRESSION).isPresent()) {
            throw step.options().refuseEitherOr(VALUE, "It needs either a 'value' or an 'expression'.");
        } else if (step.find(VALUE).isPresent()) {
            return with(step, step.input(), step.get(VALUE));
        }
        ConstantEvaluator standalone = new ConstantEvaluator(step, row -> row.value(step.get(EXPRESSION)));
        if (standalone.uses().isEmpty() && standalone.changing().isEmpty()) {
            return with(step, step.input(), step.about(EXPRESSION, standalone::constant));
        }
        RowBuilder row = step.row();
        Column value = row.cell(step.get(KEY), row.value(step.get(EXPRESSION)));
        return with(step, row.finish(), value);
    }

    private static Table with(LoweringContext step, Table table, Expr value) {
        return table.withOrigin(table.origin().withMeta(Map.of(step.get(KEY), value)));
    }
}
