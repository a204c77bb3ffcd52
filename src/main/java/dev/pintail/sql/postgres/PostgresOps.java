package dev.pintail.sql.postgres;

import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.SqlTemplates;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** One operation in PostgreSQL, with the meaning that {@link Op} gives it. Where an operator would raise, a function stands in. */
record PostgresOps(ExprPrinter exprs, PostgresFunctions functions, Expr.Call call) {
    private static final String SPACES =
            " \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000";

    /** Where a bare number would be read as 32 bits, and so decide the type of the result. */
    private static final Set<Op> TYPED_BY_OPERANDS =
            EnumSet.of(Op.COALESCE, Op.NULL_IF, Op.LEAST, Op.GREATEST, Op.FLOOR, Op.CEILING, Op.TRUNCATE);

    String sql() {
        PostgresLists lists = new PostgresLists(exprs);
        boolean real = call.type().is(Type.Kind.FLOAT);
        boolean whole = call.type().is(Type.Kind.INTEGER);
        boolean ofList = !call.children().isEmpty() && type(0).is(Type.Kind.LIST);
        return switch (call.op()) {
            case AND,
                    OR,
                    NOT,
                    IS_NULL,
                    IS_NOT_NULL,
                    EQUAL,
                    NOT_EQUAL,
                    COALESCE,
                    CONCAT,
                    REPLACE,
                    TRANSLATE,
                    MD5,
                    ROWS_AFTER,
                    ROWS_BETWEEN -> fill(SqlTemplates.standard(call.op()).orElseThrow());

            case SAME -> same();
            case LESS, AT_MOST, BETWEEN, LEAST, GREATEST -> {
                List<String> operands = operands();
                operands.set(0, PostgresText.ordered(operands.get(0), type(0)));
                yield SqlTemplates.fill(SqlTemplates.standard(call.op()).orElseThrow(), operands);
            }
            case NULL_IF -> fill("nullif($1, $2)");
            case ADD -> real ? fill("pg_temp.add($1, $2)") : exact("+");
            case SUBTRACT -> real ? fill("pg_temp.subtract($1, $2)") : exact("-");
            case MULTIPLY -> real ? fill("pg_temp.multiply($1, $2)") : exact("*");
            case NEGATE -> fill(whole ? "pg_temp.try_bigint(- $1::numeric)" : "(- $1)");
            case ABS -> fill(whole ? "pg_temp.try_bigint(abs($1::numeric))" : "abs($1)");
            case DIVIDE -> fill("pg_temp.divide($1, $2)");
            case QUOTIENT -> {
                if (!whole) {
                    yield fill("div($1, nullif($2, 0))");
                }
                yield fill(isPositive(1) ? "($1::bigint / $2)" : "pg_temp.try_bigint(div($1, nullif($2, 0)))");
            }
            case REMAINDER -> {
                String divisor = isPositive(1) ? "$2" : "nullif($2, 0)";
                yield fill(
                        real
                                ? "pg_temp.remainder($1, $2)"
                                : "($1 % " + divisor + ")::" + PostgresText.type(call.type()));
            }
            case POWER -> fill("pg_temp.power($1, $2)");
            case FLOOR -> fill(whole ? "$1" : "floor($1)");
            case CEILING -> fill(whole ? "$1" : "ceil($1)");
            case TRUNCATE -> fill(whole ? "$1" : "trunc($1)");
            case ROUND_EVEN -> fill("round($1::float8)");
            case SQUARE_ROOT -> inDomain("sqrt", "$1 >= 0");
            case LN -> inDomain("ln", "$1 > 0");
            case LOG10 -> inDomain("log10", "$1 > 0");
            case LOG2 -> fill("pg_temp.log2($1)");
            case EXP -> fill("pg_temp.exponential($1)");
            case SIN, COS, TAN -> inDomain(call.op().name().toLowerCase(Locale.ROOT), "abs($1) <> 'Infinity'");
            case ASIN, ACOS -> inDomain(call.op().name().toLowerCase(Locale.ROOT), "abs($1) <= 1 OR $1 = 'NaN'");
            case ATAN2 -> fill("atan2($1, $2)");
            case IS_NAN -> fill("($1::float8 = 'NaN')");
            case IS_FINITE -> fill("(abs($1::float8) < 'Infinity')");
            case SIGN_BIT -> fill("($1::text LIKE '-%')");
            case LENGTH -> fill(ofList ? "cardinality($1)::bigint" : "length($1)::bigint");
            case BYTE_LENGTH -> fill("octet_length($1)::bigint");
            case LOWER -> fill("pg_temp.lower_case($1)");
            case UPPER -> fill("pg_temp.upper_case($1)");
            case STRIP_ACCENTS ->
                "normalize(regexp_replace(" + fill("normalize($1, NFD), ")
                        + new PostgresRegex(functions, "\\pM").pattern() + ", '', 'g'), NFC)";
            case COMPOSE -> fill("normalize($1, NFC)");
            case TRIM -> fill("btrim($1, $2)");
            case TRIM_SPACES -> fill("btrim($1, ") + PostgresText.text(SPACES) + ")";
            case TRIM_START -> fill("ltrim($1, $2)");
            case TRIM_END -> fill("rtrim($1, $2)");
            case REPEAT ->
                lists.let(
                        operands().get(1),
                        count -> "repeat(" + exprs.bare(operand(0)) + ", CASE WHEN " + count
                                + " IS NOT NULL THEN least(greatest(" + count + ", 0), " + Integer.MAX_VALUE
                                + ")::integer END)");
            case CONTAINS -> ofList ? lists.apply(call) : fill("(strpos($1, $2) > 0)");
            case STARTS_WITH -> fill("starts_with($1, $2)");
            case ENDS_WITH -> fill("starts_with(reverse($1), reverse($2))");
            case POSITION -> fill("strpos($1, $2)::bigint");
            case CODE_POINT -> lists.let(fill("ascii($1)"), PostgresOps::codePoint);
            case LAST_CODE_POINT -> lists.let(fill("ascii(right($1, 1))"), PostgresOps::codePoint);
            case CHARACTER -> fill("pg_temp.try_chr($1)");
            case SLICE -> ofList ? lists.apply(call) : slice();
            case SPLIT -> fill("pg_temp.split($1, $2)");
            case PRINTF, FORMAT ->
                PostgresFormats.numbers(
                        PostgresText.constant(operand(0)),
                        operands().subList(1, call.children().size()));
            case SHA1 -> throw PostgresLimitation.SHA1.refusal();
            case SHA256 -> fill("encode(sha256(convert_to($1, 'UTF8')), 'hex')");
            case REGEX_SEARCH,
                    REGEX_FULL_MATCH,
                    REGEX_GROUP,
                    REGEX_ALL,
                    REGEX_REPLACE_FIRST,
                    REGEX_REPLACE_ALL,
                    REGEX_SPLIT -> regex(call).apply(call, exprs.print(operand(0)));
            case ITEM ->
                operand(0) instanceof Expr.Call all
                                && all.op() == Op.REGEX_ALL
                                && operand(1).equals(Exprs.expr(1))
                        ? regex(all).first(all, exprs.print(all.children().get(0)))
                        : lists.apply(call);
            case LIST,
                    LIST_CONCAT,
                    LIST_REVERSE,
                    LIST_JOIN,
                    LIST_MAP,
                    LIST_FILTER,
                    LIST_SORT,
                    LIST_DISTINCT,
                    LIST_SUM,
                    LIST_WIDE_SUM,
                    LIST_POSITION,
                    RANGE,
                    LIST_HAS_ALL -> lists.apply(call);
            case PARSE_TIME ->
                new PostgresTimes(lists).parse(exprs.print(operand(0)), PostgresText.constant(operand(1)));
            case FORMAT_TIME ->
                new PostgresTimes(lists).format(exprs.print(operand(0)), PostgresText.constant(operand(1)));
            case TIME_PART -> PostgresTimes.part(PostgresText.constant(operand(0)), exprs.print(operand(1)));
            case MAKE_DATE -> fill("pg_temp.try_date($1, $2, $3)");
            case NOW -> "(now() AT TIME ZONE 'UTC')";
            case TO_EPOCH -> fill("(extract(epoch FROM $1) * 1000000)::bigint");
            case FROM_EPOCH -> fill("pg_temp.from_epoch($1)");
            case UTC_TO_ZONE ->
                fill("($1::timestamp AT TIME ZONE 'UTC' AT TIME ZONE ") + PostgresTimes.zone(operand(1)) + ")";
            case ZONE_TO_UTC ->
                fill("($1::timestamp AT TIME ZONE ") + PostgresTimes.zone(operand(1)) + " AT TIME ZONE 'UTC')";
            case PARSE_JSON -> fill("pg_temp.try_json($1)");
            case JSON_TYPE -> fill("pg_temp.json_kind($1)");
            case JSON_GET ->
                fill(type(1).is(Type.Kind.INTEGER) ? "pg_temp.json_item($1, $2)" : "pg_temp.json_at($1, $2)");
            case JSON_ITEMS -> fill("pg_temp.json_items($1)");
            case JSON_MEMBERS -> fill("pg_temp.json_members($1)");
            case JSON_KEYS -> fill("pg_temp.json_keys($1)");
            case JSON_TEXT -> fill("pg_temp.json_text($1)");
            case JSON_VALUES ->
                lists.let(
                        exprs.print(operand(0)),
                        json -> "CASE WHEN " + json + " IS NOT NULL THEN "
                                + lists.each(
                                        exprs.print(operand(1)),
                                        pointer -> "pg_temp.json_at(" + json + ", " + pointer + ")")
                                + " END");
            case TO_JSON -> new PostgresCasts(lists).json(exprs.print(operand(0)), type(0));
            case JSON_OBJECT, JSON_ARRAY -> new PostgresCasts(lists).container(call);
            case TO_BASE64, FROM_BASE64, URL_ENCODE, URL_DECODE, UNICODE_DATA ->
                throw PostgresLimitation.TEXT_ENCODINGS.refusal();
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
        };
    }

    private Expr operand(int index) {
        return call.children().get(index);
    }

    private Type type(int index) {
        return operand(index).type();
    }

    private boolean isPositive(int index) {
        return Exprs.constant(operand(index), Long.class).orElse(0L) > 0;
    }

    private List<String> operands() {
        List<String> operands = new ArrayList<>();
        for (Expr operand : call.children()) {
            Optional<Long> number =
                    Exprs.constant(operand, Long.class).filter(any -> !TYPED_BY_OPERANDS.contains(call.op()));
            operands.add(
                    number.isPresent() ? PostgresDialect.signed(number.get().toString()) : exprs.print(operand));
        }
        return operands;
    }

    private String fill(String template) {
        return SqlTemplates.fill(template, operands());
    }

    private PostgresRegex regex(Expr.Call use) {
        return new PostgresRegex(functions, PostgresText.constant(use.children().get(1)));
    }

    /** A join can hash arrays, in which None equals None, but not IS NOT DISTINCT FROM. */
    private String same() {
        if (!call.children().stream().allMatch(Column.class::isInstance) || type(0).is(Type.Kind.LIST)) {
            return fill(SqlTemplates.standard(Op.SAME).orElseThrow());
        }
        String cast = type(0).kind() == type(1).kind()
                ? ""
                : "::" + PostgresText.type(type(0).common(type(1)).orElse(Type.TEXT));
        return fill("(ARRAY[$1" + cast + "] = ARRAY[$2" + cast + "])");
    }

    private String exact(String operator) {
        return call.type().is(Type.Kind.INTEGER)
                ? fill("pg_temp.try_bigint($1::numeric " + operator + " $2)")
                : PostgresCasts.bounded(fill("$1 " + operator + " $2"), call.type());
    }

    private String inDomain(String function, String condition) {
        return new PostgresLists(exprs)
                .let(
                        exprs.print(Exprs.cast(operand(0), Type.FLOAT)),
                        number -> SqlTemplates.fill(
                                "CASE WHEN " + condition + " THEN " + function + "($1) END", List.of(number)));
    }

    private static String codePoint(String number) {
        return "CASE " + number + " WHEN 0 THEN -1 ELSE " + number + "::bigint END";
    }

    private String slice() {
        long from = Exprs.constant(operand(1), Long.class).orElse(0L);
        long to = Exprs.constant(operand(2), Long.class).orElse(-2L);
        if (from > 0 && to >= -1 && Math.max(from, to) < Integer.MAX_VALUE) {
            return "substr(" + exprs.bare(operand(0)) + ", " + from + (to < 0 ? "" : ", " + Math.max(0, to - from + 1))
                    + ")";
        }
        return fill("pg_temp.slice($1, $2, $3)");
    }
}
