package dev.pintail.step.expression;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.project.Json;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.SourceCode;
import java.util.List;
import java.util.function.Supplier;

/** A pattern applied through Python's own {@code re}, so that it means exactly what it does in an expression. */
public record PythonPattern(String pattern, boolean ignoreCase, Option<?> option) {
    /** The name under which the table must show the text. */
    public static final String SUBJECT = "text";

    public SourceCode fullMatch() {
        return new SourceCode(call("fullmatch"), option.name());
    }

    public SourceCode search() {
        return new SourceCode(call("search"), option.name());
    }

    public SourceCode group(int number) {
        return new SourceCode(call("search") + ".group(" + number + ")", option.name());
    }

    /** One of at most so many parts, counted from 0, or None. The pattern's groups are no parts. */
    public SourceCode part(int index, int count) {
        String parts = "re.split(" + literal() + ", {" + SUBJECT + "}, maxsplit=" + (count - 1) + ")[::re.compile("
                + literal() + ").groups + 1]";
        return new SourceCode(
                count == 1 ? "{" + SUBJECT + "}" : "(" + parts + " + [None] * " + count + ")[" + index + "]",
                option.name());
    }

    /** The text with every match replaced. */
    public SourceCode substitution(String replacement) {
        String flags = ignoreCase ? ", flags=re.I)" : ")";
        return new SourceCode(
                "re.sub(" + literal() + ", " + literal(replacement) + ", {" + SUBJECT + "}" + flags, option.name());
    }

    private String call(String function) {
        return "re." + function + "(" + literal() + ", {" + SUBJECT + "}" + (ignoreCase ? ", re.I)" : ")");
    }

    private String literal() {
        return literal(pattern);
    }

    /** A JSON string is a Python string too. The dollar is escaped so that no parameter is seen in it. */
    private static String literal(String text) {
        return Json.oneLine(text).replace("$", "\\x24");
    }

    /** Does work whose errors must not point into the generated Python. */
    public <T> T about(Supplier<T> work) {
        return DiagnosticException.placing(
                found -> Diagnostic.of(
                                found.severity(), "In the pattern " + Wording.quote(pattern) + ": " + found.message())
                        .withHint(found.hint())
                        .inOption(option.name()),
                work);
    }

    /** The table showing only the field, as text. */
    public static Table subject(Table table, Field field) {
        Block block = new Block();
        Column text = block.define(field.name(), Exprs.asText(field.column()));
        return table.compute(block).withFields(List.of(new Field(SUBJECT, text)));
    }
}
