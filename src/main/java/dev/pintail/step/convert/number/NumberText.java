package dev.pintail.step.convert.number;

import dev.pintail.function.text.Unicode;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.expression.CellCoercion;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A cell taken apart as a number that a person or a spreadsheet has written: its sign, its currency, its digits and
 * marks, its exponent. All parts are named values.
 */
final class NumberText {
    /** Digits that read as a fraction with one decimal mark, and as thousands with the other. */
    static final String AMBIGUOUS = "[1-9][0-9]{0,2}[.,][0-9]{3}";

    /** Such digits with one too many or too few. */
    static final String LIKELY_TYPO = "[1-9][0-9]{0,2}[.,](?:[0-9]{1,2}|[0-9]{4})";

    private static final String DASH = "[-–—]";

    static final String OTHER_GROUP_MARKS = " \u00a0\u2009\u202f'’";
    private static final String DIGITS_AND_MARKS =
            "[.,]?[0-9](?:[0-9.," + OTHER_GROUP_MARKS + "]*[0-9.,])?(?:[eE][+-]?[0-9]{1,3})?";

    /** Debit or credit. S and H are the German Soll and Haben. */
    private static final String SIDE = "\\((?i:dr|cr)\\)|\\b(?:(?i:dr|db|cr)\\b\\.?|[DCSH] *$)";

    /** The whole cell, with each part as one letter: c for a currency, n for the digits, s for debit or credit. */
    static final String SHAPE = "[+-]?n%?|[+-]?cn|c[+-]n|[+-]?nc|n[c%]?-|cn-|n-c|\\((?:cn|n[c%]?)\\)|c\\(n\\)"
            + "|\\(n\\)[c%]|(?:cn|nc?)s|s(?:cn|nc?)";

    final Expr empty;
    /** The currency's sign, or None. */
    final Expr currency;
    /** Whether it is marked as a debit; None if it is marked neither as that nor as a credit. */
    final Expr isDebit;

    private final Block block;
    private final Expr wellShaped;
    private final Expr minus;
    private final Expr number;
    private final Expr body;
    private final Expr exponent;

    /** In a class of its own, so that a run with only plain numbers does not load the currencies. */
    private static final class Signs {
        /** Written on receipts and in shops' exports; most are in no locale's data. */
        private static final String WORDS = "[Kk]r\\.?|S?Fr\\.?|zł|Kč|Ft|lei|TL|Euro|Rp\\.?|RM|Rs\\.?|KSh|Ksh|S/\\.?"
                + "|лв\\.?|руб\\.?|грн\\.?|VNĐ|đ|円|元|원|R";

        static final String CURRENCY = "(?:[A-Z]{0,3}\\p{Sc}|" + codes() + "|" + WORDS + ")";

        /** Each pattern with its replacement, which turn a customary spelling into a regular one. */
        static final List<Map.Entry<String, String>> REWRITES = List.of(
                // Marks of writing direction, and the two ways to make a spreadsheet keep a value as text.
                Map.entry("[\u200e\u200f\u061c]|^'|^=\"([^\"]*)\"$", "\\1"),
                // The point in "kr.500" belongs to the currency.
                Map.entry("(\\pL\\.)([0-9])", "\\1 \\2"),
                // A dash stands for no cents or no francs. After "1.200" the mark before it tells which is the decimal
                // one.
                Map.entry("([.,][0-9]{3}[.,])" + DASH + "{1,2}([^0-9]|$)", "\\1\\2"),
                Map.entry("([0-9])[.,:]" + DASH + "{1,2}([^0-9]|$)", "\\1\\2"),
                Map.entry("((?:CHF|Fr\\.?) ?)" + DASH + "{1,2}\\.([0-9]{2})$", "\\1 0.\\2"),
                // The accounting format's zero. Without a currency it is no value, and is never taken apart.
                Map.entry("^([^0-9–—-]*)" + DASH + "([^0-9–—-]*)$", "\\1 0 \\2"),
                // "$5.00 USD" has one currency.
                Map.entry("[A-Z]{0,3}\\p{Sc}(.*[0-9)] ?[A-Z]{3} *)$", "\\1"));

        /** The ISO 4217 codes, grouped by first letter to keep scripts short. */
        private static String codes() {
            return Currency.getAvailableCurrencies().stream()
                    .filter(currency -> currency.getDefaultFractionDigits() >= 0)
                    .map(Currency::getCurrencyCode)
                    .sorted()
                    .collect(Collectors.groupingBy(
                            code -> code.substring(0, 1),
                            TreeMap::new,
                            Collectors.mapping(code -> code.substring(1), Collectors.joining("|", "(?:", ")"))))
                    .entrySet()
                    .stream()
                    .map(group -> group.getKey() + group.getValue())
                    .collect(Collectors.joining("|"));
        }
    }

    NumberText(Block block, Expr cell) {
        this.block = block;
        empty = block.let("empty", CellCoercion.isNoValue(cell));
        Expr text = block.let("text", rewritten(cell));
        number = block.let("digits", Op.REGEX_GROUP.of(text, DIGITS_AND_MARKS, 0));
        body = block.let("body", Op.REGEX_REPLACE_FIRST.of(number, "[eE].*", ""));
        Expr around = block.let("signs", Op.REGEX_REPLACE_FIRST.of(text, DIGITS_AND_MARKS, "\u0001"));
        Expr side = block.let("side", Op.TRIM_SPACES.of(Op.REGEX_GROUP.of(around, SIDE, 0)));
        Expr rest = block.let("signs", Op.REGEX_REPLACE_FIRST.of(around, SIDE, "\u0003"));
        Expr letters = Op.TRANSLATE.of(
                Op.REGEX_REPLACE_FIRST.of(rest, Signs.CURRENCY, "\u0002"), "\u0001\u0002\u0003ncs−–", "ncs???--");
        Expr shape = block.let("shape", Op.REGEX_REPLACE_ALL.of(letters, "[" + Unicode.SPACE_CLASS + "]+", ""));
        // A single letter may be a unit, as in "12 H", unless it follows cents.
        Expr noUnit = Exprs.or(Op.NOT_EQUAL.of(Op.LENGTH.of(side), 1), Op.REGEX_SEARCH.of(body, "[.,][0-9]{2}$"));
        wellShaped =
                block.let("well_shaped", Exprs.and(Exprs.not(empty), Op.REGEX_FULL_MATCH.of(shape, SHAPE), noUnit));
        Expr sign = Op.REGEX_REPLACE_ALL.of(rest, "[" + Unicode.SPACE_CLASS + "\u0001\u0003.()%+−–-]", "");
        currency = block.let("currency", Exprs.when(wellShaped, Op.NULL_IF.of(sign, "")));
        isDebit = block.let(
                "debit",
                Exprs.when(Exprs.and(wellShaped, Op.NOT_EQUAL.of(side, "")), Op.REGEX_SEARCH.of(side, "[dDS]")));
        minus = Op.REGEX_SEARCH.of(shape, "[(-]");
        Expr written = Exprs.coalesce(Exprs.cast(Op.REGEX_GROUP.of(number, "[eE](.*)", 1), Type.INTEGER), 0);
        exponent = block.let("exponent", Op.SUBTRACT.of(written, Exprs.when(Op.CONTAINS.of(shape, "%"), 2, 0)));
    }

    private static Expr rewritten(Expr cell) {
        Expr text = cell;
        for (Map.Entry<String, String> rewrite : Signs.REWRITES) {
            text = Op.REGEX_REPLACE_ALL.of(text, rewrite.getKey(), rewrite.getValue());
        }
        String any = Signs.REWRITES.stream().map(Map.Entry::getKey).collect(Collectors.joining("|"));
        return Exprs.when(Op.REGEX_SEARCH.of(cell, any), text, cell);
    }

    /** The pattern of a number with only digits, a decimal mark and perhaps the opposite mark between thousands. */
    static String simple(char mark, int wholeDigits, int scale, boolean grouped) {
        return simple(mark, wholeDigits, scale, grouped ? String.valueOf(NumberForm.opposite(mark)) : "");
    }

    /** @param groups the marks that may stand between thousands */
    static String simple(char mark, int wholeDigits, int scale, String groups) {
        String whole = wholeDigits == 0 ? "0" : "[0-9]{1," + wholeDigits + "}";
        if (!groups.isEmpty() && wholeDigits >= 6) {
            whole = "(?:" + whole + "|[1-9][0-9]{0,2}(?:[" + groups + "][0-9]{3}){1," + (wholeDigits / 3 - 1) + "})";
        }
        return whole + (scale == 0 ? "" : "(?:[" + mark + "][0-9]{1," + scale + "})?");
    }

    /**
     * Whether it is a number, given the decimal mark. Thousands come in threes, or in India's twos before a three, and
     * never before an exponent.
     */
    Expr isValid(char mark) {
        List<String> wholes = new ArrayList<>();
        for (String group : List.of(mark == '.' ? "," : "\\.", "[" + OTHER_GROUP_MARKS + "]")) {
            wholes.add("[1-9][0-9]{0,2}(?:" + group + "[0-9]{3})+");
        }
        if (mark == '.') {
            wholes.add("[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}");
        }
        String fraction = "(?:[" + mark + "][0-9]*)?";
        String form = "[0-9]*" + fraction + "(?:[eE].*)?|(?:" + String.join("|", wholes) + ")" + fraction;
        return block.let("valid", Exprs.and(wellShaped, Op.REGEX_FULL_MATCH.of(number, form)));
    }

    /** Whether its digits and marks, with any exponent, fit the pattern. */
    Expr matches(String pattern) {
        return Exprs.and(wellShaped, Op.REGEX_FULL_MATCH.of(number, pattern));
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
        return new Digits(minus, significant, whole, scale);
    }

    /**
     * A number as 0.{@code significant} times ten to the power {@code whole}.
     *
     * @param writtenScale the places after the point as it was written, trailing zeros included
     */
    record Digits(Expr negative, Expr significant, Expr whole, Expr writtenScale) {
        /** No float is written with more digits than these, so a value that has no more loses nothing by becoming one. */
        static final int FLOAT_DIGITS = 17;

        Digits negativeAlsoIf(Expr condition) {
            return new Digits(Exprs.or(negative, condition), significant, whole, writtenScale);
        }

        /** The places after the point without which it would be another number. */
        Expr neededScale() {
            return Op.SUBTRACT.of(Op.LENGTH.of(significant), whole);
        }

        /** Whether a float would lose digits that matter. Those of a fraction too long for a decimal do not. */
        Expr exceedsFloat() {
            return Exprs.and(
                    Op.LESS.of(FLOAT_DIGITS, Op.LENGTH.of(significant)), Op.AT_MOST.of(neededScale(), Type.MOST_SCALE));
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
