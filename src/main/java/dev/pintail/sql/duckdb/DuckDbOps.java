package dev.pintail.sql.duckdb;

import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.SqlTemplates;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** How DuckDB spells each operation and type. See {@link SqlTemplates}. */
public final class DuckDbOps {
    private static final Set<Op> COMPARISONS = EnumSet.of(Op.EQUAL, Op.NOT_EQUAL, Op.LESS, Op.AT_MOST, Op.BETWEEN);

    private DuckDbOps() {}

    static String template(Expr.Call call) {
        Op op = call.op();
        if (comparesWideNumbers(call)) {
            return op == Op.BETWEEN
                    ? "(" + difference("$2", "$1") + " <= 0 AND " + difference("$1", "$3") + " <= 0)"
                    : SqlTemplates.fill(SqlTemplates.standard(op).orElseThrow(), List.of(difference("$1", "$2"), "0"));
        }
        Type result = call.type();
        boolean exact = !result.is(Type.Kind.FLOAT);
        return switch (op) {
            case NULL_IF -> "nullif($1, $2)";

            case ADD -> exact ? "try($1 + $2)" : "($1 + $2)";
            case SUBTRACT -> exact ? "try($1 - $2)" : "($1 - $2)";
            case MULTIPLY -> exact ? "try($1 * $2)" : "($1 * $2)";
            case NEGATE -> exact ? "try(- $1)" : "(- $1)";
            case ABS -> exact ? "try(abs($1))" : "abs($1)";
            case DIVIDE -> "($1 / $2)";
            case QUOTIENT -> "try($1 // $2)";
            case REMAINDER -> "try($1 % $2)";
            case FLOOR -> "floor($1)";
            case CEILING -> "ceil($1)";
            case SQUARE_ROOT -> "try(sqrt($1))";
            case LN -> "try(ln($1))";
            case LOG10 -> "try(log10($1))";
            case LOG2 -> "try(log2($1))";
            case SIN, COS, TAN, ASIN, ACOS -> "try(" + call.op().name().toLowerCase(Locale.ROOT) + "($1))";
            case ATAN2 -> "atan2($1, $2)";
            case TRUNCATE -> "trunc($1)";
            case ROUND_EVEN -> "round_even($1, 0)";
            case IS_NAN -> "isnan($1)";
            case IS_FINITE -> "isfinite($1)";
            case SIGN_BIT -> "signbit($1)";

            case LENGTH -> "len($1)";
            case BYTE_LENGTH -> "strlen($1)";
            case LOWER -> "lower($1)";
            case UPPER -> "upper($1)";
            case STRIP_ACCENTS -> "strip_accents($1)";
            case COMPOSE -> "nfc_normalize($1)";
            case CHARACTER -> "try(chr($1::INTEGER))";
            case TRIM -> "trim($1, $2)";
            case TRIM_SPACES -> "trim($1)";
            case TRIM_START -> "ltrim($1, $2)";
            case TRIM_END -> "rtrim($1, $2)";
            case REPEAT -> "repeat($1, $2)";
            case CONTAINS -> "contains($1, $2)";
            case STARTS_WITH -> "starts_with($1, $2)";
            case ENDS_WITH -> "ends_with($1, $2)";
            case POSITION -> "instr($1, $2)";
            case CODE_POINT -> "unicode($1)::BIGINT";
            case LAST_CODE_POINT -> "unicode(list_extract($1, -1))::BIGINT";
            case SLICE -> "array_slice($1, $2, $3)";
            case SPLIT -> "string_split($1, $2)";
            case FORMAT -> "format($*, )";
            case SHA256 -> "sha256($1)";
            case TO_BASE64 -> "to_base64(encode($1))";
            case FROM_BASE64 -> "try(decode(from_base64($1)))";
            case URL_ENCODE -> "url_encode($1)";
            case URL_DECODE -> "try(url_decode($1))";
            case PRINTF -> "printf($*, )";

            case REGEX_SEARCH -> "regexp_matches($1, $2)";
            case REGEX_FULL_MATCH -> "regexp_full_match($1, $2)";
            case REGEX_GROUP -> "regexp_extract($1, $2, $3)";
            case REGEX_ALL -> "regexp_extract_all($1, $2, $3)";
            case REGEX_REPLACE_FIRST -> "regexp_replace($1, $2, $3)";
            case REGEX_REPLACE_ALL -> "regexp_replace($1, $2, $3, 'g')";
            case REGEX_SPLIT -> "string_split_regex($1, $2)";

            case LIST -> "[$*, ]::" + type(result);
            case ITEM -> "list_extract($1, $2)";
            case LIST_REVERSE -> "list_reverse($1)";
            case LIST_JOIN -> "array_to_string($1, $2)";
            case LIST_MAP -> "list_transform($1, $2)";
            case LIST_FILTER -> "list_filter($1, $2)";
            case LIST_HAS_ALL -> "list_has_all($1, $2)";

            case LIST_DISTINCT -> "list_distinct($1)";
            case LIST_SUM -> "list_sum($1)";
            case LIST_WIDE_SUM -> "list_sum($1)::" + type(result);
            case LIST_SORT -> "list_sort($1, 'ASC', 'NULLS LAST')";
            case LIST_POSITION -> "list_position($1, $2)::BIGINT";
            case RANGE -> "range($1, $2)";

            case PARSE_TIME -> "try_strptime($1, $2)";
            case FORMAT_TIME -> "strftime($1, $2)";
            case TIME_PART -> "date_part($1, $2)::BIGINT";
            case MAKE_DATE -> "try(make_date($1, $2, $3))";
            case NOW -> "make_timestamp(epoch_us(now()))";
            case TO_EPOCH -> "epoch_us($1)";
            case FROM_EPOCH -> "try(make_timestamp($1))";
            case UTC_TO_ZONE -> "timezone($2, timezone('UTC', $1))";
            case ZONE_TO_UTC -> "timezone('UTC', timezone($2, $1))";

            case PARSE_JSON -> "try(json($1))";
            case JSON_TYPE -> "json_type($1)";
            case JSON_GET -> "json_extract($1, $2)";
            case JSON_ITEMS -> "json_extract($1, '$[*]')";
            case JSON_MEMBERS -> "json_extract($1, '$.*')";
            case TO_JSON -> "to_json($1)";
            case JSON_OBJECT -> "json_object($*, )";
            case JSON_ARRAY -> "json_array($*, )";
            case INTERPRET -> DuckDbFunctions.INTERPRET + "($1, $2::VARCHAR, " + DuckDbFunctions.OWN_SESSION + ")";
            case SHORTCUT -> "coalesce($1, $2)";
            case PLAIN_TIME, UNICODE_DATA -> DuckDbFunctions.name(op) + "($1, $2)";
            case PLAIN_NUMBER -> DuckDbFunctions.name(op, result) + "($1, $2)";
            case MAY_BE_FORMULA, ASCII_LOWER, ASCII_UPPER, ASCII_STRIP -> DuckDbFunctions.name(op) + "($*, )";
            case FIND_IN_INDEX, ENTER_IN_INDEX, RECALL_IN_INDEX, INTERN_IN_INDEX, PLACE_IN_INDEX, IS_BEST_ROW ->
                DuckDbFunctions.name(op) + "(" + DuckDbFunctions.inOwnSession("$*, )");
            case OFFER_ROW ->
                DuckDbFunctions.name(op, call.children().get(3).type()) + "(" + DuckDbFunctions.inOwnSession("$*, )");
            case STORE_IN_INDEX ->
                DuckDbFunctions.name(op, call.children().get(2).type()) + "(" + DuckDbFunctions.inOwnSession("$*, )");
            case CELL_IN_INDEX -> DuckDbFunctions.name(op, result) + "(" + DuckDbFunctions.inOwnSession("$*, )");
            case SORT_KEY -> "create_sort_key($*, )";
            case JSON_KEYS -> "json_keys($1)";
            case JSON_VALUES -> "json_extract($1, $2)";
            case JSON_TEXT -> "json_extract_string($1, '$')";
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
                    SHA1 -> SqlTemplates.standard(op).orElseThrow();
        };
    }

    /** DuckDB 2.0.0 on arm64 gives wrong answers where it compares two columns of 128-bit numbers. With a constant it is right. */
    private static boolean comparesWideNumbers(Expr.Call call) {
        if (!COMPARISONS.contains(call.op())) {
            return false;
        }
        List<Expr> operands = call.children();
        List<Type> types = operands.stream().map(Expr::type).distinct().toList();
        boolean exact = types.stream().allMatch(type -> type.isNumber() && !type.is(Type.Kind.FLOAT));
        // Numbers of two types are compared in a wider one.
        return exact
                && (types.size() > 1 || types.get(0).precision() > Type.INTEGER_DIGITS)
                && !(operands.get(0) instanceof Expr.Literal)
                && !operands.stream().skip(1).allMatch(Expr.Literal.class::isInstance);
    }

    /** A number with the sign of a - b, even where that overflows. */
    private static String difference(String a, String b) {
        return "coalesce(try(" + a + " - " + b + "), sign(" + a + ") - sign(" + b + "))";
    }

    static String aggregate(AggregateCall.AggregateFunction aggregate) {
        return switch (aggregate) {
            case COUNT -> "count(";
            case COUNT_DISTINCT -> "count(DISTINCT ";
            case SUM -> "sum(";
            case AVERAGE -> "avg(";
            case MIN -> "min(";
            case MAX -> "max(";
            case MEDIAN -> "median(";
            case STANDARD_DEVIATION -> "stddev_samp(";
            case FIRST -> "first(";
            case LAST -> "last(";
            case LIST -> "list(";
            case ROW_NUMBER -> "row_number(";
            case RANK -> "rank(";
        };
    }

    public static String type(Type type) {
        return switch (type.kind()) {
            case NONE, TEXT -> "VARCHAR";
            case BOOLEAN -> "BOOLEAN";
            case INTEGER -> "BIGINT";
            case DECIMAL -> "DECIMAL(" + type.precision() + ", " + type.scale() + ")";
            case FLOAT -> "DOUBLE";
            case DATE -> "DATE";
            case TIMESTAMP -> "TIMESTAMP";
            case LIST -> type(type.item()) + "[]";
            case JSON -> "JSON";
        };
    }
}
