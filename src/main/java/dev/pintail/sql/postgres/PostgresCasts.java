package dev.pintail.sql.postgres;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.StringJoiner;

/** Conversions between types that give what DuckDB's do, and None where PostgreSQL's would raise. */
record PostgresCasts(PostgresLists lists) {
    String cast(String value, Type from, Type to) {
        String plain = value + "::" + PostgresText.type(to);
        if (from.equals(to)) {
            return value;
        } else if (from.is(Type.Kind.NONE) || to.is(Type.Kind.NONE)) {
            return "NULL::" + PostgresText.type(to);
        } else if (to.is(Type.Kind.JSON)) {
            return json(value, from);
        } else if (from.is(Type.Kind.LIST) && to.is(Type.Kind.LIST)) {
            return lists.each(value, item -> cast(item, from.item(), to.item()));
        } else if (from.is(Type.Kind.JSON) && to.equals(Type.listOf(Type.TEXT))) {
            return lists.let(
                    value,
                    json -> "CASE WHEN pg_temp.json_kind(" + json + ") = 'ARRAY' THEN "
                            + lists.each("pg_temp.json_items(" + json + ")", item -> "pg_temp.json_text(" + item + ")")
                            + " END");
        } else if (from.is(Type.Kind.LIST) || to.is(Type.Kind.LIST)) {
            throw PostgresLimitation.CONVERSION.refusal();
        } else if (from.is(Type.Kind.JSON)) {
            return to.is(Type.Kind.TEXT) ? "nullif(" + value + ", 'null')" : ofJson(value, to);
        } else if (to.is(Type.Kind.TEXT)) {
            return text(value, from);
        }
        boolean toTime = to.is(Type.Kind.DATE) || to.is(Type.Kind.TIMESTAMP);
        if (from.is(Type.Kind.TEXT)) {
            return switch (to.kind()) {
                case BOOLEAN -> "pg_temp.text_to_boolean(" + value + ")";
                case FLOAT -> "pg_temp.text_to_float(" + value + ")";
                case DATE -> "pg_temp.text_to_timestamp(" + value + ")::date";
                case TIMESTAMP -> "pg_temp.text_to_timestamp(" + value + ")";
                default -> rounded("pg_temp.text_to_number(" + value + ")", to);
            };
        } else if (from.is(Type.Kind.DATE) || from.is(Type.Kind.TIMESTAMP) || toTime) {
            return toTime && from.common(to).isPresent() ? plain : "NULL::" + PostgresText.type(to);
        } else if (from.is(Type.Kind.BOOLEAN)) {
            return value + "::integer::" + PostgresText.type(to);
        } else if (to.is(Type.Kind.BOOLEAN)) {
            return "(" + value + " <> 0)";
        } else if (from.is(Type.Kind.FLOAT)) {
            return to.is(Type.Kind.INTEGER)
                    ? "pg_temp.float_to_bigint(" + value + ")"
                    : bounded("pg_temp.float_to_decimal(" + value + ", " + to.scale() + ")", to);
        }
        boolean fits = to.is(Type.Kind.DECIMAL) && from.scale() <= to.scale() && from.wholeDigits() <= to.wholeDigits();
        if (fits && from.is(Type.Kind.DECIMAL)) {
            return value;
        }
        return fits || to.is(Type.Kind.FLOAT) ? plain : rounded(value + "::numeric", to);
    }

    private String ofJson(String value, Type to) {
        return lists.let(value, json -> {
            String content = cast("pg_temp.json_text(" + json + ")", Type.TEXT, to);
            if (!to.isNumber()) {
                return content;
            }
            // A fraction is read as a float first, so its half goes to the even integer.
            String fraction = to.is(Type.Kind.INTEGER)
                    ? " WHEN 'DOUBLE' THEN pg_temp.float_to_bigint(pg_temp.text_to_float(" + json + "))"
                    : "";
            return "CASE pg_temp.json_kind(" + json + ") WHEN 'BOOLEAN' THEN "
                    + cast("(" + json + " LIKE '%true%')", Type.BOOLEAN, to) + fraction + " ELSE " + content + " END";
        });
    }

    private static String rounded(String number, Type to) {
        return to.is(Type.Kind.INTEGER)
                ? "pg_temp.try_bigint(round(" + number + "))"
                : bounded("round(" + number + ", " + to.scale() + ")", to);
    }

    /** None where a decimal of this type has no room for it. */
    static String bounded(String number, Type decimal) {
        return "pg_temp.try_decimal(" + number + ", 1e" + decimal.wholeDigits() + ")";
    }

    /** None of these depends on DateStyle. */
    private static String text(String value, Type type) {
        return switch (type.kind()) {
            case FLOAT -> "pg_temp.float_to_text(" + value + ")";
            case DECIMAL -> "round(" + value + ", " + type.scale() + ")::text";
            case DATE -> "to_char(" + value + "::timestamp, 'YYYY-MM-DD')";
            case TIMESTAMP -> "pg_temp.timestamp_to_text(" + value + ")";
            default -> value + "::text";
        };
    }

    /** Any value as JSON text. */
    String json(String value, Type type) {
        return switch (type.kind()) {
            case NONE -> value;
            case JSON -> "pg_temp.json_compact(" + value + ")";
            case BOOLEAN, INTEGER, DECIMAL -> text(value, type);
            case FLOAT -> "pg_temp.float_to_json(" + value + ")";
            case TEXT, DATE, TIMESTAMP -> "to_json(" + text(value, type) + ")::text";
            case LIST ->
                "('[' || array_to_string(" + lists.each(value, item -> json(item, type.item()))
                        + ", ',', 'null') || ']')";
        };
    }

    /** A JSON array of the operands, or an object of keys and values in turn. */
    String container(Expr.Call call) {
        boolean object = call.op() == Op.JSON_OBJECT;
        StringJoiner parts =
                new StringJoiner(" || ", object ? "('{' || " : "('[' || ", object ? " || '}')" : " || ']')");
        parts.setEmptyValue(object ? "'{}'" : "'[]'");
        for (int i = 0; i < call.children().size(); i++) {
            Expr operand = call.children().get(i);
            if (i > 0) {
                parts.add(object && i % 2 == 1 ? "':'" : "','");
            }
            parts.add("coalesce(" + json(lists.exprs().print(operand), operand.type()) + ", 'null')");
        }
        return parts.toString();
    }
}
