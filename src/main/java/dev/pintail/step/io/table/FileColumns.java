package dev.pintail.step.io.table;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.NameMatching;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.project.Json;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.io.ReadOptions;
import dev.pintail.step.option.Options;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns of the files of one read: gives each one name in all files, and finds the files that lack one. */
public final class FileColumns {
    private static final int MOST_REPORTED = 5;

    private final LoweringContext step;
    private final Options options;
    private final Map<String, String> sameAs;
    private final List<String> optional;
    private final List<String> expected;

    /** @param empty whether the file is known to have no rows */
    record Header(String file, List<String> names, BooleanSupplier empty) {}

    FileColumns(LoweringContext step, Options options) {
        this.step = step;
        this.options = options;
        this.sameAs = options.find(ReadOptions.SAME_AS).orElse(Map.of());
        this.optional = options.find(ReadOptions.OPTIONAL).orElse(List.of());
        this.expected = options.find(ReadOptions.COLUMNS).orElse(List.of()).stream()
                .filter(name -> !isOptional(name))
                .distinct()
                .toList();
    }

    boolean isOptional(String name) {
        return NameMatching.match(name, optional).isPresent();
    }

    List<String> expected() {
        return expected;
    }

    /** The expected columns that a file with these names lacks. */
    List<String> absentFrom(String file, List<String> names) {
        Map<String, String> renames = renames(file, names, note -> {});
        Set<String> own =
                names.stream().map(name -> renames.getOrDefault(name, name)).collect(Collectors.toSet());
        return expected.stream().filter(name -> !own.contains(name)).toList();
    }

    /** The tables under the project's names for their columns, and else under the first table's. */
    List<Table> aligned(List<Table> tables) {
        List<Table> named = new ArrayList<>();
        List<Diagnostic> notes = new ArrayList<>();
        for (Table table : tables) {
            named.add(table.withSchema(
                    table.schema().renamed(renames(fileOf(table), table.schema().names(), notes::add))));
        }
        List<Table> aligned = unified(named, field -> true, notes::add);
        notes.stream().limit(MOST_REPORTED).forEach(step::report);
        return aligned;
    }

    /** The tables with one spelling for columns that match loosely, of those that may be renamed. */
    public static List<Table> unified(List<Table> tables, Predicate<Field> renamable, Consumer<Diagnostic> notes) {
        if (tables.size() == 1) {
            return tables;
        }
        List<Map<String, String>> renames = NameMatching.unify(tables.stream()
                .map(table -> table.schema().fields().stream()
                        .filter(renamable)
                        .map(Field::name)
                        .toList())
                .toList());
        List<Table> unified = new ArrayList<>();
        for (int i = 0; i < tables.size(); i++) {
            Table table = tables.get(i);
            Map<String, String> own = renames.get(i);
            own.values().removeIf(table.schema()::has);
            if (!own.isEmpty()) {
                notes.accept(NameMatching.note(
                        own, table.origin().files().isEmpty() ? "" : " in " + Wording.quote(fileOf(table))));
            }
            unified.add(table.withSchema(table.schema().renamed(own)));
        }
        return unified;
    }

    private static String fileOf(Table table) {
        return table.origin().files().get(0).shown();
    }

    /** From a file's names to the project's. */
    private Map<String, String> renames(String file, List<String> names, Consumer<Diagnostic> notes) {
        Map<String, String> mapped = new LinkedHashMap<>();
        sameAs.forEach((old, name) -> NameMatching.match(old, names)
                .filter(own -> own.equals(old) || !sameAs.containsKey(own))
                .ifPresent(own -> mapped.put(own, name)));
        List<String> others =
                names.stream().filter(name -> !mapped.containsKey(name)).toList();
        Map<String, String> renames = new LinkedHashMap<>();
        mapped.forEach((own, name) -> {
            if (NameMatching.match(name, others).isPresent()) {
                notes.accept(Diagnostic.note(Wording.quote(file) + " has both " + Wording.quote(own) + " and "
                        + Wording.quote(name) + ", so they stay two columns."));
            } else if (renames.containsValue(name)) {
                throw options.refuse(
                        ReadOptions.SAME_AS,
                        Wording.quote(file) + " has several columns that would be " + Wording.quote(name) + ": "
                                + Wording.list(mapped.keySet().stream()
                                        .filter(each -> name.equals(mapped.get(each)))
                                        .toList())
                                + ".",
                        "Remove all but one of them.");
            } else {
                renames.put(own, name);
            }
        });
        List<String> stated = Stream.of(expected, optional, sameAs.values())
                .flatMap(Collection::stream)
                .toList();
        Map<String, String> respelt = new LinkedHashMap<>();
        for (String name : stated) {
            NameMatching.match(name, others)
                    .filter(own -> !stated.contains(own) && !renames.containsValue(name) && !names.contains(name))
                    .filter(own -> !respelt.containsValue(name))
                    .ifPresent(own -> respelt.putIfAbsent(own, name));
        }
        if (!respelt.isEmpty()) {
            notes.accept(NameMatching.note(respelt, " in " + Wording.quote(file)));
        }
        renames.putAll(respelt);
        return renames;
    }

    /** Refuses files that lack one of {@code columns}. A JSON file with no records has no columns to lack. */
    void requireExpected(List<Header> headers) {
        List<Diagnostic> problems = new ArrayList<>();
        for (String name : expected) {
            List<Header> lacking = headers.stream()
                    .filter(header -> !header.names.isEmpty() && !header.names.contains(name))
                    .toList();
            if (!lacking.isEmpty() && problems.size() < MOST_REPORTED) {
                problems.add(question(name, name, lacking, headers));
            }
        }
        if (!problems.isEmpty()) {
            throw new DiagnosticException(problems);
        }
    }

    /** The question for each column that some files have and others, which have rows, lack. */
    Map<String, Function<String, Diagnostic>> gaps(List<Header> headers) {
        Set<String> all = new LinkedHashSet<>();
        headers.forEach(header -> all.addAll(header.names));
        Map<String, List<Header>> lacking = new LinkedHashMap<>();
        for (Header header : headers) {
            if (header.names.size() < all.size() && !header.names.isEmpty() && !header.empty.getAsBoolean()) {
                Set<String> own = Set.copyOf(header.names);
                all.stream()
                        .filter(name -> !own.contains(name) && !isOptional(name))
                        .forEach(name -> lacking.computeIfAbsent(name, unused -> new ArrayList<>())
                                .add(header));
            }
        }
        lacking.values().stream().findFirst().map(files -> files.get(0)).ifPresent(first -> {
            long others =
                    lacking.values().stream().flatMap(List::stream).distinct().count() - 1;
            step.report(Diagnostic.note("The files' columns differ: " + Wording.quote(first.file) + " lacks "
                    + Wording.list(lacking.keySet().stream()
                            .filter(name -> !first.names.contains(name))
                            .toList())
                    + (others > 0 ? ", and there are gaps in " + Wording.count(others, "other file") : "")
                    + ". The gaps are None."));
        });
        Map<String, Function<String, Diagnostic>> gaps = new LinkedHashMap<>();
        lacking.forEach((name, files) -> gaps.put(name, spelling -> question(name, spelling, files, headers)));
        return gaps;
    }

    /** With None for the optional columns that no file has, so that later steps find them. */
    Table withOptional(Table table) {
        Block block = new Block();
        List<Field> absent = optional.stream()
                .distinct()
                .filter(name -> NameMatching.match(name, table.schema().names()).isEmpty())
                .map(name -> new Field(name, block.define(name, Exprs.NONE)))
                .toList();
        return table.compute(block).put(absent);
    }

    /** @param name the project's spelling of the column */
    private Diagnostic question(String column, String name, List<Header> lacking, List<Header> all) {
        Header header = lacking.get(0);
        List<List<String>> having = all.stream()
                .map(Header::names)
                .filter(names -> names.contains(column))
                .distinct()
                .toList();
        Set<String> known = new HashSet<>(expected);
        known.addAll(optional);
        known.addAll(sameAs.values());
        List<String> likely =
                RenamedColumn.likeliest(column, having.isEmpty() ? List.of(expected) : having, header.names, known);
        String others = lacking.size() > 1
                ? " It is absent from " + Wording.count(lacking.size() - 1, "other file") + " too."
                : "";
        String accept = "add " + Wording.quote(name) + " to 'optional', and its cells are None.";
        Diagnostic question = likely.isEmpty()
                ? Diagnostic.failed(Wording.quote(header.file) + " has no column " + Wording.quote(name) + "." + others)
                        .withHint("If that is right, " + accept + " If it has another name there, set 'same_as'.")
                : Diagnostic.failed(Wording.quote(header.file) + " has " + Wording.quote(likely.get(0)) + " and no "
                                + Wording.quote(name) + "." + others + " Treat them as the same?")
                        .withHint("If so, set 'same_as' to " + Json.oneLine(Map.of(likely.get(0), name)) + ". If not, "
                                + accept);
        for (String candidate : likely) {
            question = question.withFix(new Fix(
                    Wording.quote(candidate) + " is " + Wording.quote(name),
                    ReadOptions.SAME_AS.name(),
                    Json.with(options.stored(ReadOptions.SAME_AS), candidate, name)));
        }
        return question.withFix(new Fix(
                Wording.quote(name) + " may be absent",
                ReadOptions.OPTIONAL.name(),
                Stream.concat(optional.stream(), Stream.of(name)).toList()));
    }
}
