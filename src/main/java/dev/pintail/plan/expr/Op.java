package dev.pintail.plan.expr;

import dev.pintail.plan.FormulaGuard;
import dev.pintail.plan.LookupIndex;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The primitive operations, with SQL's meaning: None in gives None out, unless said otherwise. Places in text and
 * lists count from 1, in code points. Patterns are in RE2's syntax.
 */
public enum Op {
    AND(Type.BOOLEAN),
    OR(Type.BOOLEAN),
    NOT(Type.BOOLEAN),
    IS_NULL(Type.BOOLEAN),
    IS_NOT_NULL(Type.BOOLEAN),
    EQUAL(Type.BOOLEAN),
    NOT_EQUAL(Type.BOOLEAN),
    /** Equality under which None equals None. */
    SAME(Type.BOOLEAN),
    LESS(Type.BOOLEAN),
    AT_MOST(Type.BOOLEAN),
    /** With both ends included. */
    BETWEEN(Type.BOOLEAN),
    COALESCE,
    NULL_IF,
    /** Skips None. */
    LEAST,
    /** Skips None. */
    GREATEST,

    /** This and the next four give None where an integer would overflow. */
    ADD,
    SUBTRACT,
    MULTIPLY,
    NEGATE,
    ABS,
    DIVIDE(Type.FLOAT),
    /** Of integers, toward zero; None for a divisor of zero. */
    QUOTIENT,
    /** With the dividend's sign. */
    REMAINDER,
    POWER(Type.FLOAT),
    FLOOR,
    CEILING,
    TRUNCATE,
    /** This and the logarithms give None outside their domain. */
    SQUARE_ROOT,
    LN,
    LOG10,
    LOG2,
    EXP,
    /** This and the next four give None outside their domain. Angles are in radians. */
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    /** The angle of the point whose y and x are given. */
    ATAN2,
    /** To a whole float, halves to the even one. */
    ROUND_EVEN,
    IS_NAN(Type.BOOLEAN),
    IS_FINITE(Type.BOOLEAN),
    SIGN_BIT(Type.BOOLEAN),

    CONCAT(Type.TEXT),
    /** Of text or a list. */
    LENGTH(Type.INTEGER),
    BYTE_LENGTH(Type.INTEGER),
    /** One code point for one, whatever its neighbours. */
    LOWER(Type.TEXT),
    /** One code point for one, whatever its neighbours. */
    UPPER(Type.TEXT),
    /** Takes letters apart, and drops the marks. */
    STRIP_ACCENTS(Type.TEXT),
    /** Unicode's composed form, NFC. */
    COMPOSE(Type.TEXT),
    /** Takes the characters of the second text off both ends. */
    TRIM(Type.TEXT),
    /** Takes spaces of any width off both ends, but no tabs or line breaks. */
    TRIM_SPACES(Type.TEXT),
    TRIM_START(Type.TEXT),
    TRIM_END(Type.TEXT),
    REPLACE(Type.TEXT),
    /** Replaces each character of the second text by its counterpart in the third, or by nothing. */
    TRANSLATE(Type.TEXT),
    REPEAT(Type.TEXT),
    /** Of text or a list. */
    CONTAINS(Type.BOOLEAN),
    STARTS_WITH(Type.BOOLEAN),
    ENDS_WITH(Type.BOOLEAN),
    /** Where the second text first stands in the first, or 0. */
    POSITION(Type.INTEGER),
    /** The first code point, or -1. */
    CODE_POINT(Type.INTEGER),
    LAST_CODE_POINT(Type.INTEGER),
    /** The character of a code point, which must be valid or None. */
    CHARACTER(Type.TEXT),
    /** Of text or a list, with both ends included; negative places count from the end. */
    SLICE,
    SPLIT(Type.listOf(Type.TEXT)),
    /** A C format, then its values. */
    PRINTF(Type.TEXT),
    /** A format in braces, then its values. */
    FORMAT(Type.TEXT),
    /** Of the text's UTF-8, in hex digits; likewise the next two. */
    MD5(Type.TEXT),
    SHA1(Type.TEXT),
    SHA256(Type.TEXT),
    /** Of the text's UTF-8. */
    TO_BASE64(Type.TEXT),
    /** None unless the bytes are UTF-8. */
    FROM_BASE64(Type.TEXT),
    /** Puts %XX for each byte but letters, digits and -_.~ of ASCII. */
    URL_ENCODE(Type.TEXT),
    /** Decodes each %XX, and leaves all else. None unless the result is UTF-8. */
    URL_DECODE(Type.TEXT),
    /** Takes a normal form, category or combining, and then a text. None if that is not known. Only Pintail's own engine has it. */
    UNICODE_DATA(Type.TEXT),

    REGEX_SEARCH(Type.BOOLEAN),
    REGEX_FULL_MATCH(Type.BOOLEAN),
    /** A group of the first match, or ''. */
    REGEX_GROUP(Type.TEXT),
    /** A group of every match, with None where the group took no part. */
    REGEX_ALL(Type.listOf(Type.TEXT)),
    REGEX_REPLACE_FIRST(Type.TEXT),
    REGEX_REPLACE_ALL(Type.TEXT),
    REGEX_SPLIT(Type.listOf(Type.TEXT)),

    LIST(operands ->
            Type.listOf(operands.isEmpty() ? Type.NONE : operands.get(0).type())),
    /** None past either end. */
    ITEM(operands -> operands.get(0).type().item()),
    LIST_CONCAT,
    LIST_REVERSE,
    /** Joins the items that are not None, with a constant between them. */
    LIST_JOIN(Type.TEXT),
    LIST_MAP(operands -> Type.listOf(operands.get(1).type())),
    LIST_FILTER,
    /** Ascending, with None last. */
    LIST_SORT,
    /** In no order, and without None. */
    LIST_DISTINCT,
    /** Of floats; None for no items. */
    LIST_SUM(Type.FLOAT),
    /** Of integers, without overflow, or of decimals; None for no items. */
    LIST_WIDE_SUM(Type.decimal(Type.MOST_DIGITS, 0)),
    /** Where an item first stands, or None. */
    LIST_POSITION(Type.INTEGER),
    /** The integers from the first up to but not including the second. */
    RANGE(Type.listOf(Type.INTEGER)),
    /** Whether the first list holds every item of the second. */
    LIST_HAS_ALL(Type.BOOLEAN),

    /** Text to a timestamp, by a strptime format or a list of them; None if none fits. */
    PARSE_TIME(Type.TIMESTAMP),
    /** By a strftime format, in English. */
    FORMAT_TIME(Type.TEXT),
    /** A part's name, such as year, isodow or doy, then a date or timestamp. */
    TIME_PART(Type.INTEGER),
    /** From year, month and day; None if there is no such day. */
    MAKE_DATE(Type.DATE),
    /** In UTC. */
    NOW(Type.TIMESTAMP),
    /** Microseconds since 1970. */
    TO_EPOCH(Type.INTEGER),
    FROM_EPOCH(Type.TIMESTAMP),
    /** The time on the clocks of a zone, at a time in UTC. */
    UTC_TO_ZONE(Type.TIMESTAMP),
    /** The time in UTC, at a time on the clocks of a zone. */
    ZONE_TO_UTC(Type.TIMESTAMP),

    /** Text as compact JSON; None if it is not valid. */
    PARSE_JSON(Type.JSON),
    /** OBJECT, ARRAY, VARCHAR, BOOLEAN, NULL, DOUBLE, BIGINT or UBIGINT; an integer beyond 64 bits counts as DOUBLE. */
    JSON_TYPE(Type.TEXT),
    /** The value at a JSON pointer, or at an index from 0; None if there is none. */
    JSON_GET(Type.JSON),
    /** The items of an array. */
    JSON_ITEMS(Type.listOf(Type.JSON)),
    /** The values of an object. */
    JSON_MEMBERS(Type.listOf(Type.JSON)),
    TO_JSON(Type.JSON),
    /** From keys and values in turn. */
    JSON_OBJECT(Type.JSON),
    JSON_ARRAY(Type.JSON),
    JSON_KEYS(Type.listOf(Type.TEXT)),
    /** The values at a list of JSON pointers. */
    JSON_VALUES(Type.listOf(Type.JSON)),
    /** A JSON string's content, any other value's JSON, and None for null. */
    JSON_TEXT(Type.TEXT),

    /**
     * Takes a fast and an exact operand, which must agree. It gives the fast one where the engine supports that and it is not
     * None, and else the exact one. The next six operations are such fast operands.
     */
    SHORTCUT,
    /** See {@link PlainNumber}. */
    PLAIN_NUMBER,
    /** See {@link PlainTime}. */
    PLAIN_TIME(Type.TIMESTAMP),
    /** Whether any of the texts is one that {@link FormulaGuard} changes. */
    MAY_BE_FORMULA(Type.BOOLEAN),
    /** This and the next give None unless the text is ASCII. */
    ASCII_LOWER(Type.TEXT),
    ASCII_UPPER(Type.TEXT),
    /** Takes ASCII's white space off both ends; None unless what is left starts and ends in ASCII. */
    ASCII_STRIP(Type.TEXT),

    /** This and the next are for row numbers, which cannot overflow, and so need no guard. */
    ROWS_AFTER(Type.INTEGER),
    ROWS_BETWEEN(Type.INTEGER),

    /** The handle of a {@link LookupIndex} and a key: the place of its row, or that it is absent. */
    FIND_IN_INDEX(Type.INTEGER),
    /** The same operands: a fresh place, or absent if the key has a row already. */
    ENTER_IN_INDEX(Type.INTEGER),
    /** The same operands: the place of a row that has all its cells, or a fresh one, or absent. */
    RECALL_IN_INDEX(Type.INTEGER),
    /** The same operands: the place of a row whose one cell is its key, which is added if need be, or absent if there is no room. */
    INTERN_IN_INDEX(Type.INTEGER),
    /** A column's handle, a fresh place and its cell; gives the fresh place. */
    STORE_IN_INDEX(Type.INTEGER),
    /** A column's handle and a place. */
    CELL_IN_INDEX,
    /** The handle of a {@link LookupIndex} and a key: the place of its row, which is added if need be. */
    PLACE_IN_INDEX(Type.INTEGER),
    /** See {@link LookupIndex#offer}. */
    OFFER_ROW(Type.BOOLEAN),
    /** A handle and a row's index in its source: whether that was the best row offered for its place. */
    IS_BEST_ROW(Type.BOOLEAN),

    /** Values and their directions in turn, as one key of bytes that sorts as they do. Only Pintail's own engine has it. */
    SORT_KEY(Type.TEXT),
    /** Calls a program that SQL cannot express: its text, then its arguments as JSON. Only Pintail's own engine can. */
    INTERPRET(Type.TEXT);

    @SuppressWarnings("ImmutableEnumChecker") // The rules hold no state.
    private final Function<List<Expr>, Type> result;

    /** The result has the first operand's type. */
    Op() {
        this(operands -> operands.get(0).type());
    }

    Op(Type type) {
        this(operands -> type);
    }

    Op(Function<List<Expr>, Type> result) {
        this.result = result;
    }

    /** Applies the operation to expressions; a Java string, number or boolean stands for its literal. */
    public Expr of(Object... operands) {
        return over(Arrays.stream(operands).map(Exprs::expr).toList());
    }

    public Expr over(List<? extends Expr> operands) {
        List<Expr> all = List.copyOf(operands);
        return new Expr.Call(this, all, result.apply(all));
    }
}
