package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.NameMatching;
import dev.pintail.plan.Schema;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the column names that one step looks up in its tables. A name that matches a source's column only loosely
 * has the step lowered again, with that column renamed. A name whose column one file lacks stops it.
 */
final class NameResolution {
    /** The step that is there to name columns which may be absent. */
    private static final String FILLS_GAPS = "extendmissing";

    private final String step;
    private final boolean fillsGaps;
    private final boolean runsCode;
    private final SourceColumns sources;

    /** For each table, the names under which the step knows its columns. They are kept between attempts. */
    private final Map<String, Map<String, String>> spellings = new LinkedHashMap<>();

    private final Map<String, Input> inputs = new LinkedHashMap<>();
    private final Map<String, String> aliases = new LinkedHashMap<>();
    private final Set<Column> named = new HashSet<>();
    private final Set<Column> read = new HashSet<>();
    private volatile boolean open = true;

    /** Ends an attempt. Not a {@link DiagnosticException}, which the step would catch, or place in its own text. */
    private final class Interruption extends RuntimeException {
        private final @Nullable Diagnostic gap;

        Interruption(@Nullable Diagnostic gap) {
            super(null, null, false, false);
            this.gap = gap;
        }

        boolean isOf(NameResolution other) {
            return NameResolution.this.equals(other);
        }
    }

    NameResolution(String step, StepType type, SourceColumns sources) {
        this.step = step;
        this.fillsGaps = type.name().equals(FILLS_GAPS);
        this.runsCode = type.category() == StepCategory.CODE;
        this.sources = sources;
    }

    /** Makes attempts at lowering the step, until one has all its columns under the step's names for them. */
    LoweredStep settle(Supplier<LoweredStep> attempt) {
        try {
            while (true) {
                try {
                    return attempt.get();
                } catch (Interruption e) {
                    if (!e.isOf(this)) {
                        throw e;
                    } else if (e.gap != null) {
                        throw e.gap.error();
                    }
                    Stream.<Collection<?>>of(inputs.keySet(), aliases.keySet(), named, read)
                            .forEach(Collection::clear);
                }
            }
        } finally {
            open = false;
        }
    }

    /** @param key tells the step's tables apart, and is the same in each attempt */
    Table input(String key, Supplier<Table> table) {
        Input known = inputs.get(key);
        if (known == null) {
            known = new Input(table.get(), spellings.computeIfAbsent(key, unused -> new LinkedHashMap<>()));
            inputs.put(key, known);
        }
        return known.table;
    }

    /** Notes a column that the step itself reads from a source. */
    void read(Column column, SourceColumns.Entry entry) {
        read.add(column);
        sources.addSource(column, entry);
    }

    /** Says which names were matched loosely. */
    Optional<Diagnostic> note() {
        Map<String, String> renames = new LinkedHashMap<>(aliases);
        spellings
                .values()
                .forEach(own -> own.forEach((given, name) -> {
                    if (!given.equals(name)) {
                        renames.put(given, name);
                    }
                }));
        return renames.isEmpty() ? Optional.empty() : Optional.of(NameMatching.note(renames, ""));
    }

    /** Carries the lineage over to a table that the step gives. */
    void passOn(Table output) {
        Map<Column, Set<String>> given = new HashMap<>();
        for (Input input : inputs.values()) {
            for (Field field : input.table.schema().fields()) {
                given.computeIfAbsent(field.column(), unused -> new HashSet<>()).add(NameMatching.key(field.name()));
            }
        }
        Set<Column> candidates = Set.copyOf(given.keySet());
        for (Field field : output.schema().fields()) {
            if (sources.knows(field.column()) && !read.contains(field.column())) {
                continue;
            }
            Set<Column> parents =
                    candidates.isEmpty() ? Set.of() : Column.madeFrom(List.of(field.column()), candidates);
            String key = NameMatching.key(field.name());
            if (runsCode && parents.isEmpty()) {
                // The plan does not show what interpreted code makes of a column, so its name has to do.
                parents = inputs.values().stream()
                        .flatMap(input -> input.table.schema().exactly(field.name()).stream())
                        .map(Field::column)
                        .collect(Collectors.toSet());
            }
            List<SourceColumns.Entry> inherited = new ArrayList<>();
            for (Column parent : parents) {
                // One that is made of several, as melted values are, passes on only the one whose name it keeps.
                if (parents.size() == 1 || given.getOrDefault(parent, Set.of()).contains(key)) {
                    sources.of(parent)
                            .forEach(entry ->
                                    inherited.add(fillsGaps && named.contains(parent) ? entry.filled() : entry));
                }
            }
            sources.add(field.column(), inherited);
        }
    }

    private final class Input implements Schema.Resolver {
        private final Map<String, String> spelling;
        private final Map<Field, String> givenNames = new HashMap<>();
        private final Table table;

        Input(Table given, Map<String, String> spelling) {
            this.spelling = spelling;
            Schema renamed = given.schema().renamed(spelling);
            List<String> names = given.schema().names();
            List<Field> fields = renamed.fields();
            for (int i = 0; i < names.size(); i++) {
                givenNames.put(fields.get(i), names.get(i));
            }
            this.table = given.withSchema(renamed.resolvedBy(this));
        }

        @Override
        public Optional<Field> resolve(Schema schema, String name) {
            Optional<Field> exact = schema.exactly(name);
            if (!open) {
                return exact;
            }
            Optional<Field> found = exact.or(() -> NameMatching.match(name, schema.names())
                    .flatMap(schema::exactly)
                    .filter(field -> table.schema()
                            .exactly(field.name())
                            .filter(sources::isNamedBySource)
                            .isPresent()));
            found.ifPresent(field -> use(field, name));
            return found;
        }

        private void use(Field field, String name) {
            String given = givenNames.get(field);
            if (given != null) {
                String before = spelling.get(given);
                // Of a step's several names for one column, the exact one stays, or else the first.
                if (before == null || (name.equals(given) && !before.equals(given))) {
                    spelling.put(given, name);
                    if (!name.equals(field.name())) {
                        throw new Interruption(null);
                    }
                }
            }
            if (!name.equals(field.name())) {
                aliases.put(field.name(), name);
            }
            named.add(field.column());
            if (!fillsGaps) {
                for (SourceColumns.Entry entry : sources.of(field.column())) {
                    if (entry.gap() != null) {
                        throw new Interruption(entry.gap()
                                .apply(NameMatching.match(entry.name(), List.of(name))
                                        .orElse(entry.name())));
                    }
                }
                sources.name(field.column());
            }
        }

        @Override
        public Optional<String> advice(String name) {
            List<String> reads = table.schema().columns().stream()
                    .flatMap(column -> sources.of(column).stream())
                    .filter(SourceColumns.Entry::required)
                    .map(SourceColumns.Entry::step)
                    .distinct()
                    .toList();
            boolean typo = NameSuggestions.to(name, table.schema().names())
                    .filter(near -> !NameMatching.key(near).startsWith(NameMatching.key(name)))
                    .isPresent();
            List<SourceFile> files = table.origin().files();
            if (typo
                    || reads.size() != 1
                    || reads.contains(step)
                    || sources.gives(reads.get(0), name)
                    || files.isEmpty()) {
                return Optional.empty();
            }
            return Optional.of("If " + Wording.quote(files.get(0).shown())
                    + " now has another name for it, set 'same_as' in step "
                    + Wording.quote(reads.get(0))
                    + ".");
        }
    }
}
