package dev.pintail.step.combine;

import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Pairing;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.Example;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.StepType;
import java.util.ArrayList;
import java.util.List;

public final class AsOfJoin {
    private static final Option<Field> FIELD =
            Option.of("field", "Time column", Kind.COLUMN, "A date, a time or a number.");
    private static final Option<Field> RIGHT_FIELD = Option.of(
                    "right_field",
                    "Right time column",
                    new Kind.ColumnOf(Join.RIGHT),
                    "Without it, the column of the same name.")
            .optional();
    private static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Also match on", Kind.COLUMNS, "Columns that both sides have, and that must be equal.")
            .orElse(List.of());

    public static final StepType TYPE = StepType.named(
                    "asofjoin", "Join the latest earlier row", Family.COMBINE, "mdi2t-timeline-clock-outline")
            .help(
                    "Adds the columns of the right row whose time is the latest that is not after this row's. Of several with that time, the last counts.")
            .aliases("merge_asof", "nearest", "valid from", "approximate match")
            .options(Join.RIGHT, FIELD, RIGHT_FIELD, KEYS, Join.FIELDS, Join.SUFFIXES)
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

    private static Table lower(Lowering step) {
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
        JoinKeys keys = step.options().about(FIELD, () -> JoinKeys.of(step, right, ours, theirs));
        Measure rank = Measure.rank(keys.right().order());
        Measure count = Measure.of("rows", Measure.Fold.COUNT);
        Pairing pairing = new Pairing(
                keys.left(),
                keys.right()
                        .window(keys.rightColumns(), List.of(rank, count))
                        .filter(Op.EQUAL.of(rank.column(), count.column())));
        List<Field> shared = theirs.stream()
                .filter(field -> new Schema(ours.stream().distinct().toList()).has(field.name()))
                .toList();
        List<Field> added = step
                .find(Join.FIELDS)
                .orElse(right.schema().without(shared).fields())
                .stream()
                .map(field -> new Field(field.name(), pairing.take(field.column())))
                .toList();
        return pairing.asOf(keys.pairs())
                .withSchema(Join.combined(step, step.input().schema().fields(), added));
    }

    private static void requireTime(Lowering step, Option<Field> option, Field time) {
        if (time.type().is(Type.Kind.TEXT) || time.type().is(Type.Kind.JSON) || time.type().is(Type.Kind.LIST)) {
            throw step.options()
                    .refuse(
                            option,
                            "The " + time.type().label() + " column " + Words.quote(time.name()) + " has no order in time.",
                            "Convert it with a convertdates or convertnumbers step first.");
        }
    }
}
