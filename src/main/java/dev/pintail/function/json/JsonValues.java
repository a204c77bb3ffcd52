package dev.pintail.function.json;

import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.Conversions;
import dev.pintail.function.Iterables;
import dev.pintail.function.Iterables.Produced;
import dev.pintail.function.SparseDict;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.function.number.Arithmetic;
import dev.pintail.function.time.DateTimeFunctions;
import dev.pintail.function.time.TimeFormats;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Values whose type only the data can tell, and Python's {@code json} module. */
public final class JsonValues {
    /** The tags of {@link #tag}, and of the interpreter's answers. */
    public static final String BOOLEAN = "B";

    public static final String INTEGER = "I";
    public static final String FLOAT = "F";
    public static final String TEXT = "S";
    /** An array of texts only. */
    public static final String TEXTS = "L";

    public static final String ARRAY = "A";
    public static final String OBJECT = "O";

    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "json.loads(text, /)",
                    "The value that JSON text spells.",
                    "json.loads('{\"a\": [1, 2]}')['a'][-1]",
                    "2",
                    JsonValues::parse),
            new Builtin(
                    "json.dumps(value, /)",
                    "The value as JSON text.",
                    "json.dumps({'a': [1, 'é']})",
                    "'{\"a\": [1, \"\\\\u00e9\"]}'",
                    call -> Value.of(dump(call.block(), call.value("value")))));

    private JsonValues() {}

    /** JSON's null as None. */
    public static Expr present(Expr json) {
        return Op.NULL_IF.of(json, new Expr.Literal("null", Type.JSON));
    }

    /** The JSON pointer to an object's member. */
    public static String pointer(String key) {
        return "/" + key.replace("~", "~0").replace("/", "~1");
    }

    /** The Python type of a named JSON value, as one letter; None for None. */
    public static Expr tag(Block block, Expr json) {
        Expr text = block.let(Exprs.cast(json, Type.TEXT));
        Expr allTexts = Exprs.not(Iterables.some(
                Op.JSON_ITEMS.of(json),
                item -> Exprs.not(Exprs.isTrue(Op.STARTS_WITH.of(Exprs.cast(item, Type.TEXT), "\"")))));
        return Exprs.cases(
                List.of(
                        new Expr.When(Op.STARTS_WITH.of(text, "\""), Exprs.expr(TEXT)),
                        new Expr.When(Op.STARTS_WITH.of(text, "{"), Exprs.expr(OBJECT)),
                        new Expr.When(Op.STARTS_WITH.of(text, "["), Exprs.when(allTexts, TEXTS, ARRAY)),
                        new Expr.When(Op.REGEX_FULL_MATCH.of(text, "-?[0-9]+"), Exprs.expr(INTEGER)),
                        new Expr.When(Op.REGEX_FULL_MATCH.of(text, "true|false"), Exprs.expr(BOOLEAN)),
                        new Expr.When(Op.NOT_EQUAL.of(text, "null"), Exprs.expr(FLOAT))),
                Exprs.NONE);
    }

    /** The value of JSON text that has the tag, in the current branch. */
    public static Value typed(Block block, String tag, Expr text, Set<String> allTags) {
        Expr json = Exprs.cast(text, Type.TEXT);
        return switch (tag) {
            case BOOLEAN -> Value.of(Op.EQUAL.of(json, "true"));
            case INTEGER -> {
                Expr number = block.let(Exprs.cast(json, Type.INTEGER));
                block.fail(Exprs.isNull(number), Arithmetic.TOO_LARGE);
                yield Value.of(number);
            }
            case FLOAT -> Value.of(Exprs.cast(json, Type.FLOAT));
            case TEXT -> Value.of(Op.JSON_TEXT.of(asJson(text)));
            case OBJECT -> new Value.Wrapped("dict", asJson(text));
            default -> {
                Expr items = Op.JSON_ITEMS.of(asJson(text));
                yield allTags.contains(ARRAY)
                        ? new Value.Wrapped("list", asJson(text))
                        : Value.of(Op.LIST_MAP.of(items, Exprs.lambda(items, item -> Op.JSON_TEXT.of(item))));
            }
        };
    }

    private static Expr asJson(Expr text) {
        return text.type().is(Type.Kind.JSON) ? text : Op.PARSE_JSON.of(text);
    }

    /** The JSON in a value that is nested, or not yet typed. */
    public static Optional<Expr> jsonOf(Value value) {
        Expr expr = Values.held(value).orElse(Exprs.NONE);
        return expr.type().is(Type.Kind.JSON) ? Optional.of(expr) : Optional.empty();
    }

    private static Value parse(Arguments call) {
        Block block = call.block();
        Expr text = call.text("text");
        Expr json = block.let("json", Op.PARSE_JSON.of(text));
        // The engine takes a comma before a closing bracket, and nan in any case; Python takes half a surrogate pair.
        block.assumeNot(
                Op.REGEX_SEARCH.of(
                        text,
                        "(?i),\\s*[]}]|(?:^|[\\[,:])\\s*-?(?:nan|inf(?:inity)?)\\s*(?:[]},]|$)|\\\\ud[89a-f]|[0-9]e\\+?[0-9]{3}"),
                "unusual JSON");
        block.fail(
                Exprs.and(Exprs.isNull(json), Exprs.notNull(text)),
                Exprs.concat("JSONDecodeError: ", Exprs.shown(text), " is not JSON"));
        return Value.of(present(json));
    }

    /** An object's value for a key; None if the key is absent, and JSON's null for null. Of two equal keys the last counts. */
    public static Expr member(Expr object, Expr key) {
        return Op.ITEM.of(
                Op.JSON_MEMBERS.of(object),
                Op.NEGATE.of(Op.LIST_POSITION.of(Op.LIST_REVERSE.of(Op.JSON_KEYS.of(object)), key)));
    }

    /** Any value as JSON, for a column or the interpreter. */
    public static Expr toJson(Block block, Value value) {
        return Values.across(block, value, one -> {
            if (one instanceof Value.Entries dict) {
                List<Expr> members = new ArrayList<>();
                dict.entries()
                        .forEach((key, member) ->
                                members.addAll(List.of(Exprs.cast(textKey(key), Type.TEXT), toJson(block, member))));
                return Op.JSON_OBJECT.over(members);
            } else if (one instanceof SparseDict dict) {
                List<Expr> members = new ArrayList<>();
                dict.entries().forEach((key, member) -> {
                    String name = PythonJson.of(String.valueOf(textKey(key).value()));
                    Expr text = Exprs.coalesce(Exprs.cast(toJson(block, member), Type.TEXT), "null");
                    members.add(Exprs.when(dict.has(key), Exprs.concat(name + ":", text)));
                });
                Expr joined = Exprs.coalesce(Op.LIST_JOIN.of(Op.LIST.over(members), ","), "");
                return Op.PARSE_JSON.of(Exprs.concat("{", joined, "}"));
            } else if (one instanceof Value.Items items
                    && Set.of("list", "tuple", "calendar").contains(items.typeName())) {
                return Op.JSON_ARRAY.over(
                        items.items().stream().map(item -> toJson(block, item)).toList());
            }
            Expr expr = block.let(jsonOf(one).orElseGet(() -> Values.scalar(one)));
            if (expr instanceof Column) {
                block.fail(Casts.loses(expr, Type.JSON), Casts.reason(expr, Type.JSON));
            }
            return Exprs.cast(DateTimeFunctions.isDay(expr) ? TimeFormats.isoText(expr, "T") : expr, Type.JSON);
        });
    }

    private static Expr.Literal textKey(Expr.Literal key) {
        if (!key.type().is(Type.Kind.TEXT) && !key.type().is(Type.Kind.INTEGER)) {
            throw new UntranslatableException("a " + Value.of(key).typeName() + " as a key in JSON");
        }
        return key;
    }

    /** As json.dumps writes it, with spaces and ASCII escapes. */
    private static Expr dump(Block block, Value value) {
        return Values.across(block, value, one -> {
            List<Object> parts = new ArrayList<>();
            if (one instanceof Value.Entries dict) {
                dict.entries().forEach((key, member) -> {
                    Expr name = dump(block, Value.of(Exprs.cast(textKey(key), Type.TEXT)));
                    parts.addAll(List.of(parts.isEmpty() ? "" : ", ", name, ": ", dump(block, member)));
                });
                return Exprs.concat("{", Exprs.concat(parts.toArray()), "}");
            } else if (one instanceof Value.Items items
                    && Set.of("list", "tuple").contains(items.typeName())) {
                items.items().forEach(item -> parts.addAll(List.of(parts.isEmpty() ? "" : ", ", dump(block, item))));
                return Exprs.concat("[", Exprs.concat(parts.toArray()), "]");
            }
            Expr expr = block.let(Values.scalar(one));
            Expr text = switch (expr.type().kind()) {
                case NONE, BOOLEAN, INTEGER -> Exprs.cast(expr, Type.TEXT);
                case FLOAT ->
                    Op.REPLACE.of(Op.REPLACE.of(Conversions.textOrNone(expr), "inf", "Infinity"), "nan", "NaN");
                case TEXT -> quoted(block, expr);
                case LIST -> {
                    Value items = Iterables.loop(
                            block, "list", one, (inner, item) -> new Produced(Exprs.TRUE, Value.of(dump(inner, item))));
                    yield Exprs.concat("[", Op.LIST_JOIN.of(Values.scalar(items), ", "), "]");
                }
                default -> throw new UntranslatableException("a " + one.typeName() + " in json.dumps");
            };
            return Exprs.coalesce(text, "null");
        });
    }

    private static Expr quoted(Block block, Expr text) {
        block.assumeNot(Op.REGEX_SEARCH.of(text, "[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f]"), "control characters in JSON");
        Expr json = block.let(Exprs.cast(Op.TO_JSON.of(text), Type.TEXT));
        Expr characters = Op.SPLIT.of(json, "");
        Expr escaped = Op.LIST_MAP.of(characters, Exprs.lambda(characters, each -> {
            Expr code = Op.CODE_POINT.of(each);
            Expr above = Op.SUBTRACT.of(code, 0x10000);
            Expr pair = Op.PRINTF.of(
                    "\\u%04x\\u%04x",
                    Op.ADD.of(0xd800, Op.QUOTIENT.of(above, 0x400)), Op.ADD.of(0xdc00, Op.REMAINDER.of(above, 0x400)));
            return Exprs.when(
                    Op.LESS.of(code, 127),
                    each,
                    Exprs.when(Op.LESS.of(code, 0x10000), Op.PRINTF.of("\\u%04x", code), pair));
        }));
        return Exprs.when(Op.REGEX_SEARCH.of(json, "[^ -~]"), Op.LIST_JOIN.of(escaped, ""), json);
    }
}
