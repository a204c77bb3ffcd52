package dev.pintail.workspace.inspect;

import dev.pintail.plan.Field;
import dev.pintail.plan.MixedKeys;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.workspace.preview.PagedTable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Profiles one column. It groups by value first, so that each test is made once per distinct value. */
public final class ColumnProfiler {
    private static final int TOP = 12;
    private static final int BINS = 16;
    private static final int PATTERN_LETTERS = 40;
    private static final List<String> SEPARATORS = List.of("|", ";", "/", " - ", "_", ",");

    private final PagedTable view;
    private final Field field;
    private final Table cells;
    private final Column value;
    private final AggregateCall weight = AggregateCall.of("rows", AggregateFunction.COUNT);
    private final Table values;
    private final List<AggregateCall> measures = new ArrayList<>();

    public ColumnProfiler(PagedTable view, Field field) {
        this.view = view;
        this.field = field;
        this.cells = view.cells();
        this.value = cells.schema().field(field.name()).column();
        this.values = cells.aggregate(List.of(new Field(field.name(), value)), List.of(weight), true)
                .filter(Exprs.not(Exprs.isEmpty(value)));
    }

    private Column add(AggregateFunction function, Expr... arguments) {
        measures.add(AggregateCall.of("fact", function, arguments));
        return measures.get(measures.size() - 1).column();
    }

    private Column rowsWhere(Expr condition) {
        return add(AggregateFunction.SUM, Exprs.when(condition, weight.column()));
    }

    private Probe.Facts measure(Table table) {
        Probe.Facts facts = view.queries().totals(table, List.copyOf(measures));
        measures.clear();
        return facts;
    }

    private static long whole(Probe.Facts facts, Column column) {
        return facts.get(column) instanceof Number number ? number.longValue() : 0;
    }

    public ColumnProfile profile() {
        Column valid = rowsWhere(Exprs.TRUE);
        Column distinct = add(AggregateFunction.COUNT);
        Optional<Expr> scale = scale();
        Optional<Column> least = scale.map(place -> add(AggregateFunction.MIN, place));
        Optional<Column> most = scale.map(place -> add(AggregateFunction.MAX, place));
        Map<String, Column> named = new LinkedHashMap<>();
        boolean nested = field.type().is(Type.Kind.JSON) || field.type().is(Type.Kind.LIST);
        if (!nested) {
            named.put("Least", add(AggregateFunction.MIN, value));
            named.put("Greatest", add(AggregateFunction.MAX, value));
        }
        Function<Probe.Facts, ColumnProfile.Patterns> habits =
                field.type().is(Type.Kind.TEXT) ? habits(distinct) : unused -> ColumnProfile.Patterns.NONE;
        Probe.Facts found = measure(values);
        Map<String, String> facts = new LinkedHashMap<>();
        note(named, found, facts);
        if (field.type().isNumber()) {
            named.clear();
            named.put("Sum", add(AggregateFunction.SUM, value));
            named.put("Mean", add(AggregateFunction.AVERAGE, value));
            note(named, measure(cells), facts);
        }
        List<ColumnProfile.Bucket> top = commonest(Exprs.asText(value));
        List<ColumnProfile.Bucket> histogram = least.map(found::get).orElse(null) instanceof Double from
                        && most.map(found::get).orElse(null) instanceof Double to
                        && from < to
                        && Double.isFinite(to - from)
                ? histogram(scale.orElseThrow(), from, to)
                : top;
        long failed = failed();
        long filled = whole(found, valid);
        long empty = view.count() - filled - failed;
        Optional<ColumnProfile.Range> range = field.type().isNumber()
                        && least.map(found::get).orElse(null) instanceof Double low
                        && most.map(found::get).orElse(null) instanceof Double high
                ? Optional.of(new ColumnProfile.Range(low, high))
                : Optional.empty();
        return new ColumnProfile(
                field,
                filled,
                empty,
                failed,
                whole(found, distinct),
                facts,
                top,
                histogram,
                habits.apply(found),
                range);
    }

    private static void note(Map<String, Column> named, Probe.Facts found, Map<String, String> facts) {
        named.forEach((name, column) -> {
            Object fact = found.get(column);
            if (fact != null) {
                facts.put(name, fact instanceof Number number ? PortTotals.spell(number) : fact.toString());
            }
        });
    }

    /** The first of its different values that hold a text in any case, in their order. The empty ones come first. */
    public List<ColumnProfile.Value> values(String search, int most) {
        Block keying = new Block();
        Column key = MixedKeys.comparable(keying, value);
        Table groups = cells.compute(keying).aggregate(List.of(new Field("value", key)), List.of(weight), true);
        Block block = new Block();
        Column text = block.define("text", Exprs.asText(key));
        Column filled = block.define("filled", Exprs.not(Exprs.isEmpty(key)));
        Column folded = block.define("folded", key.type().is(Type.Kind.TEXT) ? Op.LOWER.of(key) : key);
        Query listed = groups.compute(block)
                .filter(search.isEmpty() ? Exprs.TRUE : Op.CONTAINS.of(Op.LOWER.of(text), Op.LOWER.of(search)))
                .sortBy(List.of(SortKey.ascending(filled), SortKey.ascending(folded)))
                .query(List.of(text, weight.column()));
        return view.queries().rows(listed.first(most)).stream()
                .map(row -> new ColumnProfile.Value((String) row.get(0), number(row, 1)))
                .toList();
    }

    /** The commonest shapes of its values, with A for a capital, a for a small letter and 9 for a digit. */
    public List<ColumnProfile.Bucket> patterns() {
        Expr shape = Op.REGEX_REPLACE_ALL.of(Exprs.asText(value), "\\p{Lu}+", "A");
        shape = Op.REGEX_REPLACE_ALL.of(Op.REGEX_REPLACE_ALL.of(shape, "[\\p{Ll}\\p{Lo}]+", "a"), "\\d", "9");
        return commonest(Op.SLICE.of(shape, 1, PATTERN_LETTERS));
    }

    /** A value's position on the histogram's axis, for numbers and times. */
    private Optional<Expr> scale() {
        if (field.type().isNumber()) {
            Expr real = Exprs.cast(value, Type.FLOAT);
            return Optional.of(Exprs.when(Op.IS_FINITE.of(real), real));
        }
        if (value.type().is(Type.Kind.DATE) || value.type().is(Type.Kind.TIMESTAMP)) {
            return Optional.of(Exprs.cast(Op.TO_EPOCH.of(Exprs.cast(value, Type.TIMESTAMP)), Type.FLOAT));
        }
        return Optional.empty();
    }

    private List<List<@Nullable Object>> rowsBy(Expr key, int most) {
        Block block = new Block();
        Column label = block.define("label", key);
        AggregateCall rows = AggregateCall.of("rows", AggregateFunction.SUM, weight.column());
        return view.queries()
                .rows(values.compute(block)
                        .filter(Exprs.notNull(label))
                        .aggregate(List.of(new Field("label", label)), List.of(rows), true)
                        .sortBy(List.of(new SortKey(rows.column(), true)))
                        .query(List.of(label, rows.column()))
                        .first(most));
    }

    private List<ColumnProfile.Bucket> commonest(Expr label) {
        return rowsBy(label, TOP).stream()
                .map(row -> new ColumnProfile.Bucket(String.valueOf(row.get(0)), number(row, 1)))
                .toList();
    }

    private static long number(List<@Nullable Object> row, int column) {
        return ((Number) Objects.requireNonNull(row.get(column))).longValue();
    }

    private List<ColumnProfile.Bucket> histogram(Expr place, double from, double to) {
        double width = (to - from) / BINS;
        Expr bin = Op.FLOOR.of(Op.DIVIDE.of(Op.SUBTRACT.of(place, from), width));
        long[] rows = new long[BINS];
        rowsBy(bin, BINS + 1).forEach(row -> rows[(int) Math.min(BINS - 1, number(row, 0))] += number(row, 1));
        return IntStream.range(0, BINS)
                .mapToObj(i -> new ColumnProfile.Bucket(
                        edge(from + i * width) + " to " + edge(from + (i + 1) * width), rows[i]))
                .toList();
    }

    private String edge(double place) {
        if (field.type().isNumber()) {
            return PortTotals.spell(new BigDecimal(place, new MathContext(6)).doubleValue());
        }
        Instant time = Instant.EPOCH.plusSeconds((long) (place / 1e6));
        return time.toString().replaceAll("T|Z", " ").strip();
    }

    private Function<Probe.Facts, ColumnProfile.Patterns> habits(Column distinct) {
        List<Column> looks = Stream.of("(?s)\\s*\\{\\s*(\".*)?\\}\\s*", "(?s)\\s*\\[.*\\]\\s*")
                .map(pattern -> rowsWhere(Op.REGEX_FULL_MATCH.of(value, pattern)))
                .toList();
        Column padded = rowsWhere(Op.REGEX_SEARCH.of(value, "^[\\s\u00a0]|[\\s\u00a0]$"));
        Column caseless = add(AggregateFunction.COUNT_DISTINCT, Op.LOWER.of(value));
        Map<String, List<Column>> parts = new LinkedHashMap<>();
        for (String separator : SEPARATORS) {
            Expr count = Exprs.when(Op.CONTAINS.of(value, separator), Op.LENGTH.of(Op.SPLIT.of(value, separator)), 1);
            parts.put(separator, List.of(add(AggregateFunction.MIN, count), add(AggregateFunction.MAX, count)));
        }
        return facts -> {
            Optional<Map.Entry<String, List<Column>>> steady = parts.entrySet().stream()
                    .filter(range -> facts.whole(range.getValue().get(0)) > 1
                            && facts.whole(range.getValue().get(0))
                                    == facts.whole(range.getValue().get(1)))
                    .findFirst();
            return new ColumnProfile.Patterns(
                    whole(facts, looks.get(0)),
                    whole(facts, looks.get(1)),
                    whole(facts, padded),
                    whole(facts, distinct) - whole(facts, caseless),
                    steady.map(Map.Entry::getKey).orElse(""),
                    steady.map(range -> facts.whole(range.getValue().get(0))).orElse(0));
        };
    }

    /** The cells that are None because the step that made them failed there. */
    private long failed() {
        for (Rel rel : Rels.inputsFirst(List.of(view.table().rel()))) {
            for (Definition made : rel instanceof Rel.Compute compute ? compute.definitions() : List.<Definition>of()) {
                Optional<Column> error =
                        made.column().equals(field.column()) ? errorOf(made.value()) : Optional.empty();
                if (error.isPresent()) {
                    ColumnPropagator.Carried carried =
                            ColumnPropagator.columns(view.table().rel(), rel, List.of(error.get()), Set.of());
                    if (carried.routes().isEmpty()) {
                        return 0;
                    }
                    Expr failed = Exprs.notNull(carried.routes().get(0).get(1));
                    return view.queries()
                            .count(view.table().withRel(carried.rel()).filter(failed));
                }
            }
        }
        return 0;
    }

    /** {@link dev.pintail.step.RowBuilder#cell} defines a cell that can fail as its value where its error is None. */
    private static Optional<Column> errorOf(Expr cell) {
        return cell instanceof Expr.Case guarded
                        && guarded.whens().get(0).condition() instanceof Expr.Call test
                        && test.op() == Op.IS_NULL
                        && test.children().get(0) instanceof Column error
                        && error.hint().equals("error")
                ? Optional.of(error)
                : Optional.empty();
    }
}
