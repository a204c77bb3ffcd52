package dev.pintail.step.combine;

import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Pairing;
import dev.pintail.plan.Rel.Join.How;
import dev.pintail.plan.Schema;
import dev.pintail.plan.SortKey;
import dev.pintail.plan.Table;
import dev.pintail.step.Cells;
import dev.pintail.step.Example;
import dev.pintail.step.Failures;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import dev.pintail.step.TextOrder;
import dev.pintail.step.io.IoKinds;
import dev.pintail.step.io.Streams;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public final class Join {
    static final Option<Table> RIGHT = Option.of(
                    "right", "Right table", Kind.TABLE, "The step whose rows are looked up.")
            .optional();
    private static final Option<String> STREAM = Option.of(
                    "stream", "Or stream", IoKinds.STREAM, "The stream whose latest extract is the right table.")
            .optional();
    private static final Kind<List<Field>> RIGHT_COLUMNS = new Kind.ListOf<>(new Kind.ColumnOf(RIGHT));
    private static final Option<String> HOW = Option.of(
                    "how",
                    "Keep",
                    Kind.Choice.of("left", "inner", "right", "outer"),
                    "left keeps every left row, right every right row, outer both, and inner only those that match.")
            .orElse("left");
    static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Match on", Kind.COLUMNS, "Columns that both sides have. They appear once.")
            .optional();
    static final Option<List<Field>> LEFT_KEYS = Option.of(
                    "left_keys", "Or on left columns", Kind.COLUMNS, "For keys whose names differ.")
            .optional();
    static final Option<List<Field>> RIGHT_KEYS = Option.of(
                    "right_keys", "and right columns", RIGHT_COLUMNS, "Their counterparts, which are kept.")
            .optional();
    static final Option<List<Field>> FIELDS = Option.of("fields", "Columns to add", RIGHT_COLUMNS, "Without it, all.")
            .optional();
    private static final Option<Boolean> DISTINCT =
            Option.flag("distinct", "Take the first match", "A left row with several matches takes the first.");
    private static final Option<Boolean> MULTIPLE =
            Option.flag("multiple", "Take all matches", "A left row with several matches is repeated for each.");
    static final Option<List<String>> SUFFIXES = Option.of(
                    "suffixes",
                    "Suffixes",
                    new Kind.ListOf<>(Kind.TEXT),
                    "For a name that both sides have: the left's, then the right's.")
            .orElse(List.of("_left", "_right"));
    private static final Option<Boolean> SORT =
            Option.flag("sort", "Sort by key", "Otherwise rows stay in the left's order.");

    private static final Option<Boolean> COUNT = Option.flag(
            "count_matches",
            "Always count matches",
            "Counting takes a further pass, so a run over more than " + JoinCounts.MEGABYTES
                    + " MB does it only with this.");

    public static final StepType TYPE = StepType.named("join", "Join tables", Family.COMBINE, "mdi2s-set-center")
            .help("""
                    Adds the columns of the right table's matching row. None and '' match nothing. A row with several
                    matches fails unless you say what to take, so a join never multiplies rows unasked.""")
            .aliases("vlookup", "xlookup", "lookup", "merge")
            .preset("JoinOnColumnStep", "", Map.of("how", "inner", "multiple", true, "sort", true))
            .rowsCanFail()
            .options(
                    RIGHT,
                    STREAM,
                    HOW,
                    KEYS,
                    LEFT_KEYS,
                    RIGHT_KEYS,
                    FIELDS,
                    DISTINCT,
                    MULTIPLE,
                    SUFFIXES,
                    SORT,
                    TextOrder.AS_TEXT,
                    COUNT)
            .example(Example.of("""
                            {"right": "other", "keys": ["Product"]}""", """
                            Product, Cost
                            "P2", 5
                            "P9", 1
                            "P1", 3
                            """, """
                            Product, Cost, Category
                            "P2", 5, "Bags"
                            "P9", 1, null
                            "P1", 3, "Shoes"
                            """).withOther("""
                            Product, Category
                            "P1", "Shoes"
                            "P2", "Bags"
                            """))
            .lower(Join::lower);

    private Join() {}

    private static Table lower(Lowering step) {
        if (step.options().has(RIGHT) && step.options().has(STREAM)) {
            throw step.options().refuse(STREAM, "A join takes either 'right' or 'stream'.", null);
        }
        step.find(STREAM)
                .ifPresent(name ->
                        step.options().supply(RIGHT, step.options().about(STREAM, () -> Streams.latest(step, name))));
        How how = step.options().get(HOW, How.class);
        JoinKeys keys = JoinKeys.of(step, step.table(RIGHT));
        if (step.get(DISTINCT) && step.get(MULTIPLE)) {
            throw step.options()
                    .refuse(MULTIPLE, "A join takes either the first match or all.", "Unset 'distinct' or 'multiple'.");
        }
        Measure rank = Measure.rank(keys.right().order());
        step.remark(new JoinCounts(keys, step.get(MULTIPLE), step.get(COUNT)));
        Measure matches = Measure.of("matches", Measure.Fold.COUNT);
        Table right = keys.right().window(keys.rightColumns(), List.of(rank, matches));
        boolean firstOnly = !step.get(MULTIPLE);
        Pairing pairing = new Pairing(
                keys.left(), firstOnly && !how.keepsRight() ? right.filter(Op.EQUAL.of(rank.column(), 1)) : right);
        List<Field> added = added(step, right).stream()
                .map(field -> new Field(field.name(), pairing.take(field.column())))
                .toList();
        List<Column> rightKeys = keys.rightFields().stream()
                .map(field -> pairing.take(field.column()))
                .toList();
        Column joinedRank = pairing.take(rank.column());
        Column joinedMatches = pairing.take(matches.column());
        Table joined = pairing.join(how, keys.pairs());

        if (firstOnly && !how.keepsRight()) {
            joined = joined.withOrder(keys.left().order().afterLookup());
        }
        Expr unmatched = Exprs.isNull(keys.pairs().get(0).left());
        if (firstOnly && how.keepsRight()) {
            // Only here, since right rows that match nothing stay, however many share a key.
            joined = joined.filter(Exprs.or(unmatched, Op.EQUAL.of(Exprs.coalesce(joinedRank, 1), 1)));
        }
        Row row = step.row(joined);
        List<Field> byKey = new ArrayList<>();
        List<Field> leftFields = step.input().schema().fields();
        for (int i = 0; i < rightKeys.size(); i++) {
            Field key = keys.leftFields().get(i);
            Column either = how.keepsRight()
                    ? row.cell(
                            key.name(),
                            Cells.first(
                                    row.block(),
                                    List.of(key.name(), key.name()),
                                    List.of(key.column(), rightKeys.get(i))))
                    : key.column();
            byKey.add(new Field(key.name(), either));
            leftFields = step.find(KEYS).isEmpty()
                    ? leftFields
                    : new Schema(leftFields).put(key.name(), either).fields();
        }
        if (firstOnly && !step.get(DISTINCT)) {
            row.block()
                    .fail(
                            Exprs.and(Exprs.not(unmatched), Op.LESS.of(1, joinedMatches)),
                            Exprs.concat(
                                    Groups.describe(keys.leftFields()),
                                    " matches ",
                                    joinedMatches,
                                    " rows on the right. Set 'distinct' to take the first, or 'multiple' to take all"));
        }
        Table result = row.finish(Failures.Otherwise.DROPPED).withSchema(combined(step, leftFields, added));
        return step.get(SORT)
                ? TextOrder.checked(step, result, byKey)
                        .sortBy(Cells.columns(byKey).stream()
                                .map(SortKey::ascending)
                                .toList())
                : result;
    }

    private static List<Field> added(Lowering step, Table right) {
        Set<String> shared =
                step.find(KEYS).orElse(List.of()).stream().map(Field::name).collect(Collectors.toSet());
        List<Field> chosen = step.find(FIELDS).orElse(right.schema().fields());
        List<Field> keptKeys = step.find(RIGHT_KEYS).orElse(List.of()).stream()
                .filter(key -> !chosen.contains(key))
                .toList();
        return Stream.concat(keptKeys.stream(), chosen.stream())
                .filter(field -> !shared.contains(field.name()))
                .toList();
    }

    static Schema combined(Lowering step, List<Field> left, List<Field> right) {
        List<String> suffixes = step.get(SUFFIXES);
        if (suffixes.size() != 2) {
            throw step.options().refuse(SUFFIXES, "It must be two texts: the left's suffix and the right's.", null);
        }
        Set<String> clashes = new HashSet<>(new Schema(left).names());
        clashes.retainAll(new HashSet<>(new Schema(right).names()));
        BiFunction<List<Field>, String, Stream<Field>> suffixed = (fields, suffix) -> fields.stream()
                .map(field ->
                        clashes.contains(field.name()) ? new Field(field.name() + suffix, field.column()) : field);
        return step.options()
                .about(
                        SUFFIXES,
                        () -> new Schema(Stream.concat(
                                        suffixed.apply(left, suffixes.get(0)), suffixed.apply(right, suffixes.get(1)))
                                .toList()));
    }
}
