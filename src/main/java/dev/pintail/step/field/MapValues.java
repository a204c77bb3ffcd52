package dev.pintail.step.field;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.JoinBuilder;
import dev.pintail.plan.MixedKeys;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Query;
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
import dev.pintail.step.Example;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.PreCommitAction;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.expression.PythonPattern;
import dev.pintail.step.io.table.FileStamps;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

public final class MapValues {
    /** Beyond so many, literal entries are joined and not searched one by one. */
    private static final int FEW = 64;

    private static final int MOST_LISTED = 200;
    private static final int MOST_NAMED = 10;

    private static final Option<Field> SOURCE =
            Option.of("source", "Column", OptionType.COLUMN, "The column whose values are looked up.");
    private static final Option<String> FIELD = Option.optional(
                    "field", "New column", OptionType.NAME, "Without it, the values are replaced in place.")
            .shownFirst();
    private static final Option<String> MATCH =
            Option.of("match", "Match", OptionType.NOTE, "A whole cell, or a /regex/.");
    private static final Option<String> VALUE =
            Option.of("value", "Value", OptionType.NOTE, "What it becomes.").orElse("");
    public static final Option<DataFile> TABLE = Option.optional(
            "table",
            "Mapping table",
            new FileType(FileType.Role.PART, List.of("csv")),
            "A CSV file with the columns match and value. Literal entries count first, then those written as /regex/, in order. A regex must match the whole cell.");
    public static final Option<List<Options>> ENTRIES = Option.optional(
                    "entries",
                    "Entries",
                    new ListType<>(GroupType.of(MATCH, VALUE)),
                    "Entries that are kept in the project. They stand before those of the mapping table.")
            .onlyWithout(TABLE)
            .shownFirst();
    private static final Option<Boolean> IGNORE_CASE =
            Option.flag("ignore_case", "Ignore case", "Upper and lower case match each other.");
    private static final Option<String> MISSING = Option.of(
                    "missing",
                    "Without an entry",
                    ChoiceType.of("keep", "ignore", "stop", "create")
                            .meaning("keep", "Leave the value")
                            .meaning("ignore", "Give None")
                            .meaning("stop", "Fail the row")
                            .meaning("create", "Add it to the table"),
                    "keep takes the value as it is, ignore gives None, and stop fails the row. create gives the alternative, and adds an entry after a successful run.")
            .orElse("keep");
    private static final Option<String> ALTERNATIVE = Option.of(
                    "alternative", "Alternative", OptionType.TEXT, "The value of the entries that create adds.")
            .orElse("")
            .onlyWith(MISSING, "create");

    public static final StepType TYPE = StepType.named(
                    "map", "Map values", StepCategory.FIELDS, "mdi2s-swap-horizontal-bold")
            .help(
                    "Translates values through its entries or a mapping table, and reports those that have none. None stays None.")
            .caption("Map {source}")
            .aliases("recode", "translate", "classify", "value table", "harmonise", "spellings", "mapping")
            .rowsCanFail()
            .traits(StepTrait.USES_PYTHON)
            .options(SOURCE, FIELD, ENTRIES, TABLE, IGNORE_CASE, MISSING, ALTERNATIVE)
            .example(Example.of("""
                    {"source": "Source", "field": "Channel", "table": "channels.csv"}""", """
                    Source
                    "fb"
                    "google ads"
                    "tv"
                    """, """
                    Source, Channel
                    "fb", "Meta"
                    "google ads", "Google"
                    "tv", "tv"
                    """).withFile("channels.csv", """
                    match,value
                    fb,Meta
                    /goo.*/,Google
                    """))
            .example("""
                    {"source": "Source", "entries": [{"match": "fb", "value": "Meta"}]}""", """
                    Source
                    "fb"
                    "tv"
                    """, """
                    Source
                    "Meta"
                    "tv"
                    """)
            .lower(MapValues::lower);

    private record Found(Table table, Expr value) {}

    private MapValues() {}

    private static Table lower(LoweringContext step) {
        Field source = step.get(SOURCE);
        String missing = step.get(MISSING);
        step.options().refuseUnused(Wording.quote(MISSING.name()) + " set to " + missing, ALTERNATIVE);
        List<MappingFile.Entry> entries = new ArrayList<>();
        step.find(ENTRIES)
                .orElse(List.of())
                .forEach(entry -> entries.add(new MappingFile.Entry(entry.get(MATCH), entry.get(VALUE))));
        if (step.find(TABLE).isPresent()) {
            entries.addAll(step.about(TABLE, () -> mapping(step)).entries());
            step.uses(step.get(TABLE), missing.equals("create"));
        } else if (missing.equals("create")) {
            throw step.refuse(
                    TABLE, "Creating entries needs a mapping table.", "Name a CSV file, which need not exist yet.");
        }

        Table subject = PythonPattern.subject(step.input(), source);
        Column text = subject.schema().columns().get(0);
        Found literal = literal(step, subject, source, entries);
        RowBuilder row = step.row(literal.table());
        Column found = row.cell("mapped", byPattern(step, row, literal.value(), entries));
        Expr unmapped = Exprs.and(Exprs.isNull(found), Exprs.notNull(text));
        if (missing.equals("stop")) {
            row.failIf(
                    unmapped,
                    CellCoercion.about(
                            source,
                            text,
                            "has no entry"
                                    + step.find(TABLE)
                                            .map(file -> " in " + file.shown())
                                            .orElse("")));
        }
        Expr otherwise = switch (missing) {
            case "keep" -> text;
            case "create" -> Exprs.when(unmapped, step.get(ALTERNATIVE));
            default -> Exprs.NONE;
        };
        String name = step.find(FIELD).orElse(source.name());
        Column result = row.cell(name, Exprs.coalesce(found, otherwise));
        Table table = row.finish().withSchema(step.input().schema().put(name, result));
        Table lacking = table.filter(unmapped);
        // A kept value that is already spelt as a typed entry's result is not a gap.
        List<Expr> results = step.find(ENTRIES).orElse(List.of()).stream()
                .map(entry -> entry.get(VALUE))
                .distinct()
                .map(value -> Op.NOT_EQUAL.of(text, value))
                .toList();
        Table reported = missing.equals("keep") && !results.isEmpty() ? lacking.filter(Exprs.and(results)) : lacking;
        step.defer(allRows -> report(step, allRows, reported, text));
        if (missing.equals("create")) {
            step.beforeCommit(context -> addEntries(step, context, lacking, text));
            if (step.probe().isForExport()) {
                step.report(Diagnostic.warning("A script gives the alternative, but adds no entries to "
                        + step.get(TABLE).shown() + "."));
            }
        }
        return table;
    }

    /** The option to which new entries belong. */
    private static Option<?> holder(LoweringContext step) {
        return step.find(TABLE).isPresent() ? TABLE : ENTRIES;
    }

    private static String holderName(LoweringContext step) {
        return step.find(TABLE).map(DataFile::shown).orElse("The step");
    }

    private static MappingFile mapping(LoweringContext step) {
        DataFile file = step.get(TABLE);
        if (step.get(MISSING).equals("create") && Files.notExists(file.path())) {
            return MappingFile.EMPTY;
        }
        FileStamps.of(step.probe()).note(file, step.id());
        return MappingFile.read(file);
    }

    private static Found literal(LoweringContext step, Table table, Field source, List<MappingFile.Entry> entries) {
        boolean fold = step.get(IGNORE_CASE);
        // Numbers match by value, so the entry 2 still fits once the column has a fraction.
        boolean fractions = source.type().isNumber() && !source.type().is(Type.Kind.INTEGER);
        Expr text = fractions
                ? MixedKeys.text(source.column())
                : table.schema().columns().get(0);
        Map<String, String> values = new LinkedHashMap<>();
        for (MappingFile.Entry entry :
                entries.stream().filter(each -> each.pattern().isEmpty()).toList()) {
            // One code point for one, as the engine folds the cells.
            int[] key = (fractions
                            ? entry.match().replaceFirst("^(-?[0-9]+)(?:\\.0*|(\\.[0-9]*[1-9])0*)$", "$1$2")
                            : entry.match())
                    .codePoints()
                    .map(c -> fold ? Character.toLowerCase(c) : c)
                    .toArray();
            String earlier = values.putIfAbsent(new String(key, 0, key.length), entry.value());
            if (earlier != null && !earlier.equals(entry.value())) {
                throw Diagnostic.failed(holderName(step) + " maps " + Wording.quote(entry.match()) + " both to "
                                + Wording.quote(earlier) + " and to " + Wording.quote(entry.value()) + ".")
                        .withHint("Remove one of the entries.")
                        .inOption(holder(step).name())
                        .error();
            }
        }
        Expr cell = fold ? Op.LOWER.of(text) : text;
        if (values.isEmpty()) {
            return new Found(table, Exprs.none(Type.TEXT));
        } else if (values.size() <= FEW) {
            Expr position = Op.LIST_POSITION.of(Exprs.texts(values.keySet()), cell);
            return new Found(table, Op.ITEM.of(Exprs.texts(values.values()), position));
        }
        Definition match = Definition.itemsOf("match", CellCoercion.textList(values.keySet()));
        Definition value = Definition.itemsOf("value", CellCoercion.textList(values.values()));
        Block block = new Block();
        Column key = block.define("key", cell);
        JoinBuilder pairing = new JoinBuilder(
                table.compute(block),
                Table.single(step.id()).unnest(List.of(match, value), Column.root("entry", Type.INTEGER)));
        Column mapped = pairing.take(value.column());
        return new Found(pairing.lookup(List.of(new Rel.Join.Key(key, match.column(), false))), mapped);
    }

    private static Expr byPattern(LoweringContext step, RowBuilder row, Expr literal, List<MappingFile.Entry> entries) {
        Expr known = row.block().let("mapped", literal);
        Expr open = row.block().let("open", Exprs.isNull(known));
        List<Expr.When> matches = new ArrayList<>(List.of(new Expr.When(Exprs.not(open), known)));
        for (MappingFile.Entry entry : entries) {
            entry.pattern()
                    .map(regex -> new PythonPattern(regex, step.get(IGNORE_CASE), holder(step)))
                    .ifPresent(pattern -> matches.add(new Expr.When(
                            row.block().branch(open, () -> pattern.about(() -> row.truth(pattern.fullMatch()))),
                            Exprs.expr(entry.value()))));
        }
        return Exprs.cases(matches, Exprs.none(Type.TEXT));
    }

    /** The most frequent come first. The designer finds them in the fixes. */
    private static List<Diagnostic> report(LoweringContext step, Probe allRows, Table lacking, Column text) {
        AggregateCall rows = AggregateCall.of("rows", AggregateCall.AggregateFunction.COUNT);
        AggregateCall values = AggregateCall.of("values", AggregateCall.AggregateFunction.COUNT);
        Table counted = lacking.aggregate(List.of(new Field("value", text)), List.of(rows), true)
                .window(List.of(), List.of(values))
                .sortBy(List.of(new SortKey(rows.column(), true)))
                .head(MOST_LISTED);
        List<Probe.Facts> found = allRows.facts(counted, List.of(text, rows.column(), values.column()));
        if (found.isEmpty()) {
            return List.of();
        }
        List<MappingFile.Unmapped> unmapped = found.stream()
                .map(facts -> new MappingFile.Unmapped(facts.text(text).orElse(""), facts.whole(rows.column())))
                .toList();
        int all = found.get(0).whole(values.column());
        Diagnostic report = Diagnostic.warning(holderName(step) + " leaves " + Wording.count(all, "value")
                        + " unmapped: "
                        + unmapped.stream()
                                .limit(MOST_NAMED)
                                .map(each ->
                                        Wording.quote(each.value()) + " (" + Wording.count(each.rows(), "row") + ")")
                                .collect(Collectors.joining(", "))
                        + (all > MOST_NAMED ? " and more." : "."))
                .inOption(holder(step).name());
        for (MappingFile.Unmapped each : unmapped) {
            report = report.withFix(new Fix(each.value(), holder(step).name(), each));
        }
        return List.of(report);
    }

    private static void addEntries(LoweringContext step, PreCommitAction.Context context, Table lacking, Column text) {
        Set<String> seen = new HashSet<>();
        Query distinct = lacking.aggregate(List.of(new Field("value", text)), List.of(), false)
                .query();
        List<MappingFile.Entry> added = context.probe().rows(distinct).stream()
                .map(row -> String.valueOf(row.get(0)))
                .filter(value -> seen.add(step.get(IGNORE_CASE) ? value.toLowerCase(Locale.ROOT) : value))
                .map(value -> MappingFile.Entry.exactly(value, step.get(ALTERNATIVE)))
                .toList();
        if (!added.isEmpty()) {
            DataFile file = step.get(TABLE);
            try {
                Files.writeString(
                        context.stage(file.path()), mapping(step).plus(added).text());
            } catch (IOException e) {
                throw file.failure("cannot be written: " + Wording.cause(e) + ".")
                        .inStep(step.id())
                        .error();
            }
            context.report(
                    Diagnostic.note("Added " + Wording.count(added.size(), "value") + " to " + file.shown() + "."));
        }
    }
}
