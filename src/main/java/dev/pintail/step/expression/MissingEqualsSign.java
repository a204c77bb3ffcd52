package dev.pintail.step.expression;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Span;
import dev.pintail.formula.FormulaParser;
import dev.pintail.formula.FormulaToken;
import dev.pintail.formula.FormulaTokenizer;
import dev.pintail.formula.function.FormulaFunctions;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Expr;
import dev.pintail.python.BareNames;
import dev.pintail.step.option.SourceCode;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Recognises an Excel formula that has been typed without its =, and offers to add that. */
public final class MissingEqualsSign {
    private MissingEqualsSign() {}

    /** Compiles the source as Python, unless it is plainly a formula. */
    public static Expr check(SourceCode code, Schema schema, Supplier<Expr> python) {
        // To Python, [Cost]*2 is a list with the cost in it twice.
        if (code.source().contains("[")
                && tokens(code, schema).stream()
                        .anyMatch(token -> token.kind() == FormulaToken.Kind.COLUMN && schema.has(token.value()))) {
            throw offer(code, "Without it, Python would take the square brackets for a list.");
        }
        try {
            return python.get();
        } catch (DiagnosticException refused) {
            if (tokens(code, schema).stream().anyMatch(MissingEqualsSign::isOnlyExcels)) {
                throw offer(code, "Without it, the text is read as Python.");
            }
            throw refused;
        }
    }

    /** Empty unless the source parses as a formula. */
    private static List<FormulaToken> tokens(SourceCode code, Schema schema) {
        try {
            FormulaParser.parse("=" + code.source(), schema.names());
            return FormulaTokenizer.tokens(code.source(), schema.names());
        } catch (DiagnosticException noFormula) {
            return List.of();
        }
    }

    private static boolean isOnlyExcels(FormulaToken token) {
        String word = token.value();
        return switch (token.kind()) {
            case FUNCTION ->
                word.matches("[A-Z][A-Z0-9.]+")
                        || (FormulaFunctions.find(word.toUpperCase(Locale.ROOT)).isPresent()
                                && !BareNames.isPythons(word));
            case COLUMN -> !word.matches("(?s)[-0-9'\"{].*|");
            case CELL -> token.end() - token.start() > word.length() + "{}".length();
            case CELL_RANGE -> true;
            case NAME -> word.equals("TRUE") || word.equals("FALSE");
            default -> token.isSign("=", "<>", "&");
        };
    }

    private static DiagnosticException offer(SourceCode code, String hint) {
        String source = code.source();
        return Diagnostic.invalid("An Excel formula must start with =.")
                .withHint(hint)
                .at(new Span(source, 0, source.length()))
                .withFix(
                        new Fix("Add the =", code.option(), new Fix.NewExpression(source, "=" + source.stripLeading())))
                .error();
    }
}
