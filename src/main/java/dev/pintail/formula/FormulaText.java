package dev.pintail.formula;

import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Writes names and values into formulas so that they stay names and values, and finds the names in a formula. */
public final class FormulaText {
    private FormulaText() {}

    public static String column(String name) {
        return "[" + escaped(name) + "]";
    }

    private static String escaped(String name) {
        return name.replaceAll("[\\[\\]']|^[@#]", "'$0");
    }

    /** In quotes. Text that holds ${ is written in two parts, so that it is not taken for a parameter. */
    public static String text(String value) {
        String quoted = "\"" + value.replace("\"", "\"\"") + "\"";
        return value.contains("${") ? "(" + quoted.replace("${", "$\"&\"{") + ")" : quoted;
    }

    public static String date(LocalDate day) {
        return "DATE(" + day.getYear() + "," + day.getMonthValue() + "," + day.getDayOfMonth() + ")";
    }

    /** The columns that a formula names, in the order in which it does. */
    public static List<String> columns(String source, Collection<String> columns) {
        return FormulaTokenizer.tokens(source, columns).stream()
                .filter(token -> token.namesColumns()
                        || (token.kind() == FormulaToken.Kind.NAME && columns.contains(token.value())))
                .flatMap(token -> token.values().stream())
                .distinct()
                .toList();
    }

    /** The formula with a column's new name wherever it has the old one. */
    public static String renamed(String source, String old, String wanted) {
        List<FormulaToken> tokens = FormulaTokenizer.tokens(source, List.of(old));
        boolean hasVariables = tokens.stream()
                .anyMatch(token -> token.kind() == FormulaToken.Kind.FUNCTION
                        && token.value().equalsIgnoreCase("LET"));
        StringBuilder changed = new StringBuilder(source);
        for (int i = tokens.size() - 1; i >= 0; i--) {
            FormulaToken token = tokens.get(i);
            boolean bare = token.kind() == FormulaToken.Kind.NAME && !hasVariables;
            if ((bare || token.namesColumns()) && token.values().contains(old)) {
                String names = token.values().stream()
                        .map(name -> column(name.equals(old) ? wanted : name))
                        .collect(Collectors.joining(":"));
                changed.replace(
                        token.start(),
                        token.end(),
                        bare || token.kind() == FormulaToken.Kind.COLUMN ? names : "[@" + names + "]");
            }
        }
        return changed.toString();
    }
}
