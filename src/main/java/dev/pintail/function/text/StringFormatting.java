package dev.pintail.function.text;

import dev.pintail.diagnostic.Wording;
import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.Conversions;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Value.Items;
import dev.pintail.function.Values;
import dev.pintail.function.number.Arithmetic;
import dev.pintail.function.time.DateTimeFunctions;
import dev.pintail.function.time.TimeFormats;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's three ways of putting values into text: {@code %}, {@code str.format} and f-strings. */
public final class StringFormatting {
    private static final Pattern SPEC =
            Pattern.compile("(?s)(?:(.)?([<>=^]))?([+ -])?(0)?(\\d{1,4})?([,_])?(?:\\.(\\d{1,2}))?([sdfe%])?");
    private static final Pattern PERCENT = Pattern.compile("(?s)%(?:%|([-+ 0]*)(\\d{1,4})?(\\.\\d{1,2})?([sdife])|.?)");
    private static final Pattern FIELD = Pattern.compile("\\{\\{|}}|\\{(\\w*)(!s)?(?::([^{}]*))?}|[{}]");

    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "format(value, spec='', /)",
                    "The value as text, by a format such as ',.2f'.",
                    "format(1234.5, ',.2f')",
                    "'1,234.50'",
                    call -> Value.of(format(
                            call.block(),
                            call.value("value"),
                            call.values().containsKey("spec") ? call.constantText("spec") : ""))),
            new Builtin(
                    "str.format(*values, **named)",
                    "The text with values in its {} fields.",
                    "'{}: {share:.1%}'.format('DE', share=0.125)",
                    "'DE: 12.5%'",
                    StringFormatting::fill));

    private StringFormatting() {}

    /** Python's {@code format}. None with a format is None. */
    public static Expr format(Block block, Value value, String spec) {
        if (spec.isEmpty()) {
            return Conversions.text(block, value);
        }
        return Values.across(block, value, one -> {
            Expr expr = block.let(Arithmetic.number(Values.scalar(one)));
            Matcher parts = SPEC.matcher(spec);
            if (DateTimeFunctions.isDay(expr)) {
                return TimeFormats.format(expr, spec);
            } else if (!parts.matches()) {
                throw new UntranslatableException("the format " + Wording.quote(spec));
            }
            return Exprs.isNone(expr) ? Exprs.none(Type.TEXT) : formatted(block, expr, parts);
        });
    }

    private static Expr formatted(Block block, Expr value, Matcher spec) {
        boolean text = value.type().is(Type.Kind.TEXT);
        boolean zeros = spec.group(4) != null;
        String fill = Objects.requireNonNullElse(spec.group(1), zeros ? "0" : " ");
        String numberAlign = zeros ? "=" : ">";
        char align = Objects.requireNonNullElse(spec.group(2), text ? "<" : numberAlign)
                .charAt(0);
        String type = Objects.requireNonNullElse(spec.group(8), "");
        boolean grouped = spec.group(6) != null;
        if (text && "dfe%".contains(type) && !type.isEmpty()) {
            throw Values.textAgainstNumber("formatted as");
        } else if (text
                ? align == '=' || grouped || spec.group(3) != null
                : !value.type().isNumber() || (grouped && align == '=' && fill.equals("0"))) {
            throw new UntranslatableException("the format " + Wording.quote(spec.group()) + " of this value");
        }
        Expr sign = Exprs.expr("");
        Expr body = spec.group(7) == null ? value : Op.SLICE.of(value, 1, Integer.parseInt(spec.group(7)));
        if (!text) {
            Expr signed = block.let(digits(block, value, type, spec.group(7), grouped));
            sign = block.let(Exprs.when(
                    Op.STARTS_WITH.of(signed, "-"),
                    "-",
                    Objects.requireNonNullElse(spec.group(3), "").replace("-", "")));
            body = Op.TRIM_START.of(grouped ? Op.REPLACE.of(signed, ",", spec.group(6)) : signed, "-");
        }
        return spec.group(5) == null
                ? Exprs.concat(sign, body)
                : TextLayoutMethods.pad(
                        block, sign, block.let(body), Exprs.expr(Long.valueOf(spec.group(5))), fill, align);
    }

    private static Expr digits(Block block, Expr number, String type, @Nullable String precision, boolean grouped) {
        String comma = grouped ? "," : "";
        if (number.type().is(Type.Kind.INTEGER) && precision == null && (type.isEmpty() || type.equals("d"))) {
            return grouped ? Op.FORMAT.of("{:,}", number) : Exprs.cast(number, Type.TEXT);
        } else if (type.isEmpty() && precision == null && !grouped) {
            return Conversions.textOrNone(number);
        } else if (!Set.of("f", "e", "%").contains(type) || (grouped && type.equals("e"))) {
            throw new UntranslatableException("this format of a number");
        }
        Expr real = Exprs.cast(number, Type.FLOAT);
        // Past 17 digits the engine's are not the float's own.
        int places = Integer.parseInt(Objects.requireNonNullElse(precision, "6")) + (type.equals("%") ? 2 : 0);
        block.assumeNot(
                type.equals("e")
                        ? Exprs.expr(places > 16)
                        : Exprs.and(Op.IS_FINITE.of(real), Op.AT_MOST.of(Math.pow(10, 17 - places), Op.ABS.of(real))),
                "a float with more than 17 digits");
        String form =
                "{:" + comma + "." + Objects.requireNonNullElse(precision, "6") + (type.equals("e") ? "e}" : "f}");
        Expr text =
                Op.REPLACE.of(Op.FORMAT.of(form, type.equals("%") ? Op.MULTIPLY.of(real, 100.0) : real), "-nan", "nan");
        return type.equals("%") ? Exprs.concat(text, "%") : text;
    }

    /** {@code template % values}. */
    public static Expr percent(Block block, Expr template, Value values) {
        String text = Exprs.constant(template, String.class)
                .orElseThrow(() -> new UntranslatableException("% with a format that is not a constant"));
        if (values instanceof Value.Wrapped) {
            throw new UntranslatableException("% with a " + values.typeName());
        }
        List<Value> given =
                values instanceof Items tuple && tuple.typeName().equals("tuple") ? tuple.items() : List.of(values);
        Iterator<Value> next = given.iterator();
        Expr result = replacing(text, PERCENT, field -> {
            if (field.group().equals("%%")) {
                return Exprs.expr("%");
            } else if (field.group(4) == null || !next.hasNext()) {
                throw new UntranslatableException("this use of %");
            }
            return percentField(block, field, next.next());
        });
        if (next.hasNext()) {
            throw new UntranslatableException("% with more values than fields");
        }
        return result;
    }

    private static Expr percentField(Block block, Matcher field, Value value) {
        String flags = field.group(1);
        String width = Objects.requireNonNullElse(field.group(2), "");
        String precision = Objects.requireNonNullElse(field.group(3), "");
        String type = field.group(4).replace('i', 'd');
        boolean left = flags.contains("-");
        if (type.equals("s")) {
            return format(
                    block, Value.of(Conversions.text(block, value)), (left ? "<" : ">") + width + precision + type);
        }
        String right = flags.contains("0") ? "0=" : ">";
        String space = flags.contains(" ") ? " " : "";
        String spec = (left ? "<" : right) + (flags.contains("+") ? "+" : space) + width + precision + type;
        Value number = Values.each(
                block,
                value,
                one -> type.equals("d") && one.typeName().equals("float")
                        ? Value.of(Conversions.whole(block, Values.scalar(one), Op.TRUNCATE))
                        : one);
        return Values.across(block, number, one -> {
            if (DateTimeFunctions.isDay(Values.scalar(one))) {
                throw new UntranslatableException("a date as a number");
            }
            return format(block, one, spec);
        });
    }

    private static Value fill(Arguments call) {
        List<Value> values = ((Items) call.value("values")).items();
        Map<Expr.Literal, Value> named = ((Value.Entries) call.value("named")).entries();
        int[] automatic = {0};
        Set<Boolean> numbering = new HashSet<>();
        return Value.of(replacing(call.constantText(Arguments.SELF), FIELD, field -> {
            String name = field.group(1);
            if (name == null && field.group().length() == 2) {
                return Exprs.expr(field.group().substring(1));
            }
            Value value = name == null ? null : named.get(new Expr.Literal(name, Type.TEXT));
            if (name != null && name.matches("\\d{0,4}")) {
                numbering.add(name.isEmpty());
                int index = name.isEmpty() ? automatic[0]++ : Integer.parseInt(name);
                value = index < values.size() && numbering.size() == 1 ? values.get(index) : null;
            }
            if (value == null) {
                throw new UntranslatableException("the field " + Wording.quote(field.group()) + " of a format");
            }
            return format(
                    call.block(),
                    field.group(2) == null ? value : Value.of(Conversions.text(call.block(), value)),
                    Objects.requireNonNullElse(field.group(3), ""));
        }));
    }

    static Expr replacing(String template, Pattern fields, Function<Matcher, Expr> replacement) {
        List<Object> parts = new ArrayList<>();
        int at = 0;
        for (Matcher field = fields.matcher(template); field.find(); at = field.end()) {
            parts.addAll(List.of(template.substring(at, field.start()), replacement.apply(field)));
        }
        parts.add(template.substring(at));
        return Exprs.concat(parts.stream().filter(part -> !part.equals("")).toArray());
    }
}
