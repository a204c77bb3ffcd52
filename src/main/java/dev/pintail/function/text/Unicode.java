package dev.pintail.function.text;

import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Routine;
import dev.pintail.plan.expr.Type;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Python's rules for white space, case and digits, where the engine's differ. */
public final class Unicode {
    /** The white space that {@code int} and {@code float} skip. */
    public static final String NUMBER_PADDING =
            " \t\n\r\f\u000b\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";

    static final String WHITE_SPACE = NUMBER_PADDING + "\u001c\u001d\u001e\u001f";

    /** White space, as the inside of a character class. */
    public static final String SPACE_CLASS = "\\t-\\r\\x1c-\\x1f\\x85\\p{Z}";

    private static final String CASED = "\\p{Lu}\\p{Ll}\\p{Lt}ªºⅠ-ⅿⒶ-ⓩ🄰-🅉🅐-🅩🅰-🆉";
    private static final String CASE_IGNORED =
            "\\p{Mn}\\p{Me}\\p{Cf}\\p{Lm}\\p{Sk}'.:·\\x{387}\\x{55f}\\x{5f4}‘’․‧︓﹒﹕＇．：";
    private static final String FINAL_SIGMA =
            "([" + CASED + "][" + CASE_IGNORED + "]*)Σ([" + CASE_IGNORED + "]*(?:[^" + CASED + CASE_IGNORED + "]|$))";

    private static final String CASED_NON_LETTERS =
            "ªº\\x{2b0}-\\x{2e4}\\x{345}\\x{37a}\\x{10fc}\\x{1d2c}-\\x{1dbf}\\x{2071}-\\x{209c}\\x{2160}-\\x{217f}\\x{24b6}-\\x{24e9}"
                    + "\\x{2c7c}\\x{2c7d}\\x{a69c}-\\x{ab69}\\x{10780}-\\x{107ba}\\x{1e030}-\\x{1e06d}\\x{1f130}-\\x{1f189}";
    /** Has case, and is not among the letters of Europe whose cases pair up one for one. */
    private static final String ODD_CASE =
            "[µİŉſǄ-ǌǰ-ǳΐΰΣςϐ-ϵև\\x{10a0}-\\x{10ff}\\x{13a0}-\\x{13fd}\\x{1c80}-\\x{1cbf}ẖ-ẞ\\x{1f00}-\\x{1fff}\\x{ab70}-\\x{abbf}ﬀ-ﬗ"
                    + CASED_NON_LETTERS + "]";

    private static final Routine LOWER =
            Routine.of("python_lower", "Python's str.lower, with its rules for İ and a final Σ.", Unicode::lowered);
    private static final Routine STRIP = Routine.of("python_strip", "Python's str.strip.", Unicode::stripped);

    private Unicode() {}

    /** @param text a named value, as for all methods here */
    public static Expr lower(Expr text) {
        return LOWER.of(text);
    }

    private static Expr lowered(Expr text) {
        Expr special = Op.REGEX_REPLACE_ALL.of(Op.REPLACE.of(text, "İ", "i\u0307"), FINAL_SIGMA, "\\1ς\\2");
        Expr needed = Exprs.or(Op.CONTAINS.of(text, "Σ"), Op.CONTAINS.of(text, "İ"));
        return Op.SHORTCUT.of(Op.ASCII_LOWER.of(text), Op.LOWER.of(Exprs.when(needed, special, text)));
    }

    static Expr upper(Expr text) {
        Expr characters = Op.SPLIT.of(text, "");
        Expr expansions = Op.SPLIT.of(Expanding.UPPER, " ");
        Expr expanded = Op.LIST_MAP.of(
                characters,
                Exprs.lambda(
                        characters,
                        each -> Exprs.coalesce(Op.ITEM.of(expansions, Op.POSITION.of(Expanding.LOWER, each)), each)));
        return Op.SHORTCUT.of(
                Op.ASCII_UPPER.of(text),
                Op.UPPER.of(Exprs.when(
                        Op.REGEX_SEARCH.of(text, "[" + Expanding.LOWER + "]"), Op.LIST_JOIN.of(expanded, ""), text)));
    }

    static Expr title(Block block, Expr text) {
        block.assumeNot(
                Op.REGEX_SEARCH.of(text, ODD_CASE + "|(?:^|[^\\p{Lu}\\p{Ll}])ß"), "title case for some letters");
        Expr runs = Op.REGEX_ALL.of(text, "[\\p{Lu}\\p{Ll}]+|[^\\p{Lu}\\p{Ll}]+", 0);
        return Op.LIST_JOIN.of(Op.LIST_MAP.of(runs, Exprs.lambda(runs, Unicode::firstUpper)), "");
    }

    static Expr capitalize(Block block, Expr text) {
        block.assumeNot(Op.REGEX_SEARCH.of(text, ODD_CASE + "|^ß"), "title case for some letters");
        return firstUpper(text);
    }

    static Expr firstUpper(Expr text) {
        return Exprs.concat(Op.UPPER.of(Op.SLICE.of(text, 1, 1)), Op.LOWER.of(Op.SLICE.of(text, 2, -1)));
    }

    static Expr casefold(Block block, Expr text) {
        block.assumeNot(Op.REGEX_SEARCH.of(text, ODD_CASE), "case folding for some letters");
        return Op.REPLACE.of(Op.LOWER.of(text), "ß", "ss");
    }

    static Expr swapCase(Block block, Expr text) {
        block.assumeNot(Op.REGEX_SEARCH.of(text, ODD_CASE), "the other case of some letters");
        Expr runs = Op.REGEX_ALL.of(text, "\\p{Lu}+|[^\\p{Lu}]+", 0);
        Expr swapped = Exprs.lambda(
                runs,
                run -> Exprs.when(
                        Op.REGEX_SEARCH.of(run, "^\\p{Lu}"),
                        Op.LOWER.of(run),
                        Op.UPPER.of(Op.REPLACE.of(run, "ß", "ss"))));
        return Op.LIST_JOIN.of(Op.LIST_MAP.of(runs, swapped), "");
    }

    static Expr isTitle(Block block, Expr text) {
        assumeUpperOrLowerLetters(block, text);
        return Exprs.and(
                Op.REGEX_SEARCH.of(text, "\\p{Lu}"),
                Exprs.not(Op.REGEX_SEARCH.of(text, "(?:^|[^\\p{Lu}\\p{Ll}])\\p{Ll}|[\\p{Lu}\\p{Ll}]\\p{Lu}")));
    }

    private static void assumeUpperOrLowerLetters(Block block, Expr text) {
        block.assumeNot(Op.REGEX_SEARCH.of(text, "[\\p{Lt}" + CASED_NON_LETTERS + "]"), "the case of some signs");
    }

    static Expr hasOnlyCase(Block block, Expr text, boolean upper) {
        assumeUpperOrLowerLetters(block, text);
        return Exprs.and(
                Op.REGEX_SEARCH.of(text, upper ? "\\p{Lu}" : "\\p{Ll}"),
                Exprs.not(Op.REGEX_SEARCH.of(text, upper ? "\\p{Ll}" : "\\p{Lu}")));
    }

    public static Expr strip(Expr text) {
        return STRIP.of(text);
    }

    private static Expr stripped(Expr text) {
        Expr padded = Op.REGEX_SEARCH.of(text, "[\\t-\\r\\x1c-\\x1f\\x85\\x{2028}\\x{2029}]");
        Expr bare = Op.REGEX_REPLACE_ALL.of(text, "^[" + SPACE_CLASS + "]+|[" + SPACE_CLASS + "]+$", "");
        return Op.SHORTCUT.of(
                Exprs.coalesce(Op.ASCII_STRIP.of(text), Exprs.when(Exprs.not(padded), Op.TRIM_SPACES.of(text))), bare);
    }

    /** The text with the digits of all scripts as 0 to 9. */
    public static Expr asciiDigits(Expr text) {
        Expr characters = Op.SPLIT.of(text, "");
        Expr zeros = Op.SPLIT.of(Zeros.ALL, "");
        return Op.LIST_JOIN.of(
                Op.LIST_MAP.of(characters, Exprs.lambda(characters, each -> {
                    Expr zero = Op.ITEM.of(
                            Op.LIST_FILTER.of(zeros, Exprs.lambda(zeros, candidate -> Op.AT_MOST.of(candidate, each))),
                            -1);
                    Expr digit = Exprs.cast(Op.SUBTRACT.of(Op.CODE_POINT.of(each), Op.CODE_POINT.of(zero)), Type.TEXT);
                    return Exprs.when(Op.REGEX_SEARCH.of(each, "\\p{Nd}"), digit, each);
                })),
                "");
    }

    /** The letters whose upper case is more than one letter. */
    private static final class Expanding {
        static final String LOWER = characters(
                0xfb17,
                c -> Character.isLetter(c)
                        && Character.toString(c).toUpperCase(Locale.ROOT).length() > 1);
        static final String UPPER = LOWER.chars()
                .mapToObj(c -> Character.toString(c).toUpperCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
    }

    private static final class Zeros {
        static final String ALL = characters(0x1fbf0, c -> Character.isDigit(c) && Character.digit(c, 10) == 0);
    }

    private static String characters(int last, IntPredicate wanted) {
        int[] found = IntStream.rangeClosed(0, last).filter(wanted).toArray();
        return new String(found, 0, found.length);
    }
}
