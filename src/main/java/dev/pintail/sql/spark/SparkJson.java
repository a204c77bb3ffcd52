package dev.pintail.sql.spark;

import static dev.pintail.sql.spark.SparkCode.text;
import static dev.pintail.sql.spark.SparkCode.when;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Nested values as compact JSON text. Spark's reader would not tell "1" from 1, and would respell numbers; so before it
 * takes a value apart, each key and scalar is hidden in a string of hex digits.
 */
record SparkJson(SparkCode code) {
    private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final String TOKEN = "(?s)" + STRING + "|[\\[\\]{},:]|[^ \\t\\r\\n\\[\\]{},:\"]+|\"";
    private static final String SCALAR = "\\A(?:\"(?:[^\"\\\\\\x00-\\x1f]++|\\\\[\"\\\\/bfnrt]|\\\\u\\p{XDigit}{4})*+\""
            + "|-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|true|false|null|NaN|-?Infinity|[\\[\\]{},:])\\z";

    /** A constant, without its white space. */
    static String compact(String json) {
        return Pattern.compile(TOKEN)
                .matcher(json)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining());
    }

    String apply(Expr.Call call, List<String> operands) {
        List<Expr> given = call.children();
        String first = operands.isEmpty() ? "" : operands.get(0);
        IntFunction<String> value = i -> orNull(operands.get(i), given.get(i).type());
        IntFunction<String> member = i -> quoted(operands.get(2 * i)) + " || ':' || " + value.apply(2 * i + 1);
        return switch (call.op()) {
            case PARSE_JSON -> parse(first);
            case JSON_TYPE -> type(first);
            case JSON_TEXT -> content(first);
            case TO_JSON -> of(first, given.get(0).type());
            case JSON_ITEMS -> orEmpty(first, this::items);
            case JSON_KEYS ->
                orEmpty(first, json -> code.each("map_keys(" + members(json) + ")", key -> content(unhexed(key))));
            case JSON_MEMBERS ->
                orEmpty(first, json -> code.each("map_values(" + members(json) + ")", this::uncovered));
            case JSON_GET ->
                given.get(1).type().is(Type.Kind.INTEGER)
                        ? code.let(
                                "try_cast(" + operands.get(1) + " AS INT)",
                                index -> "try_element_at(" + items(first) + ", "
                                        + when(index + " < 0", index, "try_add(" + index + ", 1)") + ")")
                        : at(first, operands.get(1));
            case JSON_VALUES -> values(first, given.get(1), operands.get(1));
            case JSON_ARRAY -> enclosed('[', operands.size(), value, ']');
            default -> enclosed('{', operands.size() / 2, member, '}');
        };
    }

    private static String enclosed(char open, int count, IntFunction<String> item, char close) {
        String items = IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
        return "concat('" + open + "', concat_ws(',', array(" + items + ")), '" + close + "')";
    }

    private String orEmpty(String value, UnaryOperator<String> list) {
        return code.let(value, json -> when(json + " IS NOT NULL", "coalesce(" + list.apply(json) + ", array())"));
    }

    private String orNull(String value, Type type) {
        return "coalesce(" + of(value, type) + ", 'null')";
    }

    /** Any value as JSON. */
    String of(String value, Type type) {
        return switch (type.kind()) {
            case NONE, JSON -> value;
            case BOOLEAN, INTEGER, DECIMAL -> "string(" + value + ")";
            case FLOAT -> new SparkNumbers(code).inJson(value);
            case TEXT -> quoted(value);
            case DATE, TIMESTAMP -> "('\"' || string(" + value + ") || '\"')";
            case LIST -> "('[' || array_join(" + code.each(value, item -> orNull(item, type.item())) + ", ',') || ']')";
        };
    }

    private String quoted(String value) {
        return code.let(
                "to_json(array(" + value + "))",
                list -> when(list + " <> '[null]'", "substr(" + list + ", 2, length(" + list + ") - 2)"));
    }

    /** A string's content, any other value's JSON, and None for null. */
    String content(String value) {
        return code.let(
                value,
                json -> "CASE WHEN startswith(" + json + ", '\"') THEN from_json('[' || " + json
                        + " || ']', 'array<string>')[0] WHEN " + json + " <> 'null' THEN " + json + " END");
    }

    private String type(String value) {
        return code.let(
                value,
                json -> "CASE left(" + json
                        + ", 1) WHEN '{' THEN 'OBJECT' WHEN '[' THEN 'ARRAY' WHEN '\"' THEN 'VARCHAR' WHEN 't' THEN 'BOOLEAN' WHEN 'f' THEN 'BOOLEAN' WHEN 'n' THEN 'NULL'"
                        + " ELSE CASE WHEN " + json + " IS NULL THEN NULL WHEN NOT rlike(" + json
                        + ", '^-?[0-9]{1,20}$') THEN 'DOUBLE' WHEN CAST(" + json
                        + " AS DECIMAL(20, 0)) NOT BETWEEN -9223372036854775808BD AND 18446744073709551615BD THEN 'DOUBLE'"
                        + " WHEN startswith(" + json + ", '-') THEN 'BIGINT' ELSE 'UBIGINT' END END");
    }

    private static String tokens(String json) {
        return "regexp_extract_all(" + json + ", " + text(TOKEN) + ", 0)";
    }

    private String joinEach(String list, UnaryOperator<String> body) {
        return "array_join(" + code.each(list, body) + ", '')";
    }

    private String covered(String tokens) {
        return joinEach(
                tokens,
                token -> when("contains('[]{},:', " + token + ")", token, "'\"' || hex(" + token + ") || '\"'"));
    }

    private static String unhexed(String digits) {
        return "string(unhex(" + digits + "))";
    }

    private String uncovered(String json) {
        return joinEach(
                "split(" + json + ", '\"')", part -> when("rlike(" + part + ", '^[0-9A-F]')", unhexed(part), part));
    }

    /** None for what is no array. */
    String items(String json) {
        return code.each("from_json(" + covered(tokens(json)) + ", 'array<string>')", this::uncovered);
    }

    private String members(String json) {
        return code.let(
                json,
                value -> when(
                        "startswith(" + value + ", '{')",
                        "from_json(" + covered(tokens(value)) + ", 'map<string,string>')"));
    }

    /** Spelt as DuckDB spells it, so that equal values are equal texts. */
    String parse(String value) {
        return code.let(tokens(value), tokens -> {
            String valid = "forall(" + tokens + ", "
                    + code.function(token -> "rlike(" + token + ", " + text(SCALAR) + ")") + ")";
            String list = "from_json('[' || " + covered(tokens) + " || ',\"end\"]', 'array<string>')";
            String single =
                    code.let(list, all -> "(array_size(" + all + ") = 2 AND try_element_at(" + all + ", 2) = 'end')");
            return when(valid + " AND " + single, joinEach(tokens, this::normalised));
        });
    }

    private String normalised(String token) {
        return "CASE WHEN startswith(" + token + ", '\"') THEN "
                + when("contains(" + token + ", '\\\\')", quoted(content(token)), token) + " WHEN rlike(" + token
                + ", '^-?[0-9]+[.eE]') THEN " + new SparkNumbers(code).inJson("double(" + token + ")") + " ELSE "
                + token + " END";
    }

    private String step(String json, String key) {
        return code.let(json, key, (value, name) -> {
            String item = when(
                    "rlike(" + name + ", '^(0|[1-9][0-9]{0,8})$')", "get(" + items(value) + ", int(" + name + "))");
            return when("startswith(" + value + ", '[')", item, member(members(value), name));
        });
    }

    private String member(String members, String key) {
        return uncovered("try_element_at(" + members + ", hex(" + quoted(key) + "))");
    }

    private String at(String json, String pointer) {
        return "aggregate("
                + code.let("split(" + pointer + ", '/')", keys -> "slice(" + keys + ", 2, array_size(" + keys + "))")
                + ", string(" + json + "), "
                + code.function((value, key) -> step(value, "replace(replace(" + key + ", '~1', '/'), '~0', '~')"))
                + ")";
    }

    /** The usual pointers name an object's own members, which is then taken apart once. */
    private String values(String json, Expr pointers, String printed) {
        boolean flat = pointers instanceof Expr.Call list
                && list.op() == Op.LIST
                && list.children().stream()
                        .allMatch(pointer -> Exprs.constant(pointer, String.class)
                                .filter(path -> path.matches("/[^/~]*"))
                                .isPresent());
        UnaryOperator<String> fromMembers = all -> code.each(printed, path -> member(all, "substr(" + path + ", 2)"));
        return code.let(json, value -> {
            String found = flat ? code.let(members(value), fromMembers) : code.each(printed, path -> at(value, path));
            return when(value + " IS NOT NULL", found);
        });
    }
}
