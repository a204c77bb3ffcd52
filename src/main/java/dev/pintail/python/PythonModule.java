package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Span;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A file of Python code, parsed, with the name that messages give it. */
public final class PythonModule {
    private final String name;
    private final String source;
    private final List<Statement> statements;

    public PythonModule(String name, String source) {
        this.name = name;
        this.source = source;
        this.statements = DiagnosticException.placing(this::withLine, () -> PythonParser.parseModule(source));
    }

    private Diagnostic withLine(Diagnostic error) {
        Span span = error.span();
        return span == null
                ? error
                : Diagnostic.invalid(error.message().replaceFirst("\\.$", "") + place(span) + ".")
                        .at(span);
    }

    public String source() {
        return source;
    }

    List<Statement> statements() {
        return statements;
    }

    /** The functions that it defines at its top level. */
    public List<String> functions() {
        Set<String> names = new LinkedHashSet<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.Define function) {
                names.add(function.name());
            } else if (statement instanceof Statement.Other other
                    && !other.defines().isEmpty()) {
                names.add(other.defines());
            }
        }
        return List.copyOf(names);
    }

    /** Words to follow a message, such as " on line 7 of the code". */
    String place(Span span) {
        String before = span.text().substring(0, span.start());
        return " on line " + (before.chars().filter(c -> c == '\n').count() + 1) + " of " + name;
    }
}
