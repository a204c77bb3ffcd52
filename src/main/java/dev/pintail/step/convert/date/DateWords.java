package dev.pintail.step.convert.date;

import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.convert.ColumnFiles;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The names of months and zones that a column's dates have, in lower case. The plan holds only these, since all that
 * the JDK knows would be thousands.
 *
 * @param unknown words that stand in the place of either, and are neither
 */
record DateWords(Map<String, Month> months, Map<String, ZoneOffset> zones, Set<String> unknown) {
    /** A cell's words, each None if it has none. */
    record InCell(Expr month, Expr zone) {}

    /** The words that are known without reading the data. */
    static DateWords usual(LoweringContext step) {
        Map<String, ZoneOffset> zones = new TreeMap<>(ConvertDates.zoneNames(step));
        Stream.of("z", "utc", "gmt").forEach(name -> zones.putIfAbsent(name, ZoneOffset.UTC));
        Optional<String> language = step.find(ConvertDates.LANGUAGE);
        return new DateWords(
                language.isPresent() ? MonthNames.resolve(Set.of(), language, word -> word) : MonthNames.ENGLISH,
                zones,
                Set.of());
    }

    /** @param values the column's values, or those that may have new words */
    static DateWords of(ColumnFiles column, Table values, Expr cell, Function<Block, InCell> words) {
        LoweringContext step = column.step();
        Block block = new Block();
        InCell found = words.apply(block);
        Column month = block.define("month", found.month);
        Column zone = block.define("zone", found.zone);
        AggregateCall example = AggregateCall.of("example", AggregateFunction.MIN, block.define("text", cell));
        Table pairs = values.compute(block)
                .aggregate(List.of(new Field("month", month), new Field("zone", zone)), List.of(example), true);
        Map<String, String> months = new TreeMap<>();
        Map<String, String> zones = new TreeMap<>();
        for (Probe.Facts pair : step.probe().facts(pairs, List.of(month, zone, example.column()))) {
            String value = pair.text(example.column()).orElse("");
            pair.text(month).ifPresent(word -> months.putIfAbsent(word, value));
            pair.text(zone).ifPresent(word -> zones.putIfAbsent(word, value));
        }
        DateWords usual = usual(step);
        Function<Map<String, String>, UnaryOperator<String>> located =
                examples -> word -> column.holds() + column.located(examples.getOrDefault(word, word), column.files());
        Map<String, Month> allMonths = usual.months.keySet().containsAll(months.keySet())
                ? usual.months
                : MonthNames.resolve(months.keySet(), step.find(ConvertDates.LANGUAGE), located.apply(months));
        Map<String, ZoneOffset> allZones = usual.zones.keySet().containsAll(zones.keySet())
                ? usual.zones
                : ZoneNames.resolve(
                        zones.keySet(),
                        usual.zones,
                        step.options().stored(ConvertDates.ZONE_NAMES),
                        located.apply(zones));
        Set<String> unknown = new TreeSet<>();
        months.keySet().stream().filter(word -> !allMonths.containsKey(word)).forEach(unknown::add);
        zones.keySet().stream().filter(word -> !allZones.containsKey(word)).forEach(unknown::add);
        return new DateWords(allMonths, allZones, unknown);
    }

    /** What stands for the word's month; None if it names none. */
    Expr month(Expr word, Function<Month, Object> value) {
        return lookUp(months, word, value);
    }

    /** The offset as +05:30; None if the word names no zone. */
    Expr offset(Expr word) {
        return lookUp(zones, word, offset -> offset.equals(ZoneOffset.UTC) ? "+00:00" : offset.getId());
    }

    private static <V> Expr lookUp(Map<String, V> table, Expr word, Function<V, Object> value) {
        List<Expr> values = table.values().stream().map(value).map(Exprs::expr).toList();
        return Op.ITEM.of(Op.LIST.over(values), Op.LIST_POSITION.of(Exprs.texts(table.keySet()), word));
    }

    /** Whether the cell has a word that was not there when these were settled. */
    Expr lack(InCell cell) {
        return Exprs.or(isNew(cell.month, months.keySet()), isNew(cell.zone, zones.keySet()));
    }

    private Expr isNew(Expr word, Collection<String> known) {
        Expr seen = Exprs.texts(Stream.concat(known.stream(), unknown.stream()).toList());
        return Exprs.and(Exprs.notNull(word), Exprs.isNull(Op.LIST_POSITION.of(seen, word)));
    }
}
