package dev.pintail.format.layout;

import dev.pintail.format.RawRecord;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a column's name from a value where both are text: by the words that name columns, and by a value's shape. */
public final class ColumnNameHeuristics {
    private static final Set<String> WORDS =
            Set.of(("id key code name title label type kind category group class status"
                            + " description comment comments note notes value text email mail phone url link address street city"
                            + " town state region country language zip postcode owner manager lead team department role user"
                            + " customer client account company supplier vendor product item sku campaign keyword keywords query"
                            + " channel source medium platform device segment currency date day month year amount cost price"
                            + " revenue spend clicks impressions count quantity number color colour size tag tags"
                            + " datum betrag kosten preis stadt ort land kunde kampagne produkt bezeichnung kategorie nummer"
                            + " sales orders nom ville pays nombre ciudad")
                    .split(" ", -1));

    private static final Set<String> NEVER_SUMMED =
            Set.of(("year yr fy jahr quarter month week weekday day hour age index"
                            + " rank row key phone account pct percentage margin roi cvr price preis prix precio score rating latitude longitude"
                            + " lat lon lng temperature min max minimum maximum median each fx kurs balance cumulative ytd")
                    .split(" ", -1));
    private static final Pattern LAST_WORD = Pattern.compile("(?s).*?(\\p{Lu}?\\p{Ll}+|\\p{Lu}+)\\W*");
    private static final Pattern WORD = Pattern.compile("\\p{Lu}?\\p{Ll}+|\\p{L}+");
    private static final Pattern WORDS_ALONE = Pattern.compile("\\p{L}[\\p{L} _-]*");
    private static final int FEWEST_COMPARED = 2;

    private ColumnNameHeuristics() {}

    /** Whether the text ends in a word that commonly names a column. */
    public static boolean isColumnName(String text) {
        Matcher last = LAST_WORD.matcher(text);
        return text.length() < 40
                && last.matches()
                && WORDS.contains(last.group(1).toLowerCase(Locale.ROOT));
    }

    /** Whether the name is that of a ratio, an id or a period, whose sum means nothing. */
    public static boolean isNeverSummed(String name) {
        List<String> words = words(name);
        if (namesAmount(name)
                && !name.contains("%")
                && !name.contains("/")
                && Collections.disjoint(words, Set.of("per", "avg", "average", "mean", "unit", "running"))) {
            return false;
        }
        return AmountColumns.isRatioName(name)
                || String.join(" ", words).matches("(?:running|cumulative|min|max|median) .*|.*unit cost|price .*")
                || AmountColumns.isKeyName(words)
                || (!words.isEmpty()
                        && NEVER_SUMMED.contains(words.get(words.size() - 1))
                        && !namesPeriodOfAmount(words));
    }

    /** Such as "Net price total", "Rate card spend" or "Total price". */
    public static boolean namesAmount(String name) {
        return String.join(" ", words(name))
                .matches("(?:.* )?(?:total|amount|spend|sales|revenue|units|quantity|qty)|total price");
    }

    /** Such as "Sales last year". */
    private static boolean namesPeriodOfAmount(List<String> words) {
        return words.stream()
                .anyMatch(Set.of("this", "last", "next", "prior", "previous", "current", "full")::contains);
    }

    /** Whether the text is plain words, and every one of the values is an address, a code or a number. */
    public static boolean standsOut(String text, List<String> values) {
        List<String> filled =
                values.stream().filter(value -> !CellShape.isEmpty(value)).toList();
        return WORDS_ALONE.matcher(text.strip()).matches()
                && filled.size() >= FEWEST_COMPARED
                && filled.stream()
                        .allMatch(value -> value.chars().anyMatch(c -> Character.isDigit(c) || c == '@' || c == '/'));
    }

    /** Counts the cells of a row that look like column names for the rows after it. */
    static long namesIn(RawRecord row, RawRecord header, List<RawRecord> following) {
        Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        header.texts().forEach(name -> known.add(name.strip()));
        return IntStream.range(0, row.reach())
                .filter(row::isFilled)
                .filter(column -> known.contains(row.text(column).strip())
                        || isColumnName(row.text(column))
                        || standsOut(row.text(column), texts(following, column)))
                .count();
    }

    private static List<String> texts(List<RawRecord> rows, int column) {
        return rows.stream().map(row -> row.text(column)).toList();
    }

    /** The words of a name such as "Order ID" or "orderId", in lower case. */
    static List<String> words(String name) {
        return WORD.matcher(name)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .toList();
    }
}
