package dev.pintail.formula;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Seeded formulas over the columns of {@link #rows}. They keep to where LibreOffice Calc follows Excel: no logical value
 * becomes text or is compared with a number, and no number is taken from text but by VALUE.
 */
final class RandomFormulas {
    /** Integers, exact decimals, floats, texts and dates. The first four may be blank. */
    static final List<String> COLUMNS = List.of("i", "m", "x", "s", "t", "d", "e");

    /** In a template, a letter after a $ stands for a number, a small count, a text, a test or a date. */
    private static final Map<Character, List<String>> TEMPLATES = Map.of(
            'N',
                    split(
                            "($N+$N) ($N-$N) ($N*$N) ($N/$N) $N+$N*$N -$N^2 ($N)% ABS($N) SIGN($N) INT($N) TRUNC($N,$C) ROUND($N,$C) ROUND($N,-1) ROUNDUP($N,$C) ROUNDDOWN($N,$C) "
                                    + "MOD([i],$C) ROUND(MOD([m],$C),3) QUOTIENT($N,$C) MROUND(ABS($N),0.25) CEILING(ABS($N),0.25) FLOOR(ABS($N),5) CEILING.MATH($N) FLOOR.MATH($N,2) EVEN($N) ODD($N) SQRT($N) LN($N) "
                                    + "SUM([i],[m],$N) AVERAGE([i],[x],$N) MIN([i],$N) MAX([m],$N) MEDIAN([i],[m],$N) COUNT([i],[m],[x]) COUNTA([i],[s]) PRODUCT([i],$N) STDEV([m],$N,1) "
                                    + "IF($B,$N,$N) IFERROR($N,$N) IFS($B,$N,$B,$N) CHOOSE($C,$N,$N) LEN($T) FIND(\"a\",$T) SEARCH(\"A?\",$T,$C+1) VALUE(TEXT($N,\"0.00\")) "
                                    + "YEAR($D) MONTH($D) DAY($D) WEEKDAY($D) WEEKDAY($D,2) WEEKDAY($D,13) ISOWEEKNUM($D) ($D-$D) DAYS($D,$D) DAYS360([d],[e],TRUE) "
                                    + "DATEDIF($D,$D,\"Y\") DATEDIF($D,$D,\"M\") DATEDIF($D,$D,\"YM\") YEARFRAC($D,$D) YEARFRAC($D,$D,1) YEARFRAC($D,$D,3) NETWORKDAYS($D,$D) NETWORKDAYS.INTL($D,$D,7) "
                                    + "NETWORKDAYS($D,$D,{45658,46023,46024}) PMT(0.01,$C+1,$N) FV(0.02,$C,$N,$N,1) PV(0.02,$C,$N) IPMT(0.01,$C+1,12,$N,0,1) MATCH($C,{0,2,4}) LOOKUP(ABS($N),{0,5,50},{1,2,3})"),
            'T',
                    split(
                            "($T&$T) ($T&[i]) ($T&ROUND($N,2)) LEFT($T,$C) RIGHT($T,$C) MID($T,$C,$C) TRIM($T) UPPER($T) LOWER($T) PROPER($T) REPT($T,$C) REPLACE($T,$C,$C,$T) SUBSTITUTE($T,\"a\",$T) "
                                    + "SUBSTITUTE($T,\"a\",$T,$C) CONCAT($T,[m]) TEXTJOIN(\"-\",TRUE,[s],$T) TEXTJOIN($T,FALSE,[s],[i]) IF($B,$T,$T) IFERROR($T,$T) SWITCH($C,1,$T,2,$T,$T) FIXED(ABS($N),1) "
                                    + "TEXT(ABS($N),\"#,##0.00\") TEXT($N,\"0.0%;(0.0%)\") TEXT([i],\"000-00\") TEXT(ABS($N),\"0.00E+00\") TEXT($D,\"yyyy-mm-dd\") TEXT($D,\"ddd/d/mmm/yy\") TEXT($D+0.3,\"mmmm/hh:mm\")"),
            'B',
                    split(
                            "($N<$N) ($N>=$N) ($N=$N) ($N<>$N) ($T=$T) ($T<>$T) ($D<$D) ($D=$D) ([i]=\"\") ([s]=\"\") AND($B,$B) OR($B,$B) XOR($B,$B) NOT($B) EXACT($T,$T) "
                                    + "ISBLANK([i]) ISBLANK([s]) ISNUMBER($N) ISERROR($N) ISEVEN($C) ISNUMBER(SEARCH(\"b*a\",$T))"),
            'D',
                    split(
                            "($D+$C) ($D-[i]) EDATE($D,[i]) EOMONTH($D,$C) DATE(2026,[i],$C) DATE(YEAR($D),MONTH($D)+$C,0) WORKDAY($D,[i]) WORKDAY($D,[i],{45658,46023,46024}) MAX([d],$D) IF($B,$D,$D)"));

    private static final Map<Character, List<String>> LEAVES = Map.of(
            'N', split("([i]+0) ([m]+0) ([x]+0) ([m]*1) 2 0.5 100 1.19"),
            'C', split("0 1 1 2 2 3 MOD([i],4)"),
            'T', split("([s]&\"\") [t] [t] \"a\" \"Ab\" \"\""),
            'B', split("([i]>0) ([m]<=[x]) ([t]=\"AB\")"),
            'D', split("[d] [e] DATE(2026,1,31)"));

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$([NCTBD])");

    private final Random random;

    RandomFormulas(long seed) {
        this.random = new Random(seed);
    }

    private static List<String> split(String templates) {
        return List.of(templates.split(" "));
    }

    private <T> T pick(List<T> all) {
        return all.get(random.nextInt(all.size()));
    }

    /** Without its =. */
    String formula() {
        return of(pick(List.of('N', 'N', 'N', 'T', 'T', 'B', 'D')), 1 + random.nextInt(3));
    }

    private String of(char kind, int depth) {
        String template = depth == 0 || kind == 'C' ? pick(LEAVES.get(kind)) : pick(TEMPLATES.get(kind));
        return PLACEHOLDER
                .matcher(template)
                .replaceAll(part -> Matcher.quoteReplacement(of(part.group(1).charAt(0), random.nextInt(depth))));
    }

    /** Each cell as text, with "" for a blank one. */
    List<List<String>> rows(int count) {
        List<String> texts = List.of("ab", "AB", " banana  Bread ", "o'neil-MÜLLER", "a", "2nd Ave", "x*y?", "Éa");
        return Stream.generate(() -> List.of(
                        orBlank(String.valueOf(random.nextInt(61) - 20)),
                        orBlank(BigDecimal.valueOf(5L * (random.nextInt(400_000) - 100_000), 3)
                                .toPlainString()),
                        orBlank(String.valueOf(
                                pick(List.of(0.1, 2.675, -1.005, 0.0, 1 / 3.0, 1234.5, random.nextGaussian() * 100)))),
                        orBlank(pick(texts)),
                        pick(texts),
                        date(),
                        date()))
                .limit(count)
                .toList();
    }

    private String orBlank(String cell) {
        return random.nextInt(6) == 0 ? "" : cell;
    }

    /** The ends of months are where dates go wrong. */
    private String date() {
        LocalDate day = LocalDate.of(2023, 1, 1).plusDays(random.nextInt(1500));
        return (random.nextBoolean() ? day : day.withDayOfMonth(1).plusDays(random.nextInt(4) - 3L)).toString();
    }
}
