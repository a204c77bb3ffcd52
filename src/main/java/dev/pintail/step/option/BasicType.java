package dev.pintail.step.option;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.project.Json;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A type of option that has no settings of its own. Each is a constant of {@link OptionType}. */
public final class BasicType<T> implements OptionType<T> {
    public enum Kind {
        TEXT,
        NOTE,
        NAME,
        PATTERN,
        CHARACTER,
        FLAG,
        COUNT,
        EXPRESSION,
        TABLE,
        CONSTANT,
        MATCH,
        STEPS
    }

    private final Kind kind;
    private final String description;
    private final BiFunction<Object, ReadContext, T> reader;

    BasicType(Kind kind, String description, BiFunction<Object, ReadContext, T> reader) {
        this.kind = kind;
        this.description = description;
        this.reader = reader;
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public T read(Object stored, ReadContext context) {
        return reader.apply(stored, context);
    }

    @Override
    public String describe() {
        return description;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }

    static DiagnosticException mismatch(OptionType<?> type, @Nullable Object stored) {
        return Diagnostic.invalid("It must be " + type.describe() + ", and is " + Json.oneLine(stored) + ".")
                .error();
    }

    static String text(OptionType<?> type, Object stored) {
        if (stored instanceof String text) {
            return text;
        }
        throw mismatch(type, stored);
    }

    /** An item of a list or a member of an object, where null may only be the constant None. */
    static <T> T entry(OptionType<?> holder, OptionType<T> type, @Nullable Object stored, ReadContext context) {
        if (stored == null && type != CONSTANT && type != MATCH) {
            throw mismatch(holder, null);
        }
        return type.read(stored == null ? Exprs.NONE : stored, context);
    }

    static String readText(Object stored, ReadContext context) {
        return context.parameters().expand(text(TEXT, stored));
    }

    static String readName(Object stored, ReadContext context) {
        if (stored.equals("")) {
            throw mismatch(NAME, stored);
        }
        return text(NAME, stored);
    }

    static Character readCharacter(Object stored, ReadContext context) {
        String text = Set.of("\\t", "tab").contains(stored) ? "\t" : text(CHARACTER, stored);
        if (text.length() != 1 || text.charAt(0) > '~' || "\0\r\n".contains(text)) {
            throw mismatch(CHARACTER, stored);
        }
        return text.charAt(0);
    }

    static Boolean readFlag(Object stored, ReadContext context) {
        if (context.parameters().value(stored) instanceof Boolean flag) {
            return flag;
        }
        throw mismatch(FLAG, stored);
    }

    static Long readCount(Object stored, ReadContext context) {
        String digits = String.valueOf(context.parameters().value(stored));
        if (!digits.matches("\\d{1,18}")) {
            throw mismatch(COUNT, stored);
        }
        return Long.valueOf(digits);
    }

    static SourceCode readExpression(Object stored, ReadContext context) {
        return new SourceCode(text(EXPRESSION, stored), context.option());
    }

    static Table readTable(Object stored, ReadContext context) {
        return context.table(text(TABLE, stored));
    }

    static RowMatch readMatch(Object stored, ReadContext context) {
        if (stored instanceof String source && source.matches("(?s)\\s*lambda\\s+\\w+\\s*:.+")) {
            return new RowMatch(Optional.empty(), Optional.of(EXPRESSION.read(source, context)));
        } else if (!(stored instanceof Map<?, ?> map)) {
            return new RowMatch(Optional.of(CONSTANT.read(stored, context)), Optional.empty());
        } else if (map.size() == 1 && map.get(RowMatch.WHERE) instanceof String source) {
            return new RowMatch(Optional.empty(), Optional.of(EXPRESSION.read(source, context)));
        }
        throw mismatch(MATCH, stored);
    }
}
