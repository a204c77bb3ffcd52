package dev.pintail.step.combine;

import dev.pintail.plan.Field;
import dev.pintail.plan.JoinBuilder;
import dev.pintail.plan.Rel.Join.JoinType;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.step.Example;
import dev.pintail.step.FailureHandling;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.expression.TextOrderCheck;
import dev.pintail.step.io.IoOptionTypes;
import dev.pintail.step.io.Streams;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.ColumnType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class Join {
    static final String UNMATCHED = "unmatched";
    public static final String UNUSED = "unused";

    public static final Option<Table> RIGHT = Option.optional(
                    "right", "Right table", OptionType.TABLE, "The step whose rows are looked up.")
            .shownFirst();
    private static final Option<String> STREAM = Option.optional(
            "stream", "Or stream", IoOptionTypes.STREAM, "The stream whose latest extract is the right table.");
    private static final OptionType<List<Field>> RIGHT_COLUMNS = new ListType<>(new ColumnType(RIGHT));
    private static final Option<String> HOW = Option.of(
                    "how",
                    "Keep",
                    ChoiceType.of("left", "inner", "right", "outer", "anti")
                            .meaning("left", "All rows of this table")
                            .meaning("inner", "Only rows that match")
                            .meaning("right", "All rows of the other table")
                            .meaning("outer", "All rows of both")
                            .meaning("anti", "Only rows with no match"),
                    "left keeps every left row, right every right row, outer both, and inner only those that match. anti keeps the left rows that match nothing.")
            .orElse("left")
            .shownFirst();
    private static final String[] PAIRING = {"left", "inner", "right", "outer"};
    static final Option<String> MATCH = Option.of(
                    "match",
                    "Compare keys",
                    ChoiceType.of("exact", "loose").meaning("loose", "Ignore case, accents and spacing"),
                    "loose ignores case, accents and spacing. Right keys that then agree are several matches.")
            .orElse("exact");
    public static final Option<List<Field>> KEYS = Option.optional(
                    "keys", "Match on", OptionType.COLUMNS, "Columns that both sides have. They appear once.")
            .shownFirst();
    public static final Option<List<Field>> LEFT_KEYS =
            Option.optional("left_keys", "Or on left columns", OptionType.COLUMNS, "For keys whose names differ.");
    public static final Option<List<Field>> RIGHT_KEYS =
            Option.optional("right_keys", "and right columns", RIGHT_COLUMNS, "Their counterparts, which are kept.");
    static final Option<List<Field>> FIELDS = Option.optional(
                    "fields", "Columns to add", RIGHT_COLUMNS, "Without it, all.")
            .onlyWith(HOW, PAIRING)
            .shownFirst();
    private static final Option<Boolean> DISTINCT = Option.flag(
                    "distinct",
                    "Take the first match",
                    "A left row with several matches takes the first. The others go to the port unused, also in a right or outer join.")
            .onlyWith(HOW, PAIRING);
    private static final Option<Boolean> MULTIPLE = Option.flag(
                    "multiple", "Take all matches", "A left row with several matches is repeated for each.")
            .onlyWith(HOW, PAIRING);
    static final Option<List<String>> SUFFIXES = Option.of(
                    "suffixes",
                    "Suffixes",
                    new ListType<>(OptionType.TEXT),
                    "For a name that both sides have: the left's, then the right's.")
            .orElse(List.of("_left", "_right"))
            .onlyWith(HOW, PAIRING);
    private static final Option<Boolean> SORT =
            Option.flag("sort", "Sort by key", "Otherwise rows stay in the left's order.");

    private static final Option<Boolean> COUNT = Option.flag(
            "count_matches",
            "Always count matches",
            "Counting takes a further pass, so a run over more than " + JoinCounts.MEGABYTES
                    + " MB does it only with this.");

    public static final StepType TYPE = StepType.named("join", "Join tables", StepCategory.COMBINE, "mdi2s-set-center")
            .help("""
                    Adds the columns of the right table's matching row. None and '' match nothing. A row with several
                    matches fails unless you say what to take, so a join never multiplies rows unasked.
                    The port unmatched has the left rows that match nothing, and unused the right rows that none takes.""")
            .caption(Join::caption)
            .aliases(
                    "vlookup",
                    "xlookup",
                    "lookup",
                    "merge",
                    "merge queries",
                    "index match",
                    "anti join",
                    "not in",
                    "missing from")
            .preset("JoinOnColumnStep", "", Map.of("how", "inner", "multiple", true, "sort", true))
            .port(UNMATCHED)
            .port(UNUSED)
            .rowsCanFail()
            .traits(StepTrait.COUNTS_MATCHES)
            .options(
                    RIGHT,
                    STREAM,
                    HOW,
                    KEYS,
                    LEFT_KEYS,
                    RIGHT_KEYS,
                    MATCH,
                    FIELDS,
                    DISTINCT,
                    MULTIPLE,
                    SUFFIXES,
                    SORT,
                    TextOrderCheck.AS_TEXT,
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

    private static String caption(Map<String, @Nullable Object> stored) {
        return ("anti".equals(stored.get(HOW.name())) ? "No match on " : "Join on ") + keysInCaption(stored);
    }

    static String keysInCaption(Map<String, @Nullable Object> stored) {
        return stored.get(KEYS.name()) == null ? "{left_keys}" : "{keys}";
    }

    private static Table lower(LoweringContext step) {
        if (step.options().has(RIGHT) && step.options().has(STREAM)) {
            throw step.refuse(STREAM, "A join takes either 'right' or 'stream'.", null);
        }
        step.find(STREAM)
                .ifPresent(name -> step.options().supply(RIGHT, step.about(STREAM, () -> Streams.latest(step, name))));
        step.options().refuseUnused("An anti join", FIELDS, DISTINCT, MULTIPLE, SUFFIXES);
        boolean loose = step.get(MATCH).equals("loose");
        JoinKeys exact = JoinKeys.of(step, step.table(RIGHT));
        JoinKeys keys = loose ? exact.loose() : exact;
        step.defer(new JoinCounts(keys, step.get(MULTIPLE), step.get(COUNT), loose));
        step.port(UNMATCHED, keys.unmatched());
        step.port(UNUSED, keys.unused(step.get(DISTINCT)));
        return step.get(HOW).equals("anti") ? sorted(step, keys.unmatched(), keys.leftFields()) : paired(step, keys);
    }

    private static Table paired(LoweringContext step, JoinKeys keys) {
        JoinType joinType = step.options().get(HOW, JoinType.class);
        if (step.get(DISTINCT) && step.get(MULTIPLE)) {
            throw step.refuse(
                    MULTIPLE, "A join takes either the first match or all.", "Unset 'distinct' or 'multiple'.");
        }
        AggregateCall rank = AggregateCall.rank(keys.right().order());

        AggregateCall matches = AggregateCall.of("matches", AggregateCall.AggregateFunction.COUNT);
        Table right = keys.right().window(keys.rightColumns(), List.of(rank, matches));
        boolean firstOnly = !step.get(MULTIPLE);
        JoinBuilder pairing = new JoinBuilder(
                keys.left(), firstOnly && !joinType.keepsRight() ? right.filter(Op.EQUAL.of(rank.column(), 1)) : right);
        List<Field> added = added(step, right).stream()
                .map(field -> new Field(field.name(), pairing.take(field.column())))
                .toList();
        List<Column> rightKeys = keys.rightFields().stream()
                .map(field -> pairing.take(field.column()))
                .toList();
        Column joinedRank = pairing.take(rank.column());
        Column joinedMatches = pairing.take(matches.column());
        Table joined = pairing.join(joinType, keys.pairs());

        if (firstOnly && !joinType.keepsRight()) {
            joined = joined.withOrder(keys.left().order().afterLookup());
        }
        Expr unmatched = Exprs.isNull(keys.pairs().get(0).left());
        if (firstOnly && joinType.keepsRight()) {
            // Only here, since right rows that match nothing stay, however many share a key.
            joined = joined.filter(Exprs.or(unmatched, Op.EQUAL.of(Exprs.coalesce(joinedRank, 1), 1)));
        }
        RowBuilder row = step.row(joined);
        List<Field> byKey = new ArrayList<>();
        List<Field> leftFields = step.input().schema().fields();
        for (int i = 0; i < rightKeys.size(); i++) {
            Field key = keys.leftFields().get(i);
            Column either = key.column();
            if (joinType.keepsRight()) {
                List<Column> sides = List.of(key.column(), rightKeys.get(i));
                either = row.cell(key.name(), CellCoercion.first(row.block(), List.of(key.name(), key.name()), sides));
            }
            byKey.add(new Field(key.name(), either));
            leftFields = i >= step.find(KEYS).orElse(List.of()).size()
                    ? leftFields
                    : new Schema(leftFields).put(key.name(), either).fields();
        }
        if (firstOnly && !step.get(DISTINCT)) {
            String advice = " rows on the right. Add a key that tells them apart, or set 'distinct' or 'multiple'";
            Expr reason = Exprs.concat(GroupLabels.describe(keys.leftFields()), " matches ", joinedMatches, advice);
            Expr hasLeft = joinType.keepsRight() ? Exprs.not(unmatched) : Exprs.TRUE;
            row.failIf(Exprs.and(hasLeft, Op.LESS.of(1, joinedMatches)), reason);
        }
        Table result = row.finish(FailureHandling.Otherwise.DROPPED).withSchema(combined(step, leftFields, added));
        return sorted(step, result, byKey);
    }

    private static Table sorted(LoweringContext step, Table result, List<Field> byKey) {
        if (!step.get(SORT)) {
            return result;
        }
        List<SortKey> order =
                byKey.stream().map(key -> SortKey.ascending(key.column())).toList();
        return TextOrderCheck.checked(step, result, byKey).sortBy(order);
    }

    static List<Field> added(LoweringContext step, Table right) {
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

    static Schema combined(LoweringContext step, List<Field> left, List<Field> right) {
        List<String> suffixes = step.get(SUFFIXES);
        if (suffixes.size() != 2) {
            throw step.refuse(SUFFIXES, "It must be two texts: the left's suffix and the right's.", null);
        }
        Set<String> clashes = new HashSet<>(new Schema(left).names());
        clashes.retainAll(new HashSet<>(new Schema(right).names()));
        List<Field> fields = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            for (Field field : side == 0 ? left : right) {
                fields.add(
                        clashes.contains(field.name())
                                ? new Field(field.name() + suffixes.get(side), field.column())
                                : field);
            }
        }
        return step.about(SUFFIXES, () -> new Schema(List.copyOf(fields)));
    }
}
