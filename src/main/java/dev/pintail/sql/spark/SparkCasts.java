package dev.pintail.sql.spark;

import static dev.pintail.sql.spark.SparkCode.text;
import static dev.pintail.sql.spark.SparkCode.when;

import dev.pintail.plan.expr.Type;

/** Conversions between types that give what DuckDB's do, where Spark's take more, or cut off what DuckDB rounds. */
record SparkCasts(SparkCode code) {
    private static final String FLOAT =
            "(?i)\\A\\s*[+-]?(?:(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:e[+-]?[0-9]+)?|inf|infinity|nan)\\s*\\z";
    private static final String DAY = "\\A\\s*[0-9]{4,}-[0-9]{1,2}-[0-9]";

    String cast(String value, Type from, Type to) {
        String plain = "try_cast(" + value + " AS " + SparkCode.type(to) + ")";
        if (from.equals(to) || from.is(Type.Kind.NONE)) {
            return plain;
        } else if (to.is(Type.Kind.JSON)) {
            return new SparkJson(code).of(value, from);
        } else if (from.is(Type.Kind.LIST) && to.is(Type.Kind.LIST)) {
            return code.each(value, item -> cast(item, from.item(), to.item()));
        } else if (from.is(Type.Kind.JSON) && to.equals(Type.listOf(Type.TEXT))) {
            return "from_json(" + value + ", 'array<string>')";
        } else if (from.is(Type.Kind.LIST) || to.is(Type.Kind.LIST)) {
            throw SparkLimitation.CONVERSION.refusal();
        } else if (from.is(Type.Kind.JSON)) {
            return to.is(Type.Kind.TEXT) ? value : cast(new SparkJson(code).content(value), Type.TEXT, to);
        }
        boolean ofText = from.is(Type.Kind.TEXT);
        return switch (to.kind()) {
            case TEXT -> from.is(Type.Kind.FLOAT) ? new SparkNumbers(code).plain(value) : plain;
            case INTEGER -> {
                if (from.is(Type.Kind.FLOAT)) {
                    yield code.let(value, SparkCasts::floatToInteger);
                }
                yield from.is(Type.Kind.DECIMAL) ? "try_cast(round(" + value + ") AS BIGINT)" : plain;
            }
            case FLOAT -> ofText ? code.let(value, SparkCasts::textToFloat) : plain;
            case DATE, TIMESTAMP -> ofText ? code.let(value, text -> textToTime(text, to)) : plain;
            default -> plain;
        };
    }

    private static String floatToInteger(String real) {
        return when(real + " < 9223372036854775808D", "try_cast(rint(" + real + ") AS BIGINT)");
    }

    private static String textToFloat(String text) {
        return when(matches(text, FLOAT), "coalesce(try_cast(" + text + " AS DOUBLE), double('nan'))");
    }

    private static String textToTime(String text, Type to) {
        return when(matches(text, DAY), "try_cast(" + text + " AS " + SparkCode.type(to) + ")");
    }

    private static String matches(String text, String pattern) {
        return "rlike(" + text + ", " + text(pattern) + ")";
    }
}
