package dev.pintail.step.convert;

import dev.pintail.function.Unicode;
import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Op;
import dev.pintail.plan.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * A cell taken apart as a number that a person or a spreadsheet has written: its sign, its currency, its digits and
 * marks, its exponent. All parts are named values.
 */
final class NumberText {
    private static final String SPACE = "[" + Unicode.SPACE_CLASS + "]*";
    private static final String NO_VALUE = "(?i)" + SPACE + "(?:[-–—]*|#?n/?a|n\\.a\\.|none|null|nan|\\\\N)" + SPACE;
    private static final String CURRENCY = "(?:[A-Z]{0,3}\\p{Sc}|"
            + "USD|EUR|GBP|CHF|JPY|CNY|INR|AUD|CAD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|TRY|BRL|MXN|ZAR|SGD|HKD|KRW|AED|ILS"
            + "|kr\\.?|Fr\\.|zł|Kč|Ft)";
    private static final String OTHER_GROUP_MARKS = " \u00a0\u2009\u202f'’";
    private static final String DIGITS_AND_MARKS =
            "[.,]?[0-9](?:[0-9.," + OTHER_GROUP_MARKS + "]*[0-9.,])?(?:[eE][+-]?[0-9]{1,3})?";
    /** The whole cell, with each part as one letter: c for a currency, n for the digits. */
    private static final String SHAPE =
            "[+-]?n%?|[+-]?cn|c[+-]n|[+-]?nc|n[c%]?-|cn-|\\((?:cn|n[c%]?)\\)|c\\(n\\)|\\(n\\)[c%]";

    final Expr empty;
    /** The currency's sign, or None. */
    final Expr currency;

    private final Block block;
    private final Expr wellShaped;
    private final Expr negative;
    private final Expr body;
    private final Expr exponent;

    NumberText(Block block, Expr text) {
        this.block = block;
        Expr number = block.let("digits", Op.REGEX_GROUP.of(text, DIGITS_AND_MARKS, 0));
        Expr around = block.let("signs", Op.REGEX_REPLACE_FIRST.of(text, DIGITS_AND_MARKS, "\u0001"));
        Expr letters =
                Op.TRANSLATE.of(Op.REGEX_REPLACE_FIRST.of(around, CURRENCY, "\u0002"), "\u0001\u0002nc−–", "nc??--");
        Expr shape = block.let("shape", Op.REGEX_REPLACE_ALL.of(letters, "[" + Unicode.SPACE_CLASS + "]+", ""));
        empty = block.let("empty", isNoValue(text));
        wellShaped = block.let("well_shaped", Op.REGEX_FULL_MATCH.of(shape, SHAPE));
        currency = block.let(
                "currency", Exprs.when(wellShaped, Op.NULL_IF.of(Op.REGEX_GROUP.of(around, CURRENCY, 0), "")));
        negative = Op.REGEX_SEARCH.of(shape, "[(-]");
        body = block.let("body", Op.REGEX_REPLACE_FIRST.of(number, "[eE].*", ""));
        Expr written = Exprs.coalesce(Exprs.cast(Op.REGEX_GROUP.of(number, "[eE](.*)", 1), Type.INTEGER), 0);
        exponent = block.let("exponent", Op.SUBTRACT.of(written, Exprs.when(Op.CONTAINS.of(shape, "%"), 2, 0)));
    }

    static Expr isNoValue(Expr text) {
        return Op.REGEX_FULL_MATCH.of(text, NO_VALUE);
    }

    /** The pattern of a number with only digits, a decimal mark and perhaps the opposite mark between thousands. */
    static String simple(char mark, int wholeDigits, int scale, boolean grouped) {
        String whole = wholeDigits == 0 ? "0" : "[0-9]{1," + wholeDigits + "}";
        if (grouped && wholeDigits >= 6) {
            whole = "(?:" + whole + "|[1-9][0-9]{0,2}(?:[" + NumberForm.opposite(mark) + "][0-9]{3}){1,"
                    + (wholeDigits / 3 - 1) + "})";
        }
        return whole + (scale == 0 ? "" : "(?:[" + mark + "][0-9]{1," + scale + "})?");
    }

    /** Whether it is a number, given the decimal mark. Thousands come in threes, or in India's twos before a three. */
    Expr isValid(char mark) {
        List<String> wholes = new ArrayList<>(List.of("[0-9]*"));
        for (String group : List.of(mark == '.' ? "," : "\\.", "[" + OTHER_GROUP_MARKS + "]")) {
            wholes.add("[1-9][0-9]{0,2}(?:" + group + "[0-9]{3})+");
        }
        if (mark == '.') {
            wholes.add("[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}");
        }
        String form = "(?:" + String.join("|", wholes) + ")(?:[" + mark + "][0-9]*)?";
        return block.let("valid", Exprs.and(wellShaped, Op.REGEX_FULL_MATCH.of(body, form)));
    }

    Expr hasMark() {
        return Op.REGEX_SEARCH.of(body, "[.,]");
    }

    Expr has(char mark) {
        return Op.CONTAINS.of(body, String.valueOf(mark));
    }

    Digits digits(char mark) {
        Expr all = block.let("digits", Op.REGEX_REPLACE_ALL.of(body, "[^0-9]", ""));
        Expr scale = block.let(
                "scale", Op.SUBTRACT.of(Op.LENGTH.of(Op.REGEX_GROUP.of(body, "[" + mark + "]([0-9]*)", 1)), exponent));
        Expr unpadded = block.let("digits", Op.REGEX_REPLACE_FIRST.of(all, "^0+", ""));
        Expr significant = block.let("digits", Op.REGEX_REPLACE_FIRST.of(unpadded, "0+$", ""));
        Expr whole = block.let(
                "whole", Exprs.when(Op.EQUAL.of(unpadded, ""), 0, Op.SUBTRACT.of(Op.LENGTH.of(unpadded), scale)));
        return new Digits(negative, significant, whole, scale);
    }

    /**
     * A number as 0.{@code significant} times ten to the power {@code whole}.
     *
     * @param writtenScale the places after the point as it was written, trailing zeros included
     */
    record Digits(Expr negative, Expr significant, Expr whole, Expr writtenScale) {
        /** The places after the point without which it would be another number. */
        Expr neededScale() {
            return Op.SUBTRACT.of(Op.LENGTH.of(significant), whole);
        }

        /** As the engine reads it exactly: with no exponent, and no fraction if it has none. */
        Expr plain() {
            Expr padded = Exprs.concat(
                    Op.REPEAT.of("0", Op.NEGATE.of(whole)),
                    significant,
                    Op.REPEAT.of("0", Op.NEGATE.of(neededScale())));
            Expr point = Op.GREATEST.of(whole, 0);
            Expr fraction = Exprs.when(
                    Op.LESS.of(0, neededScale()), Exprs.concat(".", Op.SLICE.of(padded, Op.ADD.of(point, 1), -1)), "");
            return Exprs.concat(Exprs.when(negative, "-0", "0"), Op.SLICE.of(padded, 1, point), fraction);
        }
    }
}
