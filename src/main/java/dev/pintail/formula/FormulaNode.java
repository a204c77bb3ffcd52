package dev.pintail.formula;

import dev.pintail.diagnostic.Span;
import java.util.List;

/** A part of a formula's syntax tree. */
public sealed interface FormulaNode {
    Span span();

    /** @param value a BigDecimal, a String or a Boolean */
    record Constant(Object value, Span span) implements FormulaNode {}

    /** @param code such as #N/A */
    record ErrorValue(String code, Span span) implements FormulaNode {}

    /** @param thisRow whether it is written in a way that cannot mean the whole column, as [@Cost] is */
    record Cell(String column, boolean thisRow, Span span) implements FormulaNode {}

    /** The row's cells from one column to another, as in [@[Jan]:[Dec]]. */
    record CellRange(String first, String last, Span span) implements FormulaNode {}

    /** A variable of LET, or a column without its brackets. */
    record Name(String name, Span span) implements FormulaNode {}

    /** @param name in capitals */
    record Call(String name, List<FormulaNode> arguments, Span span) implements FormulaNode {}

    /** @param operator - or + before the operand, or % after it */
    record Unary(String operator, FormulaNode operand, Span span) implements FormulaNode {}

    record Binary(String operator, FormulaNode left, FormulaNode right, Span span) implements FormulaNode {}

    /** A list or a table in braces. Its rows are of one length. */
    record Array(List<List<FormulaNode>> rows, Span span) implements FormulaNode {
        public List<FormulaNode> items() {
            return rows.stream().flatMap(List::stream).toList();
        }
    }

    /** An argument that is left empty. */
    record Omitted(Span span) implements FormulaNode {}
}
