package dev.pintail.format.layout;

import dev.pintail.connector.file.FileContent;
import dev.pintail.format.RawRecord;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words by which total rows and footers are known. */
public final class TotalLabels {
    public static final List<String> WORDS =
            List.of(("total|totals|grand total|grand totals|grand-total|grandtotal|overall total|overall totals"
                            + "|report total|report totals|subtotal|subtotals|sub total|sub totals|sub-total|sub-totals|sum|summe|gesamtsumme"
                            + "|carried forward|brought forward|zwischensumme|endsumme|gesamt|gesamtergebnis|gesamtbetrag|insgesamt|total général|total general|total geral"
                            + "|totale|totale complessivo|totaal|eindtotaal|totalt|summa|suma|celkem|razem|łącznie|toplam|yhteensä|i alt"
                            + "|zusammen|összesen|ukupno|σύνολο|итого|всего|合計|合计|总计|総計|小計|小计|합계")
                    .split("\\|", -1));

    private static final String WORD = String.join("|", WORDS);
    private static final char FIRST_GREEK = '\u0370';
    private static final int PEEK_BYTES = 1 << 10;
    private static final String RESULT = "ergebnis";
    private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL;
    private static final Pattern BALANCE = Pattern.compile(
            "(?:(?:opening|closing|beginning|ending|starting|previous|new|available|alter|neuer|ancien|nouveau) )?"
                    + "(?:balance|kontostand|solde|(?:anfangs|end|eind|begin|schluss)?saldo)"
                    + "(?::| (?:at|as|on|of|b/f|c/f|brought|carried|au|am|vom|per|al|em|inicial|final|anterior|iniziale|finale)\\b.*)?",
            FLAGS);

    /** Compiled only once a row may have such a label, which most files never do. */
    private static final class Patterns {
        static final Pattern PLAIN =
                Pattern.compile("(?:" + WORD + ")(?:\\W{0,2}| \\(.+| (?:for|of|[-–]) all\\b.*)", FLAGS);
        static final Pattern LEADING = Pattern.compile("(?:" + WORD + "),? (.+)", FLAGS);
        static final Pattern SUMMARY = Pattern.compile("summary|overall|ensemble|(?:all|alle)(?: \\p{L}+){0,2}", FLAGS);
        static final Pattern QUALIFIED = Pattern.compile(
                "(?:" + WORD + ")\\h?[:：].+|grand total:?|gesamtergebnis|total of \\d+ results?", FLAGS);
        static final Pattern PARTIAL =
                Pattern.compile("(?:" + WORD + "),? .+|.+ (?:" + WORD + "|" + RESULT + "):?", FLAGS);
        static final Pattern REMARK = Pattern.compile(
                "(?:sources?|notes?|notas?|quelle|fonte|fuente|bron|källa|źródło|источник|stand|hinweis|anmerkung|lecture|champ|disclaimer|(?:total )?(?:rows|records)|(?:row|record) count) ?:.*"
                        + "|(?:report |data )?(?:generated|exported|downloaded|created|printed|erstellt|last updated)(?::| on | at | by | am | from | with | \\d).*"
                        + "|[©*].{8,}|(?:\\(c\\)|copyright|confidential) .*|\\W*end of .*|showing (?:top|first|\\d).*|\\(?\\d+ (?:rows?|records?|row\\(s\\))\\b.*",
                FLAGS);

        private Patterns() {}
    }

    /** Every label contains one of these stems, so most rows need no pattern match. */
    private static final List<String> STEMS = List.of(("tota|sum|gesamt|ergebnis|forward|zusammen|ukupno|σύνολο"
                    + "|celkem|razem|cznie|toplam|yhteens|i alt|sszesen|итого|всего|合|计|計|합계")
            .split("\\|", -1));

    private static final long[] STEM_LETTERS =
            STEMS.stream().mapToLong(TotalLabels::letters).toArray();

    private static final String ENGLISH = "(?:(?:grand|overall|report|sub)[ -]?)?totals?";

    /** A cell that is a total's label and nothing else, for engines whose patterns have less syntax than Java's. */
    public static String pattern() {
        Predicate<String> isEnglish = Pattern.compile(ENGLISH).asMatchPredicate();
        return WORDS.stream()
                .filter(isEnglish.negate())
                .collect(Collectors.joining(
                        "|", "(?is) *(?:" + ENGLISH + "|", ")(?:[ :.]{0,2}|(?: ?[:：]| [-–(]| (?:for|of) all ).+)"));
    }

    /** Finds such a label among other words, or one such as "All regions", in text with a space at each end. */
    public static String loosePattern() {
        return WORDS.stream()
                .filter(word -> !word.matches("(?:grand|sub)?totals?|.*\\btotal[es]?\\b.+|.+\\btotals?"))
                .collect(Collectors.joining("|", "(?i)^ alle? |\\PL(?:(?:grand|sub)?totals?|", ")\\PL"));
    }

    public enum Total {
        NONE,
        /** Such as "Total Energies" or "North total", which only the numbers can settle. */
        PARTIAL,
        /** The bare word, such as "Total", which could also be a company's name. */
        PLAIN,
        /** Such as "Total: Account". */
        QUALIFIED
    }

    private TotalLabels() {}

    /** The words in which a label such as "North total" may end. */
    public static Stream<String> endings() {
        return Stream.concat(WORDS.stream(), Stream.of(RESULT));
    }

    static Total total(String label) {

        long letters = letters(label);
        for (int i = 0; i < STEM_LETTERS.length; i++) {
            if ((STEM_LETTERS[i] & ~letters) == 0
                    && label.toLowerCase(Locale.ROOT).contains(STEMS.get(i))) {
                if (Patterns.QUALIFIED.matcher(label).matches()) {
                    return Total.QUALIFIED;
                } else if (Patterns.PLAIN.matcher(label).matches()) {
                    return Total.PLAIN;
                }
                return Patterns.PARTIAL.matcher(label).matches() ? Total.PARTIAL : Total.NONE;
            }
        }
        return Total.NONE;
    }

    /** A bit for each of the letters A to Z that it has, in either case, and one for all other scripts. */
    private static long letters(String text) {
        long bits = 0;
        for (int i = 0; i < text.length(); i++) {
            int lower = text.charAt(i) | ' ';
            if (lower >= 'a' && lower <= 'z') {
                bits |= 1L << (lower - 'a');
            } else if (lower >= FIRST_GREEK) {
                bits |= Long.MIN_VALUE;
            }
        }
        return bits;
    }

    /** How the row's first filled cell labels it, or the next if the first is a date or a group's name. */
    public static Total total(RawRecord row) {
        Total first = total(row.label());
        Total second = total(row.text(row.lead() + 1).strip());
        if (second == Total.QUALIFIED) {
            return second;
        }
        return first == Total.NONE && second == Total.PLAIN ? Total.PARTIAL : first;
    }

    /** Whether the row is a bank statement's opening or closing balance. */
    static boolean isBalance(RawRecord row) {
        return row.texts().stream()
                .anyMatch(text -> BALANCE.matcher(text.strip()).matches());
    }

    /** Whether the label starts as a total's does: "Total assets" or "Total - Brand", but not "Total Energies". */
    static boolean startsAsTotal(String label) {
        Matcher leading = Patterns.LEADING.matcher(label);
        return leading.matches()
                && (!Character.isUpperCase(leading.group(1).charAt(0))
                        || ColumnNameHeuristics.isColumnName(leading.group(1)));
    }

    /** Whether the label is one such as "Summary" or "All campaigns", which marks a total only if the sums match. */
    static boolean isSummary(String label) {
        return Patterns.SUMMARY.matcher(label).matches();
    }

    /** Whether a file's last lines may hold a total. Always true of compressed content, whose end is costly to reach. */
    public static boolean mayEndInTotal(FileContent content) {
        if (content.isPacked()) {
            return true;
        }
        try (InputStream bytes = content.open()) {
            bytes.skipNBytes(Math.max(0, content.size() - PEEK_BYTES));
            String end = new String(bytes.readNBytes(PEEK_BYTES), StandardCharsets.UTF_8).stripTrailing();
            String last = end.substring(end.lastIndexOf('\n') + 1);
            return STEMS.stream().anyMatch(end.toLowerCase(Locale.ROOT)::contains)
                    || end.indexOf(0) >= 0
                    || last.matches("(?s)(\"\")?[,;|\t].*");
        } catch (IOException reportedByTheScan) {
            return false;
        }
    }

    static boolean isRemark(String text) {
        return Patterns.REMARK.matcher(text).matches();
    }
}
