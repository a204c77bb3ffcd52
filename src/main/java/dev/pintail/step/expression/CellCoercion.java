package dev.pintail.step.expression;

import dev.pintail.diagnostic.Wording;
import dev.pintail.function.text.Unicode;
import dev.pintail.plan.Field;
import dev.pintail.plan.UnionBuilder;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Routine;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.Parameters;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** How the steps mix a column's cells with constants and with other columns' cells. */
public final class CellCoercion {
    private static final String SPACE = "[" + Unicode.SPACE_CLASS + "]*";

    /** Statistics offices write dots, a colon with perhaps a flag (Eurostat), or a letter in brackets (the UK's). */
    private static final String NO_VALUE = "(?i)" + SPACE
            + "(?:[-–—]*|#?n/?a|n\\.a\\.|none|null|nan|\\\\N|[.…]+|:(?: [a-z]{1,3})?|\\[[cxz]\\])" + SPACE;

    private CellCoercion() {}

    /** Whether a text is empty or a mark for a missing number or date. */
    public static Expr isNoValue(Expr text) {
        return Op.REGEX_FULL_MATCH.of(text, NO_VALUE);
    }

    /**
     * Has a script stop at a text that a routine has not read, though it is no mark for a missing value.
     *
     * @param what such as "number"
     */
    public static void requireRead(RowBuilder row, Field field, Expr text, Expr value, String what) {
        Column name = Column.root("field", Type.TEXT);
        Column cell = Column.root("cell", Type.TEXT);
        Column read = Column.root("parsed", value.type());
        Expr message =
                Exprs.concat("Column '", name, "': ", Exprs.shown(cell), " is not a " + what + " in a known form.");
        Expr reason = new Routine(
                        "unread_" + what,
                        "Why a cell gave no " + what + ", unless it is empty or like n/a.",
                        List.of(name, cell, read),
                        Exprs.when(Exprs.and(Exprs.isNull(read), Exprs.not(isNoValue(cell))), message))
                .of(Exprs.expr(field.name()), text, value);
        row.replanIf(Exprs.notNull(reason), reason);
    }

    /** Whether a text has not been read as a value, though it is no mark for a missing one. */
    public static Expr isUnread(Expr text, Expr value) {
        return Exprs.when(Exprs.isNull(value), Exprs.not(isNoValue(text)), false);
    }

    /**
     * Named values in the one type that holds them all. The run stops at a value which that type would change.
     *
     * @param names the column that each value comes from
     */
    public static List<Expr> alike(Block block, List<String> names, List<? extends Expr> values) {
        Type type = values.stream().map(Expr::type).reduce(UnionBuilder::mixed).orElse(Type.NONE);
        return IntStream.range(0, values.size())
                .mapToObj(i -> Casts.checked(block, names.get(i), values.get(i), type))
                .toList();
    }

    /** The first of the values that is not None, in the type of {@link #alike}. Only that one must fit the type. */
    public static Expr first(Block block, List<String> names, List<? extends Expr> values) {
        Type type = values.stream().map(Expr::type).reduce(UnionBuilder::mixed).orElse(Type.NONE);
        List<Expr> cast = new ArrayList<>();
        Expr open = Exprs.TRUE;
        for (Expr value : values) {
            block.raise(
                    Block.Concern.STOP,
                    Exprs.and(open, Casts.loses(value, type)),
                    Casts.reason(names.get(cast.size()), value, type));
            cast.add(Exprs.cast(value, type));
            open = block.let("open", Exprs.and(open, Exprs.isNull(value)));
        }
        return Exprs.coalesce(cast.toArray());
    }

    /** JSON has no dates, so beside a column of dates a text in ISO form is one. */
    public static Expr beside(Type column, Expr constant) {
        Optional<String> text = Exprs.constant(constant, String.class);
        if (text.isEmpty() || !isDay(column)) {
            return constant;
        }
        try {
            return Exprs.expr(
                    text.get().contains(":")
                            ? LocalDateTime.parse(text.get().replace(' ', 'T'))
                            : LocalDate.parse(text.get()));
        } catch (DateTimeParseException noDate) {
            return constant;
        }
    }

    public static boolean isDay(Type type) {
        return type.is(Type.Kind.DATE) || type.is(Type.Kind.TIMESTAMP);
    }

    public static List<Column> columns(List<Field> fields) {
        return fields.stream().map(Field::column).toList();
    }

    /** Refuses a list of new names that holds one twice. */
    public static List<String> distinctNames(LoweringContext step, Option<List<String>> option) {
        List<String> names = step.get(option);
        if (Set.copyOf(names).size() < names.size()) {
            throw step.refuse(option, "Two columns would have the same name.", null);
        }
        return names;
    }

    /** The reason for which a cell fails, such as "Column 'Cost': 'n.a' is not a number". */
    public static Expr about(Field field, Expr cell, String predicate) {
        return Exprs.concat("Column " + Wording.quote(field.name()) + ": ", Exprs.shown(cell), " " + predicate);
    }

    /** The reason to plan again at a value that does not have the type which was detected for its column. */
    public static Expr ofOtherType(String column, Expr value, Type type) {
        return Exprs.concat(
                "Column " + Wording.quote(column) + " holds ", Exprs.shown(value), ", and was " + type.label() + ".");
    }

    /** As one constant, which the engine reads far faster than so many. */
    public static Expr textList(Collection<String> texts) {
        return Exprs.cast(Parameters.literal(List.copyOf(texts)), Type.listOf(Type.TEXT));
    }
}
