package dev.pintail.step.convert.date;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.SourceFile;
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
import dev.pintail.step.convert.ColumnFiles;
import dev.pintail.step.convert.ConventionBasis;
import dev.pintail.step.convert.ConventionEvidence;
import dev.pintail.step.convert.FileGroup;
import dev.pintail.step.convert.ValueQuery;
import dev.pintail.step.expression.CellCoercion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Settles from the data how a column's dates are written, for each kind of file, or asks. */
final class DateFormatDetector {
    private static final int MOST_SHAPES = 24;
    private static final int MOST_SPELLINGS = 4;
    private static final int SERIES_MONTHS = 4;

    /** Two could be a comparison with last year, made early in January. */
    private static final int SERIES_YEARS = 3;

    /** Reads only the usual spellings. */
    private static final DateForm USUAL =
            new DateForm(true, ConventionBasis.NOT_NEEDED, false, List.of(), Optional.empty());

    private final ColumnFiles column;
    private final Probe probe;
    private final List<FileGroup<Boolean>> groups;

    /** What a group's values show. */
    private record Evidence(
            ConventionEvidence dayFirst,
            boolean hasTime,
            boolean newWords,
            boolean shortYears,
            boolean dottedMonthFirst) {
        ConventionEvidence votes(boolean first) {
            return first
                    ? dayFirst
                    : new ConventionEvidence(
                            /* support= */ dayFirst.objections(),
                            /* objections= */ dayFirst.support(),
                            true,
                            dayFirst.ambiguous());
        }
    }

    private DateFormatDetector(ColumnFiles column) {
        this.column = column;
        this.probe = column.step().probe();
        this.groups = ConvertDates.ORDER.groups(column);
    }

    /** The forms, each with the files that have it. */
    static Map<DateForm, List<SourceFile>> settle(ColumnFiles column) {
        return new DateFormatDetector(column).settle();
    }

    private Map<DateForm, List<SourceFile>> settle() {
        Table rows = probe.sample(column.table());
        Map<DateForm, List<SourceFile>> guess =
                Probe.start(rows).map(this::guess).orElse(Map.of());
        if (guess.size() != 1) {
            return of(rows);
        }
        DateForm form = guess.keySet().iterator().next();
        if (isEmpty(odd(form, rows))) {
            return guess;
        }
        return form.equals(USUAL) ? of(rows, false) : of(rows);
    }

    /** Empty if the first rows leave a question open. */
    private Map<DateForm, List<SourceFile>> guess(Table start) {
        try {
            return of(start);
        } catch (DiagnosticException unsettled) {
            return Map.of();
        }
    }

    /** The rows that a form cannot read quickly. */
    private Table odd(DateForm form, Table rows) {
        Block block = new Block();
        Column cell = block.define("text", column.text());
        Column quick = block.define("day", form.quick(block, cell, "UTC"));
        return rows.compute(block).filter(CellCoercion.isUnread(cell, quick));
    }

    private boolean isEmpty(Table rows) {
        return anyCell(rows).isEmpty();
    }

    private Optional<String> anyCell(Table rows) {
        Table unordered = rows.withOrder(new RowOrder(List.of(), true));
        return probe.rows(unordered.head(1).query(List.of(column.field().column()))).stream()
                .map(row -> String.valueOf(row.get(0)))
                .findFirst();
    }

    private Map<DateForm, List<SourceFile>> of(Table rows) {
        Optional<String> unusual = anyCell(odd(USUAL, rows));
        // Times in ISO's form leave nothing to settle, and the general parser's queries take long to plan.
        Optional<DateForm> iso = unusual.filter(cell -> !probe.isForExport())
                .flatMap(QuickDate::ofIsoTime)
                .map(spelling ->
                        new DateForm(true, ConventionBasis.NOT_NEEDED, true, List.of(spelling), Optional.empty()))
                .filter(form -> isEmpty(odd(form, rows)));
        return iso.isPresent() ? Map.of(iso.get(), column.files()) : of(rows, unusual.isEmpty());
    }

    /** @param usual whether all the rows have one of the usual spellings */
    private Map<DateForm, List<SourceFile>> of(Table rows, boolean usual) {
        // Nearly always they have, and the next queries take long to plan.
        if (usual && !probe.isForExport()) {
            return Map.of(USUAL, column.files());
        } else if (!usual && ConvertDates.ORDER.spansDelimiters(groups) && !rows.equals(column.table())) {
            return of(column.table());
        }
        Table odd = odd(USUAL, rows);
        DateWords words = DateWords.usual(column.step());
        List<Evidence> evidence = gather(odd, words);
        if (evidence.stream().anyMatch(Evidence::newWords)) {
            Table values = distinct(odd);
            Column cell = values.schema().columns().get(0);
            words = DateWords.of(column, values, cell, block -> new DateText(block, cell).words);
            evidence = gather(odd, words);
        }
        DateForm.Rest rest = check(rows, evidence, words);
        ConventionBasis ofOption = checkOption(evidence, words) ? ConventionBasis.CHECKED : ConventionBasis.GIVEN;
        boolean hasTime = evidence.stream().anyMatch(Evidence::hasTime);
        List<String> shapes = usual ? List.of() : commonShapes(probe, distinct(odd));
        Map<DateForm, List<SourceFile>> forms = new LinkedHashMap<>();
        for (int i = 0; i < groups.size(); i++) {
            FileGroup<Boolean> group = groups.get(i);
            Optional<Boolean> order =
                    group.stored().isPresent() ? group.stored() : order(i, evidence.get(i).dayFirst, words);
            ConventionBasis ofData = order.isPresent() ? ConventionBasis.FOUND : ConventionBasis.NOT_NEEDED;
            ConventionBasis basis = group.stored().isPresent() ? ofOption : ofData;
            List<QuickDate> spellings = shapes.stream()
                    .flatMap(example -> QuickDate.of(example, order, hasTime).stream())
                    .distinct()
                    .limit(MOST_SPELLINGS)
                    .toList();
            DateForm form = new DateForm(order.orElse(true), basis, hasTime, spellings, Optional.of(rest));
            forms.computeIfAbsent(form, unused -> new ArrayList<>()).addAll(group.files());
        }
        return forms;
    }

    private Table distinct(Table rows) {
        Block block = new Block();
        Field text = new Field("text", block.define("text", column.text()));
        return rows.compute(block).aggregate(List.of(text), List.of(), true);
    }

    private List<Evidence> gather(Table odd, DateWords words) {
        ValueQuery query = ValueQuery.of(odd, column.text(), column.groupIndex(FileGroup.files(groups)));
        DateText text = new DateText(query.block, query.text);
        DateOrder order = new DateOrder(text.day(true, words), text.day(false, words));
        Function<Probe.Facts, ConventionEvidence> votes = order.votes(query);
        Expr time = text.time(Exprs.coalesce(order.thisWay(), order.otherWay()), "UTC", words);
        Column timed = query.count(Exprs.and(text.hasTime, Exprs.notNull(time)));
        Column newWords = query.count(words.lack(text.words));
        Column shortYears = query.count(text.hasShortYear());
        Column dotted = query.count(new DateOrder(order.thisWay(), text.dottedMonthFirst()).objects());
        Function<List<Integer>, Probe.Facts> answers = query.run(probe);
        return IntStream.range(0, groups.size())
                .mapToObj(group -> answers.apply(List.of(group)))
                .map(facts -> new Evidence(
                        votes.apply(facts),
                        facts.whole(timed) > 0,
                        facts.whole(newWords) > 0,
                        facts.whole(shortYears) > 0,
                        facts.whole(dotted) > 0))
                .toList();
    }

    /** Asks for a format where the usual reading of the dates may be the wrong one. */
    private DateForm.Rest check(Table rows, List<Evidence> evidence, DateWords words) {
        boolean shortYears = evidence.stream().anyMatch(Evidence::shortYears);
        if (shortYears) {
            ShortYears.check(column, groups, rows, words);
        }
        boolean dotted = evidence.stream().anyMatch(Evidence::dottedMonthFirst);
        if (dotted) {
            DateOrder.checkEachFile(
                    column,
                    (block, cell) -> {
                        DateText text = new DateText(block, cell);
                        return new DateOrder(
                                block.let(Exprs.when(text.isDotted(), text.day(true, words))), text.dottedMonthFirst());
                    },
                    "dotted dates are read with the day first",
                    value -> QuickDate.formats(
                            value.matches("(?s).*\\d{4}.*") ? "%m/%d/%Y" : "%m/%d/%y", List.of(value)));
        }
        return new DateForm.Rest(words, shortYears || probe.isForExport(), dotted);
    }

    private IntFunction<ConventionEvidence> count(
            Table rows, Expr cell, List<List<SourceFile>> files, boolean dayFirst, DateWords words) {
        return DateOrder.count(column, rows, cell, files, (block, value) -> {
            DateText text = new DateText(block, value);
            return new DateOrder(text.day(dayFirst, words), text.day(!dayFirst, words));
        });
    }

    /** Whether some values contradict the stored order, though no file does as a whole. */
    private boolean checkOption(List<Evidence> evidence, DateWords words) {
        boolean contradicted = false;
        for (int i = 0; i < groups.size(); i++) {
            Optional<Boolean> stored = groups.get(i).stored();
            contradicted |= stored.isPresent()
                    && evidence.get(i).votes(stored.get()).objections().any();
        }
        if (contradicted) {
            ConvertDates.ORDER.checkEachFile(
                    column, groups, (files, dayFirst) -> count(column.table(), column.text(), files, dayFirst, words));
        }
        if (ConvertDates.ORDER.spansDelimiters(groups)) {
            ConvertDates.ORDER.checkUnlikeFiles(
                    column,
                    groups,
                    (i, dayFirst) -> evidence.get(i).votes(dayFirst),
                    i -> find(i, evidence.get(i).dayFirst, words));
        }
        return contradicted;
    }

    /** Whether the day is first; empty if no value depends on it. */
    private Optional<Boolean> order(int index, ConventionEvidence dayFirst, DateWords words) {
        FileGroup<Boolean> group = groups.get(index);
        Optional<Boolean> found = find(index, dayFirst, words);
        if (dayFirst.support().any() && dayFirst.objections().any()) {
            throw ConvertDates.ORDER.ask(
                    column,
                    group,
                    "both " + column.located(dayFirst.support().value(), group.files()) + ", with the day first, and "
                            + column.located(dayFirst.objections().value(), group.files()) + ", with the month first");
        } else if (found.isEmpty() && dayFirst.ambiguous().any()) {
            throw ConvertDates.ORDER.ask(
                    column,
                    group,
                    column.located(dayFirst.ambiguous().value(), group.files())
                            + ", which may have the day or the month first");
        }
        return found;
    }

    /** Empty also if it is ambiguous. */
    private Optional<Boolean> find(int group, ConventionEvidence dayFirst, DateWords words) {
        if (dayFirst.ambiguous().any() && !groups.get(group).isOneKind()) {
            return Optional.empty();
        } else if (dayFirst.support().any() || dayFirst.objections().any()) {
            return proven(dayFirst);
        }
        return dayFirst.ambiguous().any()
                ? proven(ofOtherColumns(group, words)).or(() -> ofMonthlySeries(group, words))
                : Optional.empty();
    }

    /** The first days of months or quarters over several years are not the first days of each January. From all rows. */
    private Optional<Boolean> ofMonthlySeries(int group, DateWords words) {
        ValueQuery query = ValueQuery.of(column.table(), column.text(), column.groupIndex(FileGroup.files(groups)));
        DateText text = new DateText(query.block, query.text);
        Map<Boolean, List<Column>> measures = new LinkedHashMap<>();
        for (boolean dayFirst : List.of(true, false)) {
            Expr day = text.day(dayFirst, words);
            Column lastDay = query.ask(AggregateFunction.MAX, Op.TIME_PART.of("day", day), Exprs.TRUE);
            Column months = query.ask(AggregateFunction.COUNT_DISTINCT, Op.TIME_PART.of("month", day), Exprs.TRUE);
            Column years = query.ask(AggregateFunction.COUNT_DISTINCT, Op.TIME_PART.of("year", day), Exprs.TRUE);
            measures.put(dayFirst, List.of(lastDay, months, years));
        }
        Probe.Facts facts = query.run(probe).apply(List.of(group));
        return measures.entrySet().stream()
                .filter(order -> facts.whole(order.getValue().get(0)) == 1
                        && facts.whole(order.getValue().get(1)) >= SERIES_MONTHS
                        && facts.whole(order.getValue().get(2)) >= SERIES_YEARS)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Optional<Boolean> proven(ConventionEvidence dayFirst) {
        boolean supported = dayFirst.support().any();
        return supported == dayFirst.objections().any() ? Optional.empty() : Optional.of(supported);
    }

    /**
     * The votes of the same files' other columns, from all rows. Only whole cells with a full year count, since
     * 20-12-34 may be a bank's sort code.
     */
    private ConventionEvidence ofOtherColumns(int group, DateWords words) {
        List<Field> others = column.textColumns().stream()
                .filter(field -> !field.equals(column.field()))
                .toList();
        Definition cell = ValueQuery.cells(others.isEmpty() ? List.of(column.field()) : others);
        Table dates = column.table()
                .unnest(List.of(cell), Column.root("field", Type.INTEGER))
                .filter(Op.REGEX_SEARCH.of(cell.column(), "^[0-9]{1,2}[/-][0-9]{1,2}[/-](?:19|20)[0-9]{2}"));
        return count(dates, cell.column(), FileGroup.files(groups), true, words).apply(group);
    }

    /** An example of each of the commonest shapes. */
    static List<String> commonShapes(Probe probe, Table values) {
        Column cell = values.schema().columns().get(0);
        Block block = new Block();
        Column shape = block.define(
                "shape",
                Op.REGEX_REPLACE_ALL.of(Op.TRANSLATE.of(cell, "023456789", "111111111"), "[A-Z][a-z]{2}", "Abc"));
        AggregateCall example = AggregateCall.of("example", AggregateFunction.MIN, cell);
        AggregateCall count = AggregateCall.of("values", AggregateFunction.COUNT);
        Table shapes = values.head(Probe.SAMPLE_ROWS)
                .compute(block)
                .aggregate(List.of(new Field("shape", shape)), List.of(example, count), true)
                .sortBy(List.of(new SortKey(count.column(), true)))
                .head(MOST_SHAPES);
        return probe.rows(shapes.query(List.of(example.column()))).stream()
                .map(row -> String.valueOf(row.get(0)))
                .toList();
    }
}
