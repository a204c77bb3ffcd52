package dev.pintail.step.value;

import dev.pintail.plan.expr.Expr;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.ReadContext;
import dev.pintail.step.option.SourceCode;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * What a step puts into a cell: a constant, a formula, or an expression that names a column in braces. Bare words are
 * text, so that a label never turns into a column of that name.
 */
public enum CellValue implements OptionType.Custom<Function<RowBuilder, Expr>> {
    TYPE;

    private static final Pattern CODE = Pattern.compile("^=.|(?<!\\$)\\{[^{}]+}");

    public static boolean isCode(String stored) {
        return CODE.matcher(stored).find();
    }

    @Override
    public Function<RowBuilder, Expr> read(Object stored, ReadContext context) {
        if (stored instanceof String text && isCode(text)) {
            SourceCode code = OptionType.EXPRESSION.read(text, context);
            return row -> row.value(code);
        }
        Expr constant = OptionType.CONSTANT.read(stored, context);
        return row -> constant;
    }

    @Override
    public String describe() {
        return "a constant, a formula that starts with =, or an expression with a {column} in it";
    }
}
