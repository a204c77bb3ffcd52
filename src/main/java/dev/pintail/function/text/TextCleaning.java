package dev.pintail.function.text;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Routine;

/** Case and spacing as a spreadsheet has them. Each method takes a named text, and gives None for None. */
public final class TextCleaning {
    private static final Routine PROPER =
            Routine.of("proper_case", "A capital for each letter that follows no other letter.", text -> {
                Expr words = Op.REGEX_ALL.of(text, "[\\pL\\pM]+[^\\pL\\pM]*|[^\\pL\\pM]+", 0);
                Expr capitalized = Op.LIST_MAP.of(words, Exprs.lambda(words, Unicode::firstUpper));
                return Exprs.when(Op.EQUAL.of(text, ""), "", Op.LIST_JOIN.of(capitalized, ""));
            });

    private static final Routine TRIM =
            Routine.of("trim_spaces", "No spaces at the ends, and one between words.", text -> {
                Expr untidy =
                        Exprs.or(Op.STARTS_WITH.of(text, " "), Op.ENDS_WITH.of(text, " "), Op.CONTAINS.of(text, "  "));
                return Exprs.when(untidy, Op.TRIM.of(Op.REGEX_REPLACE_ALL.of(text, "  +", " "), " "), text);
            });

    private TextCleaning() {}

    public static Expr lower(Expr text) {
        return Unicode.lower(text);
    }

    /** One letter for one, so ß stays as it is. */
    public static Expr upper(Expr text) {
        return Op.SHORTCUT.of(Op.ASCII_UPPER.of(text), Op.REPLACE.of(Op.UPPER.of(text), "ẞ", "ß"));
    }

    public static Expr proper(Expr text) {
        return PROPER.of(text);
    }

    /** Takes plain spaces off the ends, and makes one of each run. Other white space stays. */
    public static Expr trim(Expr text) {
        return TRIM.of(text);
    }

    public static Expr composed(Expr text) {
        return Op.COMPOSE.of(text);
    }
}
