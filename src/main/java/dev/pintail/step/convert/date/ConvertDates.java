package dev.pintail.step.convert.date;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.convert.ColumnFiles;
import dev.pintail.step.convert.Convention;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

public final class ConvertDates {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "Columns", OptionType.COLUMNS, "The columns to convert.");
    static final Option<List<String>> FORMAT = Option.optional(
            "format",
            "Format",
            OptionType.TEXTS,
            "strftime codes such as %d/%m/%Y, or epoch_seconds, epoch_millis or excel_serial; of several, the first that fits counts. Without it, the usual forms are recognised.");
    private static final Option<Boolean> DAY_FIRST = Option.optional(
            "dayfirst",
            "Day before month",
            OptionType.FLAG,
            "For 03/04/2026. Without it, the file's other dates must settle it. With it, a file that has the other order stops the run.");
    private static final Option<Map<String, Boolean>> DAY_FIRST_BY_FILE = Option.optional(
            "dayfirst_by_file",
            "Day before month, by file",
            new MapType<>(OptionType.TEXT, OptionType.FLAG),
            "For files that differ from the others: a path or a pattern such as us-*.csv, and true or false.");
    static final Option<String> LANGUAGE = Option.optional(
            "language",
            "Language",
            OptionType.TEXT,
            "Of the months' names, as a code such as fr. Without it, the names themselves settle it.");
    static final Option<Map<String, String>> ZONE_NAMES = Option.optional(
            "timezone_names",
            "Zone names",
            new MapType<>(OptionType.TEXT, OptionType.TEXT),
            "The offset of a name that has several meanings, such as IST: +05:30.");
    private static final Option<String> ZONE = Option.of(
                    "timezone",
                    "Time zone",
                    OptionType.TEXT,
                    "Times that have an offset or a zone's name are moved to this zone, such as Europe/Berlin. Others stay as written.")
            .orElse("UTC");
    private static final Option<String> OUTPUT = Option.optional(
            "output", "As text", OptionType.TEXT, "strftime codes. With it, the result is text in this form.");

    static final Convention<Boolean> ORDER = new Convention<>(
            DAY_FIRST,
            DAY_FIRST_BY_FILE,
            new Convention.Way<>(true, "Day first", "the day first"),
            new Convention.Way<>(false, "Month first", "the month first"));

    public static final StepType TYPE = StepType.named(
                    "convertdates", "Convert to dates", StepCategory.FIELDS, "mdi2c-calendar-outline")
            .help("""
                    Reads text as dates: ISO, dotted with the day first, slashed, with month names in any language, as 20260331
                    or as Excel's day numbers, even mixed. If any value has a time, the column holds timestamps. An empty cell, -- and n/a become None.""")
            .caption("Convert {fields} to dates")
            .aliases("date", "parse", "change type", "datetime", "timestamp", "strptime", "time zone", "datevalue")
            .rowsCanFail()
            .detects(Map.of("dayfirst", Set.of("fields", "format")))
            .options(FIELDS, FORMAT, DAY_FIRST, DAY_FIRST_BY_FILE, LANGUAGE, ZONE, ZONE_NAMES, OUTPUT)
            .example("""
                    {"fields": ["Day"]}""", """
                    Day
                    "05.03.2026"
                    "Mar 7, 2026"
                    "31/03/2026"
                    ""
                    """, """
                    Day
                    "2026-03-05"
                    "2026-03-07"
                    "2026-03-31"
                    null
                    """)
            .lower(ConvertDates::lower);

    private ConvertDates() {}

    private static Table lower(LoweringContext step) {
        String zone = zone(step);
        zoneNames(step);
        step.find(LANGUAGE).filter(code -> !MonthNames.isLanguage(code)).ifPresent(code -> {
            throw step.refuse(LANGUAGE, Wording.quote(code) + " is no language's code.", "Write it like fr or de.");
        });
        List<String> given = step.find(FORMAT).orElse(List.of());
        List<TimeFormat> formats = step.about(
                FORMAT,
                () -> given.stream()
                        .map(format -> TimeFormat.of(format).forReading())
                        .toList());
        Table input = step.input();
        RowBuilder row = step.row();
        List<Boolean> orders = new ArrayList<>();
        for (Field field : step.get(FIELDS)) {
            ColumnFiles column = ColumnFiles.of(step, input, field);
            Expr value;
            if (CellCoercion.isDay(field.type())) {
                value = field.column();
            } else if (formats.isEmpty()) {
                Map<DateForm, List<SourceFile>> forms = DateFormatDetector.settle(column);
                forms.keySet().stream()
                        .filter(form -> form.basis().isFromData())
                        .forEach(form -> orders.add(form.dayFirst()));
                value = convert(row, column, forms, zone);
            } else {
                value = step.about(FORMAT, () -> new FormattedDates(column, formats).convert(row, zone));
            }
            boolean asText = step.find(OUTPUT).isPresent();
            row.set(
                    field.name(),
                    asText
                            ? step.about(
                                    OUTPUT,
                                    () -> TimeFormat.of(step.get(OUTPUT)).print(value))
                            : value);
        }
        ORDER.offer(step, orders);
        return row.finish();
    }

    private static Expr convert(
            RowBuilder row, ColumnFiles column, Map<DateForm, List<SourceFile>> forms, String zone) {
        return ScriptDates.convert(row, column, forms.keySet(), zone)
                .orElseGet(() ->
                        column.convertByFile(row.block(), forms, form -> form.convert(row, column.field(), zone)));
    }

    /** The day of each cell, for a step that takes dates as they come, and so has no options to answer a question. */
    public static Expr days(LoweringContext step, RowBuilder row, Table table, Field field) {
        if (CellCoercion.isDay(field.type())) {
            return Exprs.cast(field.column(), Type.DATE);
        }
        ColumnFiles column = ColumnFiles.of(step, table, field);
        UnaryOperator<Diagnostic> advice = found -> found.fixes().isEmpty()
                ? found
                : Diagnostic.failed(found.message())
                        .withHint("Convert the column with a convertdates step first, and set its "
                                + Wording.quote(found.fixes().get(0).option()) + ".");
        Map<DateForm, List<SourceFile>> forms =
                DiagnosticException.placing(advice, () -> DateFormatDetector.settle(column));
        return Exprs.cast(convert(row, column, forms, "UTC"), Type.DATE);
    }

    /** By name in lower case. */
    static Map<String, ZoneOffset> zoneNames(LoweringContext step) {
        Map<String, ZoneOffset> offsets = new HashMap<>();
        step.find(ZONE_NAMES).orElse(Map.of()).forEach((name, offset) -> {
            if (!offset.matches("[+-](0[0-9]|1[0-4])(:?[0-5][0-9])?")) {
                throw step.refuse(
                        ZONE_NAMES, Wording.quote(offset) + " is no offset.", "Write it like +05:30 or -06:00.");
            }
            offsets.put(name.toLowerCase(Locale.ROOT), ZoneOffset.of(offset));
        });
        return offsets;
    }

    private static String zone(LoweringContext step) {
        String zone = step.get(ZONE);
        if (!zone.equals("UTC") && (!ZoneId.getAvailableZoneIds().contains(zone) || zone.startsWith("SystemV"))) {
            String hint = NameSuggestions.to(zone, new TreeSet<>(ZoneId.getAvailableZoneIds()))
                    .map(name -> "Did you mean " + Wording.quote(name) + "?")
                    .orElse("Name one like Europe/Berlin or America/New_York.");
            throw step.refuse(ZONE, Wording.quote(zone) + " is no time zone.", hint);
        }
        return zone;
    }
}
