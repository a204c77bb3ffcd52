package dev.pintail.step.convert.currency;

import dev.pintail.connector.file.DataFile;
import dev.pintail.plan.Field;
import dev.pintail.plan.JoinBuilder;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.RowCheck;
import dev.pintail.step.convert.ValueQuery;
import dev.pintail.step.convert.date.ConvertDates;
import dev.pintail.step.expression.CellCoercion;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A file of exchange rates as a table with a row for each currency and each day on which a published rate holds.
 *
 * @param day counted from 1970
 * @param rate units per euro
 * @param latest the last day in the file
 */
record Rates(Table table, Column code, Column day, Column rate, Column latest, List<String> codes) {
    static final String EURO = "EUR";

    /** A rate holds for its own day and the six after it, or until the next one. */
    static final int DAYS_VALID = 7;

    /** A number whose comma cannot stand between thousands. */
    private static final String DECIMAL_COMMA = " *(0,[0-9]+|[0-9]+,([0-9]{1,2}|[0-9]{4,})) *";

    private static final String GROUP_MARK = "[. \u00a0\u202f]";
    private static final long DAY = 86_400_000_000L;

    static Rates read(LoweringContext step, DataFile file) {
        Table source = step.read(file);
        List<Field> fields = source.schema().fields();
        Optional<Field> date =
                fields.stream().filter(field -> code(field).equals("DATE")).findFirst();
        List<Field> currencies =
                fields.stream().filter(field -> isCurrency(field)).toList();
        if (currencies.isEmpty() || date.isEmpty()) {
            throw file.failure("is no table of rates.")
                    .withHint("It needs a column Date, and one for each currency's code, with its units per euro.")
                    .error();
        }
        LoweringContext side = step.scratch();
        RowBuilder row = side.row(source);
        Column published = row.cell("day", number(ConvertDates.days(side, row, source, date.get())));
        Table dated = row.finish();
        for (RowCheck check : side.failures().checks()) {
            dated = step.failures().stop(dated, check.check().failure());
        }
        AggregateCall latest = AggregateCall.of("latest", AggregateCall.AggregateFunction.MAX, published);
        List<String> codes = currencies.stream().map(Rates::code).toList();
        Definition code = Definition.itemsOf("code", Exprs.texts(codes));
        Definition cell = ValueQuery.cells(currencies);
        Table cells = dated.window(List.of(), List.of(latest))
                .unnest(List.of(code, cell), Column.root("column", Type.INTEGER));

        Block marks = new Block();
        Column proof = marks.define("comma", Exprs.when(Op.REGEX_FULL_MATCH.of(cell.column(), DECIMAL_COMMA), 1, 0));
        AggregateCall commas = AggregateCall.of("commas", AggregateCall.AggregateFunction.MAX, proof);
        cells = cells.compute(marks).window(List.of(), List.of(commas));
        Block block = new Block();
        Expr number = block.let(Exprs.cast(withPoint(cell.column(), Op.EQUAL.of(commas.column(), 1)), Type.FLOAT));
        Column rate =
                block.define("rate", Exprs.when(Exprs.and(Op.LESS.of(0.0, number), Op.IS_FINITE.of(number)), number));
        Expr noRate = Exprs.concat(Exprs.shown(cell.column()), " is no rate for ", code.column());
        Column wrong = block.define("failure", Exprs.when(CellCoercion.isUnread(cell.column(), rate), noRate));
        Table known = step.failures()
                .stop(cells.compute(block), wrong)
                .filter(Exprs.and(Exprs.notNull(rate), Exprs.notNull(published)));

        List<SortKey> byDay =
                known.sortBy(List.of(SortKey.ascending(published))).order().keys();
        AggregateCall next = AggregateCall.of("next", AggregateCall.AggregateFunction.FIRST, published)
                .over(new AggregateCall.Frame(1, 1), byDay);
        Definition day = Definition.itemsOf(
                "day", Op.RANGE.of(published, Op.LEAST.of(next.column(), Op.ADD.of(published, DAYS_VALID))));
        AggregateCall nextRate = AggregateCall.of("next_rate", AggregateCall.AggregateFunction.FIRST, rate)
                .over(new AggregateCall.Frame(1, 1), byDay);
        Expr conflict = Exprs.and(Op.EQUAL.of(next.column(), published), Op.NOT_EQUAL.of(nextRate.column(), rate));
        Expr onDay = Exprs.asText(date.get().column());
        Expr reason = Exprs.concat(
                "There are two rates for ", code.column(), " on ", onDay, ": ", rate, " and ", nextRate.column());
        Table withNext = known.window(List.of(code.column()), List.of(next, nextRate));
        Table days = step.failures()
                .stopIf(withNext, conflict, reason)
                .unnest(List.of(day), Column.root("offset", Type.INTEGER));
        List<String> allCodes = Stream.concat(Stream.of(EURO), codes.stream()).toList();
        return new Rates(days, code.column(), day.column(), rate, latest.column(), allCodes);
    }

    private static String code(Field field) {
        return field.name().strip().toUpperCase(Locale.ROOT);
    }

    /** Three capitals, or a known code in any case: a column such as "Day" has three letters too. */
    private static boolean isCurrency(Field field) {
        String code = code(field);
        return code.matches("[A-Z]{3}")
                && (field.name().contains(code)
                        || Currency.getAvailableCurrencies().stream()
                                .anyMatch(known -> known.getCurrencyCode().equals(code)));
    }

    /** Thousands marks count only before a decimal mark, so that 1.160 among decimal commas fails. */
    private static Expr withPoint(Expr text, Expr decimalCommas) {
        String commaForm = " *([0-9]+(,[0-9]+)?|[0-9]{1,3}(" + GROUP_MARK + "[0-9]{3})+,[0-9]+) *";
        Expr fromComma = Op.REPLACE.of(Op.REGEX_REPLACE_ALL.of(text, GROUP_MARK, ""), ",", ".");
        Expr grouped = Op.REGEX_FULL_MATCH.of(text, " *[0-9]{1,3}(,[0-9]{3})+\\.[0-9]+ *");
        Expr fromPoint = Exprs.when(grouped, Op.REPLACE.of(text, ",", ""), text);
        return Exprs.when(decimalCommas, Exprs.when(Op.REGEX_FULL_MATCH.of(text, commaForm), fromComma), fromPoint);
    }

    /** A date as a count of days. */
    static Expr number(Expr date) {
        return Op.QUOTIENT.of(Op.TO_EPOCH.of(date), DAY);
    }

    /** Rows with a hidden column that holds each one's rate, or None. */
    record Rated(Table table, Expr rate) {}

    /** @param onDay without it, the latest */
    Rated lookUp(Table rows, Expr wanted, Optional<Column> onDay) {
        if (wanted.equals(Exprs.expr(EURO))) {
            return new Rated(rows, Exprs.expr(1.0));
        }
        Block block = new Block();
        Column key = block.define("code", wanted);
        List<Rel.Join.Key> keys = new ArrayList<>(List.of(new Rel.Join.Key(key, code, false)));
        onDay.ifPresent(own -> keys.add(new Rel.Join.Key(own, day, false)));
        JoinBuilder pairing = new JoinBuilder(
                rows.compute(block), onDay.isPresent() ? table : table.filter(Op.EQUAL.of(day, latest)));
        Column found = pairing.take(rate);
        return new Rated(pairing.lookup(keys), Exprs.when(Op.EQUAL.of(key, EURO), 1.0, found));
    }
}
