package dev.pintail.sql.spark;

import static dev.pintail.sql.spark.SparkCode.text;
import static dev.pintail.sql.spark.SparkCode.when;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.SqlTemplates;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One operation in Spark SQL, with the meaning that {@link Op} gives it. */
final class SparkOps {
    private static final String SPACES =
            " \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000";

    private final SparkCode code;
    private final Expr.Call call;
    private final List<String> operands;

    SparkOps(SparkCode code, Expr.Call call) {
        this.code = code;
        this.call = call;
        this.operands = call.children().stream().map(code.exprs()::print).toList();
    }

    String sql() {
        boolean exact = !call.type().is(Type.Kind.FLOAT);
        boolean ofList = !operands.isEmpty() && operand(0).type().is(Type.Kind.LIST);
        return switch (call.op()) {
            case NULL_IF -> both((a, b) -> when(a + " = " + b, "NULL", a));
            case ADD -> fill(exact ? "try_add($1, $2)" : "($1 + $2)");
            case SUBTRACT -> fill(exact ? "try_subtract($1, $2)" : "($1 - $2)");
            case MULTIPLY -> fill(exact ? "try_multiply($1, $2)" : "($1 * $2)");
            case NEGATE -> fill(call.type().is(Type.Kind.INTEGER) ? "try_subtract(0L, $1)" : "(- $1)");
            case ABS ->
                call.type().is(Type.Kind.INTEGER)
                        ? one(a -> when(a + " < 0", "try_subtract(0L, " + a + ")", a))
                        : fill("abs($1)");
            case DIVIDE ->
                code.let(fill("CAST($1 AS DOUBLE)"), operands.get(1), (a, b) -> {
                    String infinity = "CAST(" + when(isSigned(b), "'-inf'", "'inf'") + " AS DOUBLE)";
                    return when(b + " = 0", a + " * " + infinity, a + " / " + b);
                });
            case QUOTIENT ->
                both((a, b) -> "CASE WHEN " + b + " = -1 THEN try_subtract(0L, " + a + ") WHEN " + b + " <> 0 THEN " + a
                        + " div " + b + " END");
            case REMAINDER -> fill("try_mod($1, $2)");
            case FLOOR -> one(a -> exact ? "floor(" + a + ")" : floor(a));
            case CEILING -> one(a -> exact ? "ceil(" + a + ")" : ceiling(a));
            case TRUNCATE -> one(a -> when(a + " < 0", ceiling(a), floor(a)));
            case ROUND_EVEN -> fill("rint($1)");
            case SQUARE_ROOT -> one(a -> when("NOT " + a + " < 0", "sqrt(" + a + ")"));
            case LN -> fill("ln($1)");
            case SIN, COS, TAN, ASIN, ACOS ->
                fill("nanvl(" + call.op().name().toLowerCase(Locale.ROOT) + "($1), NULL)");
            case ATAN2 -> fill("atan2($1, $2)");
            case LOG10 -> fill("log10($1)");
            case LOG2 ->
                one(a -> code.let(
                        "log2(" + a + ")", log -> when("pow(2D, rint(" + log + ")) = " + a, "rint(" + log + ")", log)));
            case IS_NAN -> one(a -> when(a + " IS NOT NULL", "isnan(" + a + ")"));
            case IS_FINITE -> fill("(abs($1) < CAST('inf' AS DOUBLE))");
            case SIGN_BIT -> isSigned(operands.get(0));
            case LENGTH -> fill(ofList ? "bigint(array_size($1))" : "bigint(length($1))");
            case BYTE_LENGTH -> fill("bigint(octet_length($1))");
            case LOWER -> "lower(translate(" + operands.get(0) + ", " + text("İΣ") + ", " + text("iσ") + "))";
            case UPPER -> "upper(replace(" + operands.get(0) + ", " + text("ß") + ", " + text("ẞ") + "))";
            case STRIP_ACCENTS -> withoutAccents();
            case COMPOSE -> one(this::composed);
            case CHARACTER -> fill("decode(unhex(lpad(hex($1), 8, '0')), 'UTF-32')");
            case TRIM -> fill("btrim($1, $2)");
            case TRIM_SPACES -> "btrim(" + operands.get(0) + ", " + text(SPACES) + ")";
            case TRIM_START -> fill("trim(LEADING $2 FROM $1)");
            case TRIM_END -> fill("trim(TRAILING $2 FROM $1)");
            case REPEAT ->
                both((a, n) -> "repeat(" + a + ", " + when(n + " < 0 OR " + a + " = ''", "0", "int(" + n + ")") + ")");
            case CONTAINS ->
                ofList
                        ? both((list, item) -> when(
                                list + " IS NOT NULL AND " + item + " IS NOT NULL",
                                "coalesce(array_contains(" + list + ", " + item + "), false)"))
                        : fill("contains($1, $2)");
            case STARTS_WITH -> fill("startswith($1, $2)");
            case ENDS_WITH -> fill("endswith($1, $2)");
            case POSITION -> fill("bigint(instr($1, $2))");
            case CODE_POINT -> one(a -> when(a + " = ''", "-1L", "ascii(" + a + ")"));
            case LAST_CODE_POINT -> one(a -> when(a + " = ''", "-1L", "ascii(right(" + a + ", 1))"));
            case SLICE -> slice(ofList);
            case SPLIT -> split();
            case SHA256 -> fill("sha2($1, 256)");
            case PRINTF, FORMAT ->
                new SparkNumbers(code).format(SparkCode.constant(operand(0)), operands.subList(1, operands.size()));
            case REGEX_SEARCH,
                    REGEX_FULL_MATCH,
                    REGEX_GROUP,
                    REGEX_ALL,
                    REGEX_REPLACE_FIRST,
                    REGEX_REPLACE_ALL,
                    REGEX_SPLIT -> new SparkRegex(code, SparkCode.constant(operand(1))).apply(call, operands.get(0));
            case LIST -> "CAST(" + fill("array($*, )") + " AS " + SparkCode.type(call.type()) + ")";
            case ITEM -> {
                UnaryOperator<String> at = place -> "try_element_at(" + operands.get(0) + ", " + place + ")";
                long index = Exprs.constant(operand(1), Long.class).orElse(0L);
                yield index != 0 && index == (int) index
                        ? at.apply(String.valueOf(index))
                        : code.let(fill("try_cast($2 AS INT)"), place -> when(place + " <> 0", at.apply(place)));
            }
            case LIST_REVERSE -> fill("reverse($1)");
            case LIST_JOIN -> fill("array_join($1, $2)");
            case LIST_MAP -> fill("transform($1, $2)");
            case LIST_FILTER -> fill("filter($1, $2)");
            case LIST_SORT -> fill("array_sort($1)");
            case LIST_DISTINCT -> "array_distinct(" + present() + ")";
            case LIST_SUM, LIST_WIDE_SUM -> {
                String type = SparkCode.type(call.type());
                yield code.let(present(), items -> {
                    String add = code.function((sum, item) -> "CAST(" + sum + " + " + item + " AS " + type + ")");
                    String total = "aggregate(" + items + ", CAST(0 AS " + type + "), " + add + ")";
                    return when("array_size(" + items + ") > 0", total);
                });
            }
            case LIST_POSITION -> code.let(fill("array_position($1, $2)"), place -> when(place + " > 0", place));
            case RANGE ->
                both((from, to) -> "CASE WHEN " + from + " < " + to + " THEN sequence(bigint(" + from + "), " + to
                        + " - 1L) WHEN " + from + " >= " + to + " THEN array() END");
            case LIST_HAS_ALL ->
                "(array_size(array_except(" + operands.get(1) + ", array_append(" + operands.get(0) + ", NULL))) = 0)";
            case PARSE_TIME -> new SparkTimes(code).parse(operands.get(0), SparkCode.constant(operand(1)));
            case FORMAT_TIME -> new SparkTimes(code).format(operands.get(0), SparkCode.constant(operand(1)));
            case TIME_PART -> "bigint(" + SparkTimes.part(SparkCode.constant(operand(0)), operands.get(1)) + ")";
            case MAKE_DATE ->
                fill(
                        "date(try_make_timestamp(try_cast($1 AS INT), try_cast($2 AS INT), try_cast($3 AS INT), 0, 0, 0))");
            case NOW -> "now()";
            case TO_EPOCH -> fill("unix_micros(timestamp($1))");
            case FROM_EPOCH -> fill("timestamp_micros($1)");
            case UTC_TO_ZONE -> fill("from_utc_timestamp($1, $2)");
            case ZONE_TO_UTC -> fill("to_utc_timestamp($1, $2)");
            case PARSE_JSON,
                    JSON_TYPE,
                    JSON_GET,
                    JSON_ITEMS,
                    JSON_MEMBERS,
                    TO_JSON,
                    JSON_OBJECT,
                    JSON_ARRAY,
                    JSON_KEYS,
                    JSON_VALUES,
                    JSON_TEXT -> new SparkJson(code).apply(call, operands);
            case TO_BASE64, FROM_BASE64, URL_ENCODE, URL_DECODE, UNICODE_DATA ->
                throw SparkLimitation.TEXT_ENCODINGS.refusal();
            case SHORTCUT,
                    PLAIN_NUMBER,
                    PLAIN_TIME,
                    MAY_BE_FORMULA,
                    ASCII_LOWER,
                    ASCII_UPPER,
                    ASCII_STRIP,
                    FIND_IN_INDEX,
                    ENTER_IN_INDEX,
                    RECALL_IN_INDEX,
                    INTERN_IN_INDEX,
                    STORE_IN_INDEX,
                    CELL_IN_INDEX,
                    PLACE_IN_INDEX,
                    OFFER_ROW,
                    IS_BEST_ROW,
                    SORT_KEY,
                    INTERPRET -> throw new IllegalArgumentException(call.op() + " is only for Pintail's own engine");
            case AND,
                    OR,
                    NOT,
                    IS_NULL,
                    IS_NOT_NULL,
                    EQUAL,
                    NOT_EQUAL,
                    SAME,
                    LESS,
                    AT_MOST,
                    BETWEEN,
                    ROWS_AFTER,
                    ROWS_BETWEEN,
                    COALESCE,
                    LEAST,
                    GREATEST,
                    POWER,
                    EXP,
                    CONCAT,
                    LIST_CONCAT,
                    REPLACE,
                    TRANSLATE,
                    MD5,
                    SHA1 -> fill(SqlTemplates.standard(call.op()).orElseThrow());
        };
    }

    private Expr operand(int index) {
        return call.children().get(index);
    }

    private String fill(String template) {
        return SqlTemplates.fill(template, operands);
    }

    private String one(UnaryOperator<String> body) {
        return code.let(operands.get(0), body);
    }

    private String both(BinaryOperator<String> body) {
        return code.let(operands.get(0), operands.get(1), body);
    }

    /** Spark cannot take letters apart or compose them, so it gets a table of the Latin, Greek and Cyrillic ones. */
    private static Map<String, String> decompositions() {
        Map<String, String> letters = new LinkedHashMap<>();
        for (char letter = 'À'; letter < 0x2000; letter = letter == 0x4ff ? 0x1e00 : (char) (letter + 1)) {
            String parts = Normalizer.normalize(String.valueOf(letter), Normalizer.Form.NFD);
            if (parts.length() > 1) {
                letters.put(String.valueOf(letter), parts);
            }
        }
        return letters;
    }

    private String withoutAccents() {
        Map<String, String> letters = decompositions();
        String plain =
                letters.values().stream().map(parts -> parts.substring(0, 1)).collect(Collectors.joining());
        return "regexp_replace(translate(" + operands.get(0) + ", " + text(String.join("", letters.keySet())) + ", "
                + text(plain) + "), " + text("\\p{M}") + ", '')";
    }

    private String composed(String value) {
        // Each entry is a letter and then its parts. Those with the most parts go first.
        String table = decompositions().values().stream()
                .distinct()
                .sorted(Comparator.comparing(String::length).reversed())
                .map(parts -> Normalizer.normalize(parts, Normalizer.Form.NFC) + parts)
                .filter(entry -> entry.length() > 2 && Character.isLetter(entry.charAt(1)))
                .collect(Collectors.joining(" "));
        String replace = code.function(
                (soFar, entry) -> "replace(" + soFar + ", substr(" + entry + ", 2), left(" + entry + ", 1))");
        return when(
                "rlike(" + value + ", " + text("\\p{M}") + ")",
                "aggregate(split(" + text(table) + ", ' '), " + value + ", " + replace + ")",
                value);
    }

    private String present() {
        return "filter(" + operands.get(0) + ", " + code.function(item -> item + " IS NOT NULL") + ")";
    }

    static String isSigned(String number) {
        return "startswith(string(" + number + "), '-')";
    }

    /** Spark's own gives an integer, and so has no answer for a large float. */
    private static String floor(String real) {
        return when("rint(" + real + ") > " + real, "rint(" + real + ") - 1D", "rint(" + real + ")");
    }

    private static String ceiling(String real) {
        return "(- " + floor("(- " + real + ")") + ")";
    }

    private String slice(boolean ofList) {
        Optional<Long> from =
                Exprs.constant(operand(1), Long.class).filter(place -> place > 0 && place == place.intValue());
        Optional<Long> to =
                Exprs.constant(operand(2), Long.class).filter(place -> place >= -1 && place == place.intValue());
        if (!ofList && from.isPresent() && to.isPresent()) {
            return "substr(" + operands.get(0) + ", " + from.get()
                    + (to.get() < 0 ? "" : ", " + Math.max(0, to.get() - from.get() + 1)) + ")";
        }
        return one(whole -> code.let(operands.get(1), operands.get(2), (first, last) -> {
            String size = (ofList ? "array_size(" : "length(") + whole + ")";
            String start = "least(greatest(" + when(first + " < 0", size + " + " + first + " + 1", first) + ", 1), "
                    + size + " + 1)";
            String end = "greatest("
                    + when(last + " < 0", size + " + " + last + " + 1", "least(" + last + ", " + size + ")") + ", 0)";
            return when(
                    whole + " IS NOT NULL AND " + first + " IS NOT NULL AND " + last + " IS NOT NULL",
                    (ofList ? "slice(" : "substr(") + whole + ", int(" + start + "), int(greatest(" + end + " - "
                            + start + " + 1, 0)))");
        }));
    }

    private String split() {
        String pattern = Exprs.constant(operand(1), String.class)
                .map(separator -> text(separator.isEmpty() ? "" : Pattern.quote(separator)))
                .orElseGet(() -> "regexp_replace(" + operands.get(1) + ", " + text("[\\p{ASCII}&&\\W]") + ", "
                        + text("\\\\$0") + ")");
        return "split(" + operands.get(0) + ", " + pattern + ")";
    }
}
