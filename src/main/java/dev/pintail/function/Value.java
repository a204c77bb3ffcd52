package dev.pintail.function;

import dev.pintail.function.regex.Regex;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A Python value while an expression is compiled. Only the last one must fit in a column. */
public sealed interface Value
        permits Value.Scalar,
                Value.Wrapped,
                Value.Compiled,
                Value.Items,
                Value.Entries,
                SparseDict,
                QueryString,
                Value.Match,
                Value.Module,
                Value.Union {
    Value NONE = new Scalar(Exprs.NONE);

    /** The name of its Python type. */
    String typeName();

    static Value of(@Nullable Object exprOrConstant) {
        return new Scalar(Exprs.expr(exprOrConstant));
    }

    /** A value of one column type, or None. */
    record Scalar(Expr expr) implements Value {
        public Type type() {
            return expr.type();
        }

        @Override
        public String typeName() {
            return switch (type().kind()) {
                case NONE -> "NoneType";
                case BOOLEAN -> "bool";
                case INTEGER -> "int";
                case DECIMAL, FLOAT -> "float";
                case TEXT -> "str";
                case DATE -> "date";
                case TIMESTAMP -> "datetime";
                case LIST -> "list";
                case JSON -> "nested value";
            };
        }
    }

    /** A value of a type that no column has, held as one that it has: a timedelta as a number, a dict as JSON. */
    record Wrapped(String typeName, Expr expr) implements Value {}

    /** A pattern from {@code re.compile}. */
    record Compiled(Regex regex) implements Value {
        @Override
        public String typeName() {
            return "Pattern";
        }
    }

    /** A list, tuple or set whose items are known one by one. */
    record Items(String typeName, List<Value> items) implements Value {}

    /** A dict whose keys are known before the run. */
    record Entries(Map<Expr.Literal, Value> entries) implements Value {
        public static Entries of(Map<String, Value> byName) {
            Map<Expr.Literal, Value> entries = new LinkedHashMap<>();
            byName.forEach((name, value) -> entries.put(new Expr.Literal(name, Type.TEXT), value));
            return new Entries(entries);
        }

        /** A row as a dict from its columns' names. */
        public static Entries ofRow(List<Field> fields, Function<Expr, Value> cell) {
            Map<String, Value> cells = new LinkedHashMap<>();
            fields.forEach(field -> cells.put(field.name(), cell.apply(field.column())));
            return of(cells);
        }

        @Override
        public String typeName() {
            return "dict";
        }
    }

    /** The result of a search: a match where {@code found} is true, else None. */
    record Match(Regex regex, Expr subject, Expr found) implements Value {
        @Override
        public String typeName() {
            return "Match";
        }
    }

    /** A module, or a dotted name within one. */
    record Module(String name) implements Value {
        @Override
        public String typeName() {
            return "module";
        }
    }

    /** A value whose type differs from row to row. Exactly one condition is true for each row. */
    record Union(List<Alternative> alternatives) implements Value {
        @Override
        public String typeName() {
            return alternatives.stream()
                    .map(each -> each.value.typeName())
                    .distinct()
                    .collect(Collectors.joining(" or "));
        }
    }

    record Alternative(Expr condition, Value value) {
        /** Whether a row takes one of them. */
        public static Expr any(List<Alternative> alternatives) {
            return Exprs.or(alternatives.stream().map(Alternative::condition).toList());
        }
    }
}
