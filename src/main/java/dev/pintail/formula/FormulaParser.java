package dev.pintail.formula;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Span;
import dev.pintail.diagnostic.Wording;
import dev.pintail.formula.FormulaToken.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses a formula with Excel's precedence, in which -2^2 is 4 and 2^3^2 is 64. */
public final class FormulaParser {
    /** From the loosest to the tightest. All group from the left. */
    private static final List<Set<String>> OPERATORS = List.of(
            Set.of("=", "<>", "<", "<=", ">", ">="), Set.of("&"), Set.of("+", "-"), Set.of("*", "/"), Set.of("^"));

    /** Excel's own limit. */
    private static final int LONGEST = 8192;

    private static final int DEEPEST = 100;
    private static final Map<String, String> HINTS = Map.ofEntries(
            Map.entry("==", "Write = to compare."),
            Map.entry("!=", "Write <> for 'not equal'."),
            Map.entry(">", "Write >= for 'at least'."),
            Map.entry("<", "Write <= for 'at most'."),
            Map.entry("×", "Write * to multiply."),
            Map.entry("÷", "Write / to divide."),
            Map.entry("**", "Write ^ for a power."),
            Map.entry("&&", "Write AND(first, second)."),
            Map.entry("and", "Write AND(first, second)."),
            Map.entry("||", "Write OR(first, second)."),
            Map.entry("or", "Write OR(first, second)."),
            Map.entry("'", "Put text in double quotes."),
            Map.entry(",", "Write a number with a point, as in 1.5."),
            Map.entry(
                    ":",
                    "A formula sees only its own row. Write [@[First]:[Last]] for the cells from one column to another."),
            Map.entry("!", "A formula sees only its own row. Join the other table first."),
            Map.entry(")", "There is no ( for it."));

    private final String source;
    private final List<FormulaToken> tokens;
    private int next;
    private int depth;

    private FormulaParser(String source, Collection<String> columns) {
        this.source = source;
        this.tokens = FormulaTokenizer.tokens(source, columns);
    }

    /** Whether an expression's text is a formula, and not Python. */
    public static boolean isFormula(String source) {
        return source.stripLeading().startsWith("=");
    }

    /**
     * @param source starts with =
     * @param columns names that are read as they stand, whatever characters they hold
     */
    public static FormulaNode parse(String source, Collection<String> columns) {
        if (source.length() > LONGEST) {
            throw Diagnostic.invalid("The formula has more than 8,192 characters, which is also Excel's limit.")
                    .withHint("Split it over several steps, or put a long list of values into a map step.")
                    .error();
        }
        FormulaParser parser = new FormulaParser(source, columns);
        parser.expect("=");
        FormulaNode root = parser.expression();
        if (parser.peek().kind() != Kind.END) {
            throw parser.unexpected();
        }
        return root;
    }

    private FormulaNode expression() {
        if (++depth > DEEPEST) {
            throw error("The formula is nested more than " + DEEPEST + " levels deep.", "Use IFS or SWITCH.", peek());
        }
        FormulaNode node = binary(0);
        depth--;
        return node;
    }

    private FormulaNode binary(int level) {
        if (level == OPERATORS.size()) {
            return percent();
        }
        int start = peek().start();
        FormulaNode left = binary(level + 1);
        while (peek().kind() == Kind.SIGN && OPERATORS.get(level).contains(peek().value())) {
            if (level == 0
                    && peek().isSign("<", "<=", ">", ">=")
                    && left.span().start() == start
                    && left instanceof FormulaNode.Binary first
                    && OPERATORS.get(0).contains(first.operator())) {
                throw error(
                        "This compares TRUE or FALSE with a value.",
                        "For a range, write AND(0<[Qty],[Qty]<10).",
                        peek());
            }
            String operator = tokens.get(next++).value();
            FormulaNode right = binary(level + 1);
            left = new FormulaNode.Binary(operator, left, right, from(start));
        }
        return left;
    }

    private FormulaNode percent() {
        int start = peek().start();
        FormulaNode node = signed();
        while (accept("%")) {
            node = new FormulaNode.Unary("%", node, from(start));
        }
        return node;
    }

    private FormulaNode signed() {
        FormulaToken sign = peek();
        if (!accept("-") && !accept("+")) {
            return operand();
        }
        FormulaNode operand = signed();
        if (operand instanceof FormulaNode.Constant constant && constant.value() instanceof BigDecimal number) {
            return new FormulaNode.Constant(sign.isSign("-") ? number.negate() : number, from(sign.start()));
        }
        return new FormulaNode.Unary(sign.value(), operand, from(sign.start()));
    }

    private FormulaNode operand() {
        FormulaToken token = peek();
        if (accept("(")) {
            FormulaNode inner = expression();
            close(token, ")");
            return inner;
        } else if (accept("{")) {
            return array(token);
        } else if (token.kind() == Kind.SIGN || token.kind() == Kind.END) {
            throw unexpected();
        }
        next++;
        Span span = from(token.start());
        return switch (token.kind()) {
            case NUMBER -> new FormulaNode.Constant(new BigDecimal(token.value()), span);
            case TEXT -> new FormulaNode.Constant(token.value(), span);
            case ERROR_VALUE -> new FormulaNode.ErrorValue(token.value(), span);
            case COLUMN, CELL -> cell(token);
            case CELL_RANGE ->
                new FormulaNode.CellRange(token.value(), token.values().get(1), span);
            case FUNCTION -> call(token);
            case UNCLOSED_TEXT ->
                throw error("This text has no closing quote.", "Write a quote within text twice.", token);
            case UNCLOSED_COLUMN -> throw error("This column's name has no closing bracket.", null, token);
            default -> name(token);
        };
    }

    private FormulaNode cell(FormulaToken first) {
        if (peek().isSign(":") && tokens.get(next + 1).namesColumns()) {
            next += 2;
            return new FormulaNode.CellRange(first.value(), tokens.get(next - 1).value(), from(first.start()));
        }
        return new FormulaNode.Cell(first.value(), first.kind() == Kind.CELL, from(first.start()));
    }

    private FormulaNode name(FormulaToken token) {
        String name = token.value();
        if (name.equalsIgnoreCase("TRUE") || name.equalsIgnoreCase("FALSE")) {
            return new FormulaNode.Constant(Boolean.valueOf(name), from(token.start()));
        } else if (peek().namesColumns() && peek().start() == token.end()) {
            throw error(
                    "A formula sees only its own row, and not the table " + Wording.quote(name) + ".",
                    "Join that table first. For this row's cell, write only " + FormulaText.column(peek().value())
                            + ".",
                    token);
        }
        return new FormulaNode.Name(name, from(token.start()));
    }

    private FormulaNode call(FormulaToken name) {
        FormulaToken opening = tokens.get(next++);
        List<FormulaNode> arguments = new ArrayList<>();
        String separator = null;
        while (!arguments.isEmpty() || !peek().isSign(")")) {
            Span gap = new Span(source, peek().start(), peek().start());
            arguments.add(peek().isSign(",", ";", ")") ? new FormulaNode.Omitted(gap) : expression());
            if (!peek().isSign(",", ";")) {
                break;
            }
            if (separator != null && !peek().isSign(separator)) {
                throw error(
                        "These arguments are parted by both commas and semicolons.",
                        "Use one of the two, and write numbers with a point.",
                        peek());
            }
            separator = tokens.get(next++).value();
        }
        close(opening, ")");
        // A workbook's file has these prefixes on newer functions.
        String plain = name.value().toUpperCase(Locale.ROOT).replaceFirst("^_XLFN\\.", "");
        return new FormulaNode.Call(plain, List.copyOf(arguments), from(name.start()));
    }

    private FormulaNode array(FormulaToken opening) {
        List<List<FormulaNode>> rows = new ArrayList<>();
        do {
            List<FormulaNode> row = new ArrayList<>();
            do {
                row.add(expression());
            } while (accept(","));
            rows.add(List.copyOf(row));
        } while (accept(";"));
        close(opening, "}");
        if (rows.stream().anyMatch(row -> row.size() != rows.get(0).size())) {
            throw error(
                    "The rows of this array differ in length.",
                    "Commas part its columns, and semicolons its rows.",
                    opening);
        }
        return new FormulaNode.Array(List.copyOf(rows), from(opening.start()));
    }

    private void close(FormulaToken opening, String closing) {
        if (peek().kind() == Kind.END) {
            throw error("This " + opening.value() + " is never closed.", "Add a " + closing + ".", opening);
        }
        expect(closing);
    }

    private void expect(String sign) {
        if (!accept(sign)) {
            throw unexpected();
        }
    }

    private boolean accept(String sign) {
        boolean there = peek().isSign(sign);
        next += there ? 1 : 0;
        return there;
    }

    private FormulaToken peek() {
        return tokens.get(next);
    }

    private Span from(int start) {
        return new Span(source, start, tokens.get(next - 1).end());
    }

    private DiagnosticException unexpected() {
        FormulaToken token = peek();
        if (token.kind() == Kind.END) {
            return error("The formula ends where a value is expected.", null, tokens.get(Math.max(0, next - 1)));
        }
        String written = source.substring(token.start(), token.end());
        String hint = HINTS.get(written.toLowerCase(Locale.ROOT));
        if (hint == null && token.kind() != Kind.SIGN) {
            hint =
                    "Put an operator or a comma before it. A column's name goes in square brackets, and text in double quotes.";
        }
        return error(Wording.quote(written) + " is not expected here.", hint, token);
    }

    private DiagnosticException error(String message, @Nullable String hint, FormulaToken place) {
        return Diagnostic.invalid(message)
                .withHint(hint)
                .at(new Span(source, place.start(), place.end()))
                .error();
    }
}
