package dev.pintail.step.convert.currency;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.Example;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.convert.date.ConvertDates;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

public final class ConvertCurrency {
    private static final Option<Field> FIELD =
            Option.of("field", "Amount", OptionType.COLUMN, "The column to convert.");
    private static final Option<String> SOURCE = Option.optional(
                    "source", "From currency", OptionType.TEXT, "A code such as USD, for all rows.")
            .shownFirst();
    private static final Option<Field> CODES = Option.optional(
                    "currency_field", "Or from column", OptionType.COLUMN, "It holds each row's code.")
            .shownFirst();
    private static final Option<String> TARGET =
            Option.of("target", "To currency", OptionType.TEXT, "A code such as EUR.");
    private static final Option<Field> DATE = Option.optional(
                    "date_field",
                    "Date",
                    OptionType.COLUMN,
                    "The day whose rate is used, or else the last published one before it. Without it, the latest.")
            .shownFirst();
    private static final Option<DataFile> RATES = Option.optional(
            "rates",
            "Rates",
            new FileType(FileType.Role.PART, List.of("csv", "zip")),
            "A file in the European Central Bank's layout. Without it, the bank's history is downloaded and cached.");
    private static final Option<String> OUTPUT =
            Option.optional("output", "New column", OptionType.NAME, "Without it, the amount is replaced.");

    public static final StepType TYPE = StepType.named(
                    "currency", "Convert currency", StepCategory.FIELDS, "mdi2c-currency-eur")
            .help(
                    "Converts amounts at each day's exchange rate, without rounding. An unknown code, or no rate in the seven days up to the date, fails the row.")
            .caption("Convert {field} to {target}")
            .aliases("exchange rate", "fx", "money", "ecb")
            .rowsCanFail()
            .options(FIELD, SOURCE, CODES, TARGET, DATE, RATES, OUTPUT)
            .example(Example.of("""
                    {"field": "Cost", "currency_field": "Code", "target": "EUR", "date_field": "Day", "rates": "rates.csv"}""", """
                    Day, Code, Cost
                    "2026-03-07", "USD", 10
                    "2026-03-09", "GBP", 6
                    """, """
                    Day, Code, Cost
                    "2026-03-07", "USD", 8.0
                    "2026-03-09", "GBP", 12.0
                    """).withFile("rates.csv", """
                    Date,USD,GBP
                    2026-03-09,1.2,0.5
                    2026-03-06,1.25,0.8
                    """))
            .lower(ConvertCurrency::lower);

    private record Download(Optional<String> trouble) {}

    private ConvertCurrency() {}

    private static Table lower(LoweringContext step) {
        Field amount = step.get(FIELD);
        if (!amount.type().isNumber() && !amount.type().is(Type.Kind.NONE)) {
            throw step.refuse(
                    FIELD,
                    "The " + amount.type().label() + " column " + Wording.quote(amount.name()) + " holds no amounts.",
                    "Convert it with a convertnumbers step first.");
        } else if (step.options().has(SOURCE) == step.options().has(CODES)) {
            throw step.options().refuseEitherOr(SOURCE, "It needs either 'source' or 'currency_field'.");
        }
        RateHistory history = RateHistory.configured();
        Optional<String> offline =
                step.options().has(RATES) ? Optional.empty() : step.about(RATES, () -> download(step, history));
        DataFile file = step.find(RATES)
                .orElseGet(() -> new DataFile(history.file(), history.file().toString()));
        Rates rates = step.about(RATES, () -> Rates.read(step, file));

        // A date that cannot be read is None here, and fails its row below with all the other causes.
        LoweringContext side = step.scratch();
        RowBuilder keys = side.row();
        Expr source = step.find(SOURCE)
                .map(ConvertCurrency::code)
                .orElseGet(() ->
                        keys.cell("code", codeIn(Exprs.asText(step.get(CODES).column()))));
        Expr target = code(step.get(TARGET));
        Optional<Column> day = step.find(DATE)
                .map(field -> keys.cell("day", Rates.number(ConvertDates.days(side, keys, step.input(), field))));
        Table keyed = keys.finish();
        offline.ifPresent(trouble -> {
            Expr needsRate = Exprs.and(Exprs.notNull(amount.column()), Op.NOT_EQUAL.of(source, target));
            checkOldCopy(step, history, trouble, keyed.filter(needsRate), day);
        });
        Rates.Rated from = rates.lookUp(keyed, source, day);
        Rates.Rated to = rates.lookUp(from.table(), target, day);

        RowBuilder row = step.row(to.table());
        Block block = row.block();
        Expr value = block.let(Exprs.cast(amount.column(), Type.FLOAT));
        Expr exchanged = Op.MULTIPLY.of(Op.DIVIDE.of(value, from.rate()), to.rate());
        Expr converted = block.let("amount", Exprs.when(Op.EQUAL.of(source, target), value, exchanged));
        Function<Expr, Expr> unknown =
                code -> Exprs.not(Exprs.isTrue(Op.CONTAINS.of(Exprs.texts(rates.codes()), code)));
        Function<Expr, Expr> noSuchCode =
                code -> Exprs.concat("There are no rates for the currency ", Exprs.shown(code));
        block.fail(unknown.apply(target), noSuchCode.apply(target));
        // A row without an amount needs no code or date, but a wrong code is wrong all the same.
        Expr lacking = block.let("lacking", Exprs.and(Exprs.isNull(converted), Exprs.notNull(value)));
        Expr wrongSource = Exprs.and(Exprs.or(lacking, Exprs.not(Exprs.isEmpty(source))), unknown.apply(source));
        block.fail(Exprs.when(Exprs.notNull(converted), false, wrongSource), noSuchCode.apply(source));
        Expr until = Exprs.expr("the last published day");
        if (day.isPresent()) {
            Field date = step.get(DATE);
            block.fail(
                    Exprs.and(lacking, Exprs.isNull(day.get())),
                    CellCoercion.about(date, date.column(), "is not a date"));
            until = Exprs.asText(date.column());
        }
        Expr unrated = Exprs.when(Exprs.isNull(from.rate()), source, target);
        block.fail(
                lacking,
                Exprs.concat("There is no rate for ", unrated, " in the " + Rates.DAYS_VALID + " days up to ", until));
        row.set(step.find(OUTPUT).orElse(amount.name()), converted);
        return row.finish();
    }

    private static Expr code(String typed) {
        return Exprs.expr(typed.strip().toUpperCase(Locale.ROOT));
    }

    /** Why the download has failed, if there is an older copy to go on with. */
    private static Optional<String> download(LoweringContext step, RateHistory history) {
        if (history.isFresh()) {
            return Optional.empty();
        }
        step.probe().contact("the European Central Bank");
        // Offline, the designer tries again every few minutes and not at every edit.
        List<Object> attempt = List.of(
                history, Instant.now().getEpochSecond() / Duration.ofMinutes(5).toSeconds());
        Optional<String> trouble = step.probe()
                .remember(attempt, Download.class, () -> new Download(history.refresh()))
                .trouble();
        if (trouble.isPresent() && history.fetched().isEmpty()) {
            throw Diagnostic.of(Severity.UNREACHABLE, trouble.get())
                    .withHint("If this machine is offline, get " + history.address()
                            + " elsewhere and set 'rates' to that file.")
                    .error();
        }
        return trouble;
    }

    /** An old copy gives the same amounts as a new one only for the days before it was fetched. */
    private static void checkOldCopy(
            LoweringContext step, RateHistory history, String trouble, Table rows, Optional<Column> day) {
        LocalDate fetched = history.fetched().orElseThrow();
        Table later = rows.filter(
                day.map(own -> Op.AT_MOST.of(fetched.toEpochDay(), own)).orElse(Exprs.TRUE));
        if (step.probe()
                .rows(later.head(1).query(List.of(step.get(FIELD).column())))
                .isEmpty()) {
            step.report(Diagnostic.note(trouble + " The copy of " + fetched + " has all the rates that are needed."));
            return;
        }
        throw Diagnostic.of(
                        Severity.UNREACHABLE,
                        trouble + " The copy of " + fetched + " may lack the newest rates that are needed.")
                .withHint("Run again later, or set 'rates' to "
                        + Wording.quote(history.file().toString()) + " to use that copy.")
                .withFix(new Fix(
                        "Use the copy of " + fetched,
                        RATES.name(),
                        history.file().toString()))
                .inOption(RATES.name())
                .error();
    }

    /** Trimming is slow, and a cell of three bytes has no room for a code and a space. */
    private static Expr codeIn(Expr cell) {
        return Op.UPPER.of(Exprs.when(Op.EQUAL.of(Op.BYTE_LENGTH.of(cell), 3), cell, Op.TRIM_SPACES.of(cell)));
    }
}
