package dev.pintail.engine.output.partition;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.BufferedRows;
import dev.pintail.engine.Session;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.engine.output.partition.ExistingParts.Part;
import dev.pintail.engine.output.partition.PartNames.Candidate;
import dev.pintail.engine.output.partition.Partitions.Range;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.Output.Parts.Existing;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.PartitionSql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Splits an output's rows into files, and decides what becomes of the parts of earlier runs. */
public final class PartitionedWriter {
    private static final int MOST_NAMED = 3;

    private final Output output;
    private final Output.Parts options;
    private final BufferedRows held;
    private final Session session;
    private final AtomicFiles files;
    private final Destination destination;
    private final Consumer<Diagnostic> notes;
    private final List<Field> fields;
    private final PartNames names;
    private final PartReader reader;
    private final ExistingParts existing;

    /** By label. */
    private final Map<String, Written> written = new LinkedHashMap<>();

    /** The labels whose old files the new ones take the place of. */
    private final Set<String> superseded = new HashSet<>();

    private final List<DataFile> removed = new ArrayList<>();

    /** The run that takes the files. */
    public interface Destination {
        /** Returns the staged file, unless it is a workbook, which is written later. */
        Optional<Path> write(Output part, Session session);

        /** Returns a file that is not put anywhere. */
        Path writeScratch(Output rows, Session session);

        /** Whether the run reads or writes the file, or if it is a workbook the output's sheet of it. */
        boolean uses(Path file, String sheet);

        /** Removes a part, given as an output with no rows. */
        void remove(Output part, Session session);
    }

    private record Written(Range range, List<DataFile> staged) {}

    public PartitionedWriter(
            Output output, BufferedRows held, AtomicFiles files, Destination destination, Consumer<Diagnostic> notes) {
        this.output = output;
        this.options = output.parts();
        this.held = held;
        this.session = held.session();
        this.files = files;
        this.destination = destination;
        this.notes = note -> notes.accept(note.inStep(output.step()));
        this.fields =
                held.fields().subList(0, held.fields().size() - options.keys().size());
        this.names = new PartNames(output);
        this.reader = new PartReader(output, fields, session, files);
        this.existing = new ExistingParts(output, names, reader);
    }

    public Output output() {
        return output;
    }

    /** @param obsolete for a merge, the keys whose old rows go, as SQL */
    public void write(Optional<String> obsolete) {
        Partitions partitions = options.merges() ? merged(partitions(), obsolete) : partitions();
        if (partitions.ranges().stream().mapToLong(this::batches).sum() > Partitions.MOST_FILES) {
            throw Partitions.tooMany();
        }
        for (Range range : partitions.ranges()) {
            List<DataFile> staged = new ArrayList<>();
            for (long batch = 1; batch <= batches(range); batch++) {
                long from = range.first() + (batch - 1) * options.rows();
                long to = batch == batches(range) ? range.end() : from + options.rows();
                DataFile file = names.file(range.label(), options.rows() == 0 ? 0 : batch);
                if (options.merges()) {
                    requireMerged(file, range.label());
                }
                destination
                        .write(part(partitions, from, to, file), session)
                        .ifPresent(path -> staged.add(new DataFile(path, file.shown())));
            }
            written.put(range.label(), new Written(range, staged));
        }
    }

    private long batches(Range range) {
        return options.rows() == 0 ? 1 : Math.max(1, (range.rows() - 1) / options.rows() + 1);
    }

    private Output part(Partitions partitions, long from, long to, DataFile file) {
        return new Output(partitions.rows(output.step(), from, to), output.format(), file.path(), file.shown());
    }

    private Partitions partitions() {
        int keys = options.keys().size();
        List<List<@Nullable Object>> groups = session.rows(
                PartitionSql.partitions(held.table(), fields.size(), keys, Partitions.MOST_FILES + 1),
                Stream.concat(Collections.nCopies(keys, Type.TEXT).stream(), Stream.of(Type.INTEGER))
                        .toList());
        if (groups.size() > Partitions.MOST_FILES) {
            throw Partitions.tooMany();
        }
        List<String> labels = existing.labels(groups.stream()
                .map(group ->
                        group.subList(0, keys).stream().map(String::valueOf).toList())
                .toList());
        List<Range> ranges = new ArrayList<>();
        long first = 0;
        for (List<@Nullable Object> group : groups) {
            long rows = (Long) Objects.requireNonNull(group.get(keys));
            ranges.add(new Range(labels.get(ranges.size()), first, rows));
            first += rows;
        }
        return new Partitions(held.table(), fields, ranges);
    }

    private Partitions merged(Partitions incoming, Optional<String> obsolete) {
        Predicate<Candidate> own = candidate -> !(options.isSplit()
                && candidate.isWhole()
                && destination.uses(candidate.file().path(), ""));
        names.candidates().stream().filter(own).forEach(candidate -> watch(candidate.file()));
        DataFile whole = new DataFile(output.path(), output.shown());
        DataFile rows =
                new DataFile(destination.writeScratch(part(incoming, 0, held.count(), whole), session), output.shown());
        Map<String, List<Part>> parts = existing.find(own);
        if (output.format() instanceof Output.Parquet) {
            ParquetTypeCheck.requireSame(session, rows, select(parts, part -> true));
        }
        PartMerger merge = new PartMerger(output, session, reader, incoming, parts);
        Partitions merged = merge.merge(rows, obsolete, notes);
        superseded.addAll(merge.rewritten);
        return merged;
    }

    private void watch(DataFile file) {
        BooleanSupplier changed = AtomicFiles.watch(file);
        files.beforeCommit(() -> {
            if (changed.getAsBoolean()) {
                throw AtomicFiles.changedMeanwhile(file);
            }
        });
    }

    /** A merge replaces no file whose rows it has not taken in. */
    private void requireMerged(DataFile file, String label) {
        if (!Files.exists(file.path())) {
            watch(file);
        } else if (!existing.find(candidate -> candidate.file().equals(file)).containsKey(label)
                && (!reader.hasSameColumns(file) || reader.count(file) > 0)) {
            throw file.failure("is in the way of the merge, and does not hold the rows of that part.")
                    .withHint("Write in its delimiter and encoding, or move it away.")
                    .error();
        }
    }

    private static List<DataFile> select(Map<String, List<Part>> parts, Predicate<Part> wanted) {
        return parts.values().stream()
                .flatMap(List::stream)
                .filter(wanted)
                .map(Part::file)
                .toList();
    }

    /** Deals with the parts of earlier runs. It waits for all outputs, since another step may write some of them. */
    public void finish() {
        boolean keeps = options.existing() == Existing.KEEP;
        if (keeps && !options.keys().isEmpty()) {
            superseded.addAll(written.keySet());
        }
        Map<String, List<Part>> others =
                existing.find(candidate -> !destination.uses(candidate.file().path(), output.sheet()));
        List<DataFile> staying = new ArrayList<>();
        others.forEach((label, parts) -> parts.forEach(
                part -> (options.existing() == Existing.REPLACE || superseded.contains(label) ? removed : staying)
                        .add(part.file())));
        if (options.existing() == Existing.REPLACE) {
            requireRows();
            requireOwn(select(others, existing::mayBeOfAnotherOutput));
        } else if (options.existing() == Existing.ASK && !staying.isEmpty()) {
            throw question(leftOver(staying)).error();
        } else if (keeps) {
            // Such files hold none of today's partitions, so their rows may be among the new ones.
            requireGone(options.keys().isEmpty() ? staying : select(others, part -> !existing.hasSameLayout(part)));
        } else if (options.existing() == Existing.ASK && !options.keys().isEmpty()) {
            requireNoRowsLost();
        }
        List<DataFile> staged =
                written.values().stream().flatMap(each -> each.staged.stream()).toList();
        if (output.format() instanceof Output.Parquet && !staged.isEmpty()) {
            DataFile own = staged.get(0);
            ParquetTypeCheck.requireSame(session, own, staying);
            Set<Path> gone = removed.stream().map(DataFile::path).collect(Collectors.toSet());
            ParquetTypeCheck.requireSameInSeries(
                    session, output, own.path(), path -> gone.contains(path) || destination.uses(path, ""));
        }
        Partitions none = new Partitions(held.table(), fields, List.of());
        removed.forEach(file -> destination.remove(part(none, 0, 0, file), session));
        if (!removed.isEmpty()) {
            notes.accept(Diagnostic.note("Removed the rows of an earlier run in " + list(removed) + "."));
        }
    }

    private static String leftOver(List<DataFile> files) {
        return list(files) + (files.size() == 1 ? " is" : " are")
                + " from an earlier run, and would be read together with what this one writes.";
    }

    private void requireGone(List<DataFile> leftOver) {
        if (!leftOver.isEmpty()) {
            throw Diagnostic.failed(leftOver(leftOver))
                    .withHint("Set 'existing' to replace if this run has all the rows, or move the old files away.")
                    .inOption("existing")
                    .withFix(new Fix("Replace all parts", "existing", "replace"))
                    .error();
        }
    }

    private static void requireOwn(List<DataFile> doubtful) {
        if (!doubtful.isEmpty()) {
            throw Diagnostic.failed(list(doubtful)
                            + " may be from an earlier run with other partition columns, or from another project.")
                    .withHint("Delete old parts yourself, or write to a folder that no other project uses.")
                    .error();
        }
    }

    private void requireRows() {
        if (held.count() > 0 || options.allowEmpty()) {
            return;
        }
        Set<DataFile> old = new LinkedHashSet<>(removed);
        existing.find(candidate -> options.keys().isEmpty())
                .getOrDefault("", List.of())
                .forEach(part -> old.add(part.file()));
        List<DataFile> emptied = old.stream()
                .filter(file -> !reader.head(file).cells().isEmpty())
                .toList();
        if (!emptied.isEmpty()) {
            throw Diagnostic.failed(
                            "All rows in " + list(emptied) + " would be removed, since no rows reach this step.")
                    .withHint("If that is meant, set 'allow_empty'.")
                    .withFix(new Fix("Remove all rows", "allow_empty", true))
                    .inOption("allow_empty")
                    .error();
        }
    }

    /** Rows that come late would take the place of their day's. */
    private void requireNoRowsLost() {
        Map<String, List<Part>> before = existing.find(candidate -> true);
        List<String> keys = options.keys().stream().map(Output.Parts.Key::name).toList();
        LostRowsCheck lostRows = new LostRowsCheck(session, held.names().subList(0, fields.size()), keys);
        written.forEach((label, now) -> {
            List<DataFile> old = before.getOrDefault(label, List.of()).stream()
                    .map(Part::file)
                    .toList();
            if (old.isEmpty() || startsWith(now.staged, old)) {
                return;
            }
            long rows = old.stream().mapToLong(reader::count).sum();
            List<String> fresh = now.staged.isEmpty()
                    ? List.of(PartitionSql.slice(held.table(), now.range.first(), now.range.end()))
                    : now.staged.stream().map(reader::cells).toList();
            long lost = PartReader.reading(old.get(0), () -> {
                List<String> oldCells = old.stream().map(reader::cells).toList();
                int width = fields.size();
                return lostRows.count(
                        PartitionSql.comparable(oldCells, width), rows, PartitionSql.comparable(fresh, width));
            });
            if (lost > 0) {
                throw question(list(old) + " has " + Wording.count(rows, "row")
                                + " from an earlier run, and the new rows lack " + Wording.number(lost) + " of them.")
                        .error();
            }
        });
    }

    /** A byte comparison, so that an ordinary rerun need not parse its old rows. */
    private static boolean startsWith(List<DataFile> staged, List<DataFile> old) {
        try {
            for (int i = 0; i < old.size(); i++) {
                Path file = old.get(i).path();
                long same = i < staged.size() ? Files.mismatch(staged.get(i).path(), file) : 0;
                if (same >= 0 && same < Files.size(file)) {
                    return false;
                }
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static String list(List<DataFile> parts) {
        String named = Wording.list(
                parts.stream().limit(MOST_NAMED).map(DataFile::shown).toList());
        return parts.size() > MOST_NAMED
                ? named + " and " + Wording.number(parts.size() - MOST_NAMED) + " more"
                : named;
    }

    private Diagnostic question(String message) {
        boolean merges = !(output.format() instanceof Output.Sheet);
        String mergeHint = merges ? " If it has only new or changed rows, set it to merge and give their 'keys'." : "";
        Diagnostic question = Diagnostic.failed(message)
                .withHint(
                        "Set 'existing' to replace if each run has all the rows, or to keep if it has all the rows of the parts that it writes."
                                + mergeHint)
                .inOption("existing")
                .withFix(new Fix("Replace all parts", "existing", "replace"))
                .withFix(new Fix("Keep the other parts", "existing", "keep"));
        return merges ? question.withFix(new Fix("Merge by keys", "existing", "merge")) : question;
    }

    /** For when the hidden files have gone too. */
    public void removeEmptyFolders() {
        removed.forEach(names::removeFolders);
    }
}
