package dev.pintail.step.combine;

import static dev.pintail.step.option.OptionType.COLUMN;
import static dev.pintail.step.option.OptionType.COLUMNS;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.JoinBuilder;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.Example;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.ColumnType;
import dev.pintail.step.option.Option;
import java.util.ArrayList;
import java.util.List;

public final class AsOfJoin {
    private static final Option<Field> FIELD = Option.of("field", "Time column", COLUMN, "A date, a time or a number.");
    private static final Option<Field> RIGHT_FIELD = Option.optional(
            "right_field", "Right time column", new ColumnType(Join.RIGHT), "Without it, the column of the same name.");
    private static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Also match on", COLUMNS, "Columns that both sides have, and that must be equal.")
            .orElse(List.of())
            .shownFirst();
    private static final Option<String> TIES = Option.of(
                    "ties",
                    "Right rows of one time",
                    ChoiceType.of("stop", "first", "last"),
                    "Which counts if they differ. stop ends the run at a row that would take one of them.")
            .orElse("stop");

    public static final StepType TYPE = StepType.named(
                    "asofjoin", "Join the latest earlier row", StepCategory.COMBINE, "mdi2t-timeline-clock-outline")
            .help("Adds the columns of the right row whose time is the latest that is not after this row's.")
            .caption("Join the latest row by {field}")
            .aliases("merge_asof", "nearest", "valid from", "approximate match")
            .options(Join.RIGHT, FIELD, RIGHT_FIELD, KEYS, TIES, Join.FIELDS, Join.SUFFIXES)
            .example(Example.of("""
                    {"right": "other", "field": "Day"}""", """
                    Day
                    1
                    4
                    9
                    """, """
                    Day, Price
                    1, null
                    4, 10
                    9, 12
                    """).withOther("""
                    Day, Price
                    2, 10
                    9, 12
                    """))
            .lower(AsOfJoin::lower);

    private AsOfJoin() {}

    private static Table lower(LoweringContext step) {
        Table right = step.table(Join.RIGHT);
        Field time = step.get(FIELD);
        requireTime(step, FIELD, time);
        List<Field> ours = new ArrayList<>(step.get(KEYS));
        List<Field> theirs = new ArrayList<>(JoinKeys.counterparts(step, KEYS, ours, right));
        ours.add(time);
        theirs.add(step.find(RIGHT_FIELD)
                .orElseGet(() ->
                        JoinKeys.counterparts(step, FIELD, List.of(time), right).get(0)));
        requireTime(step, step.options().has(RIGHT_FIELD) ? RIGHT_FIELD : FIELD, theirs.get(theirs.size() - 1));
        JoinKeys keys = step.about(FIELD, () -> JoinKeys.of(step, right, ours, theirs));
        List<Field> shared = theirs.stream()
                .filter(field -> new Schema(ours.stream().distinct().toList()).has(field.name()))
                .toList();
        List<Field> wanted =
                step.find(Join.FIELDS).orElse(right.schema().without(shared).fields());
        AggregateCall rank = AggregateCall.rank(keys.right().order());
        AggregateCall count = AggregateCall.of("rows", AggregateCall.AggregateFunction.COUNT);
        List<AggregateCall> measures = new ArrayList<>(List.of(rank, count));
        Block block = new Block();
        Column conflict = block.define("conflict", conflict(wanted, measures));
        Expr chosen = Op.EQUAL.of(rank.column(), step.get(TIES).equals("first") ? 1 : count.column());
        Table candidates = keys.right().window(keys.rightColumns(), measures).filter(chosen);
        JoinBuilder pairing = new JoinBuilder(keys.left(), candidates.compute(block));
        List<Field> added = wanted.stream()
                .map(field -> new Field(field.name(), pairing.take(field.column())))
                .toList();
        Column reason = pairing.take(conflict);
        Table joined = pairing.asOf(keys.pairs());
        return (step.get(TIES).equals("stop") ? step.failures().stop(joined, reason) : joined)
                .withSchema(Join.combined(step, step.input().schema().fields(), added));
    }

    /** A reason, where right rows of one time differ in a column. Adds the measures that tell. */
    private static Expr conflict(List<Field> fields, List<AggregateCall> measures) {
        List<Expr.When> reasons = new ArrayList<>();
        for (Field field : fields) {
            Expr text = Exprs.coalesce(Exprs.asText(field.column()), "");
            AggregateCall least = AggregateCall.of("least", AggregateCall.AggregateFunction.MIN, text);
            AggregateCall greatest = AggregateCall.of("greatest", AggregateCall.AggregateFunction.MAX, text);
            measures.addAll(List.of(least, greatest));
            String advice = " in " + Wording.quote(field.name())
                    + ". Set 'keys' to tell them apart, or 'ties' to first or last";
            Expr both = Exprs.concat(
                    "Right rows of the same time have both ",
                    Exprs.shown(least.column()),
                    " and ",
                    Exprs.shown(greatest.column()),
                    advice);
            reasons.add(new Expr.When(Op.NOT_EQUAL.of(least.column(), greatest.column()), both));
        }
        return Exprs.cases(reasons, Exprs.none(Type.TEXT));
    }

    private static void requireTime(LoweringContext step, Option<Field> option, Field time) {
        if (time.type().is(Type.Kind.TEXT)
                || time.type().is(Type.Kind.JSON)
                || time.type().is(Type.Kind.LIST)) {
            throw step.refuse(
                    option,
                    "The " + time.type().label() + " column " + Wording.quote(time.name()) + " has no order in time.",
                    "Convert it with a convertdates or convertnumbers step first.");
        }
    }
}
