package dev.pintail.step.convert.date;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.project.Json;
import dev.pintail.step.convert.ColumnFiles;
import dev.pintail.step.convert.FileGroup;
import dev.pintail.step.convert.ValueQuery;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Asks for a format if 26/01/05 and its like fit far better with the year first. */
final class ShortYears {
    /** The year first fits far better if the dates then lie so many times closer together. */
    private static final int FAR_CLOSER = 4;

    /** Days that are taken for years span at most 31 of them, so a wider span than this is never far closer. */
    private static final int WIDEST_DAYS = 31 * 366 / FAR_CLOSER;

    /** Against a stored order, it takes as many different years as hardly any table with two-digit years has. */
    private static final int YEARS_AGAINST_OPTION = 8;

    private static final int YEARS_AHEAD = 2;

    private ShortYears() {}

    static void check(ColumnFiles column, List<FileGroup<Boolean>> groups, Table sample, DateWords known) {
        // Nearly always the first rows rule it out for good.
        if (sample.equals(column.table()) || mayHaveYearFirst(column, groups, sample, known, false)) {
            mayHaveYearFirst(column, groups, column.table(), known, true);
        }
    }

    private static boolean mayHaveYearFirst(
            ColumnFiles column, List<FileGroup<Boolean>> groups, Table rows, DateWords known, boolean ask) {
        ValueQuery query = ValueQuery.of(rows, column.text(), column.groupIndex(FileGroup.files(groups)));
        DateText text = new DateText(query.block, query.text);
        Expr usual = query.block.let(
                "day", Exprs.when(text.hasShortYear(), Exprs.coalesce(text.day(true, known), text.day(false, known))));
        Expr isShort = query.block.let("short", Exprs.notNull(usual));
        Expr yearFirst = query.block.let("day", text.yearFirst());
        Column unfit = query.count(Exprs.and(isShort, Exprs.isNull(yearFirst)));
        Column years = query.ask(AggregateFunction.COUNT_DISTINCT, Op.TIME_PART.of("year", usual), isShort);
        Column example = query.example(isShort);
        Column timed = query.example(Exprs.and(isShort, text.hasTime));
        List<Column> ends = Stream.of(usual, yearFirst)
                .flatMap(day -> Stream.of(AggregateFunction.MIN, AggregateFunction.MAX)
                        .map(function -> query.ask(function, day, isShort)))
                .toList();
        Function<List<Integer>, Probe.Facts> answers = query.run(column.step().probe());
        boolean open = false;
        for (int i = 0; i < groups.size(); i++) {
            Probe.Facts facts = answers.apply(List.of(i));
            List<LocalDate> days = ends.stream()
                    .flatMap(end -> facts.text(end).stream())
                    .map(LocalDate::parse)
                    .toList();
            if (facts.text(example).isEmpty()) {
                open = true;
            } else if (facts.whole(unfit) == 0 && isPlausible(days.get(2), days.get(3))) {
                open = true;
                FileGroup<Boolean> group = groups.get(i);
                if (ask
                        && FAR_CLOSER * span(days.get(2), days.get(3)) < span(days.get(0), days.get(1))
                        // These would be the first days of months, which many tables have.
                        && days.get(3).getYear() != 2001
                        && (group.stored().isEmpty() || facts.whole(years) >= YEARS_AGAINST_OPTION)) {
                    List<String> examples = Stream.of(example, timed)
                            .flatMap(each -> facts.text(each).stream())
                            .toList();
                    throw askForYear(column, group, examples, days).error();
                }
            }
        }
        return open;
    }

    /** The last days of months would be in 2030 and 2031. */
    private static boolean isPlausible(LocalDate first, LocalDate last) {
        return span(first, last) <= WIDEST_DAYS
                && last.isBefore(LocalDate.now(ZoneOffset.UTC).plusYears(YEARS_AHEAD));
    }

    private static long span(LocalDate first, LocalDate last) {
        return ChronoUnit.DAYS.between(first, last);
    }

    private static Diagnostic askForYear(
            ColumnFiles column, FileGroup<Boolean> group, List<String> examples, List<LocalDate> days) {
        Function<String, Object> format = order -> QuickDate.formats(order, examples);
        Diagnostic question = Diagnostic.failed(column.holds() + column.located(examples.get(0), group.files())
                        + ". With the year first its dates run from " + days.get(2) + " to " + days.get(3)
                        + ", and with the year last from " + days.get(0) + " to " + days.get(1) + ".")
                .withHint("Set 'format' to " + Json.oneLine(format.apply("%y/%m/%d")) + " or to "
                        + Json.oneLine(format.apply("%d/%m/%y")) + ".")
                .withFix(fix("Year first", format.apply("%y/%m/%d")))
                .withFix(fix("Day first", format.apply("%d/%m/%y")))
                .inOption(ConvertDates.FORMAT.name());
        return Integer.parseInt(examples.get(0).replaceFirst("(?s)^\\D*(\\d+).*", "$1")) > 12
                ? question
                : question.withFix(fix("Month first", format.apply("%m/%d/%y")));
    }

    private static Fix fix(String label, Object format) {
        return new Fix(label, ConvertDates.FORMAT.name(), format);
    }
}
