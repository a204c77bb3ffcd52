package dev.pintail.workspace.condition;

import dev.pintail.diagnostic.Wording;
import dev.pintail.formula.FormulaText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One line of a condition, such as "Cost is greater than 100".
 *
 * @param blanks whether a blank cell passes
 */
public record Comparison(String column, ValueKind kind, Operator operator, List<Operand> operands, boolean blanks) {

    /** Stands for a value that cannot be read, so that the step fails and does not test something else. */
    private static final String UNREADABLE = "#VALUE!";

    /** A value as it was typed, or the name of another column. */
    public record Operand(String text, boolean isColumn) {
        public static Operand value(String text) {
            return new Operand(text, false);
        }

        /** As a picker shows it. */
        public String shown() {
            return isColumn ? "[" + text + "]" : text;
        }
    }

    public boolean isComplete() {
        return !column.isEmpty() && operands.size() >= operator.leastValues();
    }

    public boolean isReadable() {
        return operands.stream()
                .allMatch(operand ->
                        operand.isColumn || kind.literal(operand.text).isPresent());
    }

    /** What the user must still do about it. */
    public Optional<String> advice() {
        if (!isReadable()) {
            String wanted = kind == ValueKind.NUMBER ? "a number such as 1234.5." : "a date such as 2026-03-31.";
            return Optional.of("Compare " + Wording.quote(column) + " with " + wanted);
        }
        return column.isEmpty() || isComplete()
                ? Optional.empty()
                : Optional.of("The condition on " + Wording.quote(column) + " does not count until it has a value.");
    }

    /** Without the leading =. Where Excel would let a blank pass or fail wrongly, it tests for blanks itself.
     *
     * @param undecided whether the step itself keeps a blank from passing a test of order
     */
    String formula(boolean undecided) {
        if (!isReadable() || blanks == (blankPassesUnguarded() && !(undecided && operator.orders()))) {
            return unguarded();
        }
        List<String> tests = Stream.concat(
                        Stream.of(column),
                        operands.stream().filter(Operand::isColumn).map(Operand::text))
                .map(name -> "ISBLANK(" + FormulaText.column(name) + ")")
                .map(test -> blanks ? test : "NOT(" + test + ")")
                .collect(Collectors.toCollection(ArrayList::new));
        tests.add(unguarded());
        return joined(blanks ? "OR" : "AND", tests);
    }

    private String unguarded() {
        String cell = cell(column);
        List<String> values = operands.stream()
                .map(operand -> operand.isColumn
                        ? cell(operand.text)
                        : kind.literal(operand.text).orElse(UNREADABLE))
                .toList();
        return switch (operator) {
            case ONE_OF ->
                joined("OR", values.stream().map(value -> cell + "=" + value).toList());
            case NONE_OF ->
                joined("AND", values.stream().map(value -> cell + "<>" + value).toList());
            case BETWEEN -> joined("AND", List.of(cell + ">=" + values.get(0), cell + "<=" + values.get(1)));
            case CONTAINS -> search(cell);
            case LACKS -> "NOT(" + search(cell) + ")";
            case BEGINS -> "LEFT(" + cell + "," + length(values.get(0)) + ")=" + values.get(0);
            case ENDS -> "RIGHT(" + cell + "," + length(values.get(0)) + ")=" + values.get(0);
            case EXACTLY -> "EXACT(" + cell + "," + values.get(0) + ")";
            case TRUE, FALSE -> cell + "=" + operator.name();
            case BLANK -> "ISBLANK(" + FormulaText.column(column) + ")";
            case NOT_BLANK -> "NOT(ISBLANK(" + FormulaText.column(column) + "))";
            default -> cell + operator.sign() + values.get(0);
        };
    }

    private String cell(String name) {
        return kind == ValueKind.TIME ? "INT(" + FormulaText.column(name) + ")" : FormulaText.column(name);
    }

    private String search(String cell) {
        String withoutWildcards = operands.get(0).text.replaceAll("[*?~]", "~$0");
        return "ISNUMBER(SEARCH(" + FormulaText.text(withoutWildcards) + "," + cell + "))";
    }

    /** An emoji may count as one character or two, so the formula measures such a text itself. */
    private String length(String literal) {
        String text = operands.get(0).text;
        return text.length() == text.codePointCount(0, text.length())
                ? Integer.toString(text.length())
                : "LEN(" + literal + ")";
    }

    private boolean blankPassesUnguarded() {
        if (operands.stream().anyMatch(Operand::isColumn)) {
            return true;
        }
        List<Integer> signs = operands.stream()
                .map(operand -> kind.compareBlankWith(operand.text))
                .toList();
        return switch (operator) {
            case IS, ONE_OF -> signs.contains(0);
            case IS_NOT, NONE_OF -> !signs.contains(0);
            case GREATER -> signs.get(0) > 0;
            case AT_LEAST -> signs.get(0) >= 0;
            case LESS -> signs.get(0) < 0;
            case AT_MOST -> signs.get(0) <= 0;
            case BETWEEN -> signs.get(0) >= 0 && signs.get(1) <= 0;
            case LACKS, FALSE, BLANK -> true;
            default -> false;
        };
    }

    static String joined(String function, List<String> tests) {
        return tests.size() == 1 ? tests.get(0) : function + "(" + String.join(",", tests) + ")";
    }

    /** In few words, for a caption. */
    String describe() {
        String test = operator.orders() && operator.takesColumn() && kind == ValueKind.NUMBER
                ? operator.sign().replace(">=", "≥").replace("<=", "≤")
                : operator.label(kind);
        String values = operands.stream()
                .map(Operand::text)
                .collect(Collectors.joining(operator == Operator.BETWEEN ? " and " : ", "));
        String text = (column + " " + test + " " + values).strip();
        if (blanks == operator.passesBlanks()) {
            return text;
        }
        return text + (blanks ? " or blank" : " nor blank");
    }
}
