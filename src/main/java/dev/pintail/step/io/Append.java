package dev.pintail.step.io;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.UnionBuilder;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.Example;
import dev.pintail.step.InputTables;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.SourceColumns;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.io.table.FileColumns;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class Append {
    private static final Option<List<Table>> TABLES = Option.optional(
                    "tables", "Tables", new ListType<>(OptionType.TABLE), "The steps whose rows go under the input's.")
            .shownFirst();
    private static final Option<List<String>> STREAMS = Option.optional(
            "streams", "Streams", new ListType<>(IoOptionTypes.STREAM), "The streams whose extracts go under those.");
    private static final Option<Boolean> MELTDOWN =
            Option.flag("meltdown", "The input's own stream", "Adds it, without the extract that has been read.");
    private static final Option<Boolean> ALL =
            Option.flag("all", "Every extract", "Newest first. Without it, a stream gives its latest.");
    private static final Option<List<String>> INCLUDE = Option.optional(
            "include_tags",
            "Only with tags",
            OptionType.TEXTS,
            "An extract must have one of them. Write region=EU for a tag with that value.");
    private static final Option<List<String>> EXCLUDE =
            Option.optional("exclude_tags", "Not with tags", OptionType.TEXTS, "An extract must have none of them.");

    public static final StepType TYPE = StepType.named(
                    "append", "Append rows", StepCategory.COMBINE, "mdi2t-table-row-plus-after")
            .help("""
                    Puts the rows of other steps, or of streams, under the input's, by column name. Gaps are None, and
                    each row keeps its own metadata. With errors set, a stream or an extract that cannot be read is left out.""")
            .aliases("union", "stack", "concat", "cat", "ConcatStep", "vstack", "append queries", "combine tables")
            .traits(StepTrait.FAILS_WITHOUT_REJECTS)
            .options(TABLES, STREAMS, MELTDOWN, ALL, Streams.ORDER, INCLUDE, EXCLUDE)
            .example(Example.of("""
                    {"tables": ["other"]}""", """
                    Campaign, Clicks
                    "Brand", 7
                    """, """
                    Campaign, Clicks, Device
                    "Brand", 7, null
                    "Sale", 18, "Phone"
                    """).withOther("""
                    Clicks, Device, Campaign
                    18, "Phone", "Sale"
                    """))
            .lower(Append::lower);

    private final LoweringContext step;
    private final List<Table> tables = new ArrayList<>();
    private final List<Streams> streams = new ArrayList<>();

    private Append(LoweringContext step) {
        this.step = step;
    }

    private static Table lower(LoweringContext step) {
        Append append = new Append(step);
        append.tables.add(step.input());
        append.tables.addAll(step.find(TABLES).orElse(List.of()));
        Set<String> streams = new LinkedHashSet<>(step.find(STREAMS).orElse(List.of()));
        Optional<String> own = step.get(MELTDOWN) ? Optional.of(append.ownStream()) : Optional.empty();
        if (append.tables.size() == 1 && streams.isEmpty() && own.isEmpty()) {
            throw step.refuse(
                    TABLES, "There is nothing to append.", "Wire a step to it, or set 'streams' or 'meltdown'.");
        }
        own.ifPresent(name -> append.tolerating(() -> append.stream(name, true)));
        own.ifPresent(streams::remove);
        streams.forEach(name -> append.tolerating(() -> append.stream(name, false)));
        return append.stacked();
    }

    private Table stacked() {
        Set<Field> extracted = tables.stream()
                .skip(1L + step.find(TABLES).map(List::size).orElse(0))
                .flatMap(table -> table.schema().fields().stream())
                .collect(Collectors.toSet());
        SourceColumns sources = step.planning().sourceColumns();
        Table all = UnionBuilder.of(
                FileColumns.unified(
                        tables, field -> extracted.contains(field) || sources.isNamedBySource(field), step::report),
                step.failures()::stop);
        if (tables.size() > 1) {
            streams.forEach(stream -> stream.trace(all));
        }
        return all;
    }

    private String ownStream() {
        Expr name = step.input().origin().meta().getOrDefault(Streams.NAME_KEY, Exprs.NONE);
        return Exprs.constant(name, String.class)
                .orElseThrow(() -> step.refuse(
                        MELTDOWN, "The input does not come from one stream.", "Set 'stream' in its read step."));
    }

    private void stream(String name, boolean own) {
        Map<String, @Nullable Object> choice =
                new HashMap<>(Map.of(Streams.NAME_KEY, name, MELTDOWN.name(), own, ALL.name(), step.get(ALL)));
        Stream.of(INCLUDE, EXCLUDE, Streams.ORDER)
                .filter(step.options()::has)
                .forEach(option ->
                        choice.put("append." + option.name(), step.options().stored(option)));
        tables.addAll(InputTables.of(step.probe()).tables(step, choice, () -> extracts(name, own)));
    }

    private List<Table> extracts(String name, boolean own) {
        Streams stream = step.about(STREAMS, () -> new Streams(step, name, Map.of(), true));
        Set<Path> read = own
                ? step.input().origin().files().stream().map(SourceFile::path).collect(Collectors.toSet())
                : Set.of();
        List<String> include = step.find(INCLUDE).orElse(List.of());
        streams.add(stream);
        List<Extract> extracts = stream.extracts();
        extracts.stream()
                .filter(extract -> read.contains(extract.file().path()))
                .forEach(stream::compareIfReadable);
        List<Extract> wanted = extracts.stream()
                .filter(extract -> !read.contains(extract.file().path()))
                .filter(extract -> include.isEmpty() || !Collections.disjoint(extract.tags(), include))
                .filter(extract ->
                        Collections.disjoint(extract.tags(), step.find(EXCLUDE).orElse(List.of())))
                .toList();
        if (wanted.isEmpty() && !own) {
            step.report(Diagnostic.warning("The tags leave no extract of the stream " + Wording.quote(name) + "."));
        }
        Optional<String> order = step.options().has(Streams.ORDER) ? step.find(Streams.ORDER) : Optional.empty();
        List<Extract> taken = stream.newestFirst(wanted, order).stream()
                .limit(step.get(ALL) ? Long.MAX_VALUE : 1)
                .toList();
        List<Table> extracted = new ArrayList<>();
        stream.fetched(taken).forEach(extract -> tolerating(() -> extracted.add(stream.read(extract))));
        return extracted;
    }

    /** A source that is missing or unreadable follows the step's errors option. A question is asked all the same. */
    private void tolerating(Runnable reading) {
        String mode = step.get(StepType.ERRORS);
        try {
            reading.run();
        } catch (DiagnosticException e) {
            Diagnostic cause = e.diagnostics().get(0);
            if (mode.equals("strict")
                    || cause.severity() == Severity.UNREACHABLE
                    || cause.fixes().stream().anyMatch(fix -> !fix.option().equals(StepType.ERRORS.name()))) {
                throw e;
            }
            step.report(Diagnostic.of(
                    mode.equals("raise") ? Severity.WARNING : Severity.NOTE, cause.message() + " It is left out."));
        }
    }
}
