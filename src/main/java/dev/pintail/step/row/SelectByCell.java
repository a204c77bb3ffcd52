package dev.pintail.step.row;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.Example;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.expression.TextOrderCheck;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The select steps that look at one column. */
public final class SelectByCell {
    private static final Option<Field> FIELD =
            Option.of("field", "Column", OptionType.COLUMN, "The column to look at.");
    private static final Option<Expr> VALUE = Option.of(
            "value",
            "Value",
            OptionType.CONSTANT,
            "Text for a text column, a number for a number column, and 2026-03-31 for a date.");
    private static final Option<List<Expr>> VALUES =
            Option.of("values", "Values", new ListType<>(OptionType.CONSTANT), "The values to look for.");

    private static final List<String> NUMBERS = List.of("0", "5", "9", "null");
    private static final List<String> TEXTS = List.of("\"Brand\"", "\"Sale\"", "\"\"", "null");

    public static final List<StepType> ALL = List.of(
            comparing("selecteq", "equal to", "==", 1),
            comparing("selectne", "not equal to", "!=", 0, 2, 3),
            comparing("selectgt", "greater than", ">", 2),
            comparing("selectge", "at least", ">=", 1, 2),
            comparing("selectlt", "less than", "<", 0),
            comparing("selectle", "at most", "<=", 0, 1),
            with(
                    VALUE,
                    named(
                                    "selectcontains",
                                    "containing a value",
                                    "holds a text, or as a list holds an item",
                                    "contains {value}")
                            .example(example(TEXTS, ", \"value\": \"ran\"", 0)),
                    CellTest::contains),
            with(
                    VALUES,
                    named("selectin", "in a list", "is one of these values", "is one of {values}")
                            .example(example(NUMBERS, ", \"values\": [5, 9]", 1, 2)),
                    CellTest::isIn),
            with(
                    VALUES,
                    named("selectnotin", "not in a list", "is none of these values", "is none of {values}")
                            .example(example(NUMBERS, ", \"values\": [5, 9]", 0, 3)),
                    (cell, values) -> Exprs.not(cell.isIn(values))),
            testing(
                    named("selectnone", "with an empty cell", "is None or ''", "is blank")
                            .example(example(TEXTS, "", 2, 3)),
                    CellTest::isEmpty),
            testing(
                    named("selectnotnone", "with a filled cell", "is neither None nor ''", "is not blank")
                            .example(example(TEXTS, "", 0, 1)),
                    cell -> Exprs.not(cell.isEmpty())),
            byTruth(
                    named("selecttrue", "that are true", "is not None, '', 0 or False", "is true")
                            .example(example(NUMBERS, "", 1, 2)),
                    CellTest::isTrue),
            byTruth(
                    named("selectfalse", "that are false", "is None, '', 0 or False", "is false")
                            .example(example(NUMBERS, "", 0, 3)),
                    cell -> Exprs.not(cell.isTrue())));

    private SelectByCell() {}

    private static StepType.Builder named(String name, String title, String condition, String caption) {
        return Selection.named(name, "Keep rows " + title)
                .help("Keeps the rows whose cell " + condition + ".")
                .caption(stored -> Selection.caption(stored, "{field} " + caption))
                .traits(StepTrait.UNLISTED);
    }

    private static StepType comparing(String name, String words, String operator, int... kept) {
        StepType.Builder type = named(name, words + " a value", "is " + words + " a value", "is " + words + " {value}")
                .example(example(NUMBERS, ", \"value\": 5", kept));
        if (!operator.matches("[<>].*")) {
            return with(VALUE, type, (cell, value) -> cell.compare(operator, value));
        }
        return type.rowsCanFail()
                .options(FIELD, VALUE, Selection.COMPLEMENT, TextOrderCheck.AS_TEXT)
                .lower(step -> {
                    Table input = Exprs.constant(step.get(VALUE), String.class)
                            .map(bound -> TextOrderCheck.checked(step, step.input(), step.get(FIELD), List.of(bound)))
                            .orElseGet(step::input);
                    return step.about(VALUE, () -> lower(step, input, cell -> cell.compare(operator, step.get(VALUE))));
                });
    }

    private static <T> StepType with(Option<T> option, StepType.Builder type, BiFunction<CellTest, T, Expr> test) {
        return type.options(FIELD, option, Selection.COMPLEMENT)
                .lower(step -> step.about(
                        option, () -> lower(step, step.input(), cell -> test.apply(cell, step.get(option)))));
    }

    private static StepType testing(StepType.Builder type, Function<CellTest, Expr> test) {
        return type.options(FIELD, Selection.COMPLEMENT).lower(step -> lower(step, step.input(), test));
    }

    private static StepType byTruth(StepType.Builder type, Function<CellTest, Expr> test) {
        return type.options(FIELD, Selection.COMPLEMENT).lower(step -> {
            if (step.get(FIELD).type().is(Type.Kind.TEXT)) {
                refuseFalseAsText(step, step.get(FIELD));
            }
            return lower(step, step.input(), test);
        });
    }

    /** The texts '0' and 'false' are true, which nobody means in a column of nothing but numbers or flags. */
    private static void refuseFalseAsText(LoweringContext step, Field field) {
        Column text = field.column();
        AggregateCall falseText = AggregateCall.of("false", AggregateCall.AggregateFunction.MIN, text)
                .where(Op.REGEX_FULL_MATCH.of(text, "(?i) *(?:false|-?0+(?:[.,]0+)?) *"));
        AggregateCall others = AggregateCall.of("others", AggregateCall.AggregateFunction.COUNT)
                .where(Exprs.not(Exprs.or(
                        Op.REGEX_FULL_MATCH.of(text, "(?i) *(?:true|false|[-+]?[0-9.,]+) *"),
                        CellCoercion.isNoValue(text))));
        String advice = "is text, and so would count as true. Convert the column first, or compare it in a select step";
        Expr onlyFlags = Exprs.and(Exprs.notNull(falseText.column()), Op.EQUAL.of(others.column(), 0));
        Table totals = step.input().aggregate(List.of(), List.of(falseText, others), true);
        step.failures().stopIf(totals, onlyFlags, CellCoercion.about(field, falseText.column(), advice));
    }

    private static Table lower(LoweringContext step, Table input, Function<CellTest, Expr> test) {
        RowBuilder row = step.row(input);
        return Selection.lower(step, row, test.apply(new CellTest(row, step.get(FIELD))));
    }

    private static Example example(List<String> cells, String moreOptions, int... kept) {
        String name = cells.equals(NUMBERS) ? "Clicks" : "Campaign";
        Function<Stream<String>, String> table = rows -> rows.collect(Collectors.joining("\n", name + "\n", "\n"));
        return Example.of(
                "{\"field\": \"" + name + "\"" + moreOptions + "}",
                table.apply(cells.stream()),
                table.apply(Arrays.stream(kept).mapToObj(cells::get)));
    }
}
