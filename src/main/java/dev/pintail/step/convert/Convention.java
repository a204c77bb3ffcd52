package dev.pintail.step.convert;

import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.SourceFile;
import dev.pintail.project.Json;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.option.Option;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A choice between two ways of writing values, such as the decimal mark: the options that store it, the questions about
 * it, and the check of a stored choice against the data.
 *
 * @param byFile overrides {@code option} for the files that it names
 */
public record Convention<T>(Option<T> option, Option<Map<String, T>> byFile, Way<T> first, Way<T> second) {
    /**
     * @param label for a button
     * @param words complete "written with ..."
     */
    public record Way<T>(T value, String label, String words) {}

    /** The votes on one convention in each of the column's groups of files, from all rows. */
    public interface Count<T> {
        IntFunction<ConventionEvidence> of(List<List<SourceFile>> groups, T value);
    }

    public Way<T> way(T value) {
        return value.equals(first.value) ? first : second;
    }

    /** At least one group, which has no files if the column comes from none. */
    public List<FileGroup<T>> groups(ColumnFiles column) {
        LoweringContext step = column.step();
        Map<String, T> named = step.find(byFile).orElse(Map.of());
        Map<List<Object>, List<SourceFile>> byKind = new LinkedHashMap<>();
        for (SourceFile file : column.files()) {
            List<Object> kind = column.perRow() ? List.of(FileGroup.kind(file), entry(named, file)) : List.of();
            byKind.computeIfAbsent(kind, unused -> new ArrayList<>()).add(file);
        }
        List<FileGroup<T>> groups = new ArrayList<>();
        for (List<SourceFile> files : byKind.isEmpty() ? List.of(List.<SourceFile>of()) : byKind.values()) {
            List<Optional<T>> entries =
                    files.stream().map(file -> entry(named, file)).distinct().toList();
            if (entries.size() > 1) {
                throw step.refuse(
                        byFile,
                        "The rows no longer tell which file each value of "
                                + Wording.quote(column.field().name()) + " comes from.",
                        "Convert the column right after the files are read.");
            }
            Optional<T> own = entries.stream().flatMap(Optional::stream).findFirst();
            groups.add(new FileGroup<>(files, own.or(() -> step.find(option)), own.isPresent()));
        }
        return groups;
    }

    /** An exact path wins; else the first pattern that fits the path or the file's name. */
    private Optional<T> entry(Map<String, T> named, SourceFile file) {
        String name = file.shown().substring(file.shown().lastIndexOf('/') + 1);
        return Optional.ofNullable(named.get(file.shown()))
                .or(() -> named.entrySet().stream()
                        .filter(entry ->
                                List.of(file.shown(), name).stream().anyMatch(FilePattern.matcher(entry.getKey())))
                        .map(Map.Entry::getValue)
                        .findFirst());
    }

    /** Stops with a button for each way. The answer applies to the group's files only. */
    public DiagnosticException ask(ColumnFiles column, FileGroup<T> group, String finding) {
        return question(column, group.files(), column.holds() + finding + ".", List.of(first, second));
    }

    private DiagnosticException question(
            ColumnFiles column, List<SourceFile> files, String message, List<Way<T>> answers) {
        LoweringContext step = column.step();
        boolean forAll =
                files.size() == column.files().size() && !step.options().has(byFile);
        String name = (forAll ? option : byFile).name();
        Diagnostic question = Diagnostic.failed(message).inOption(name);
        List<String> values = new ArrayList<>();
        for (Way<T> answer : answers) {
            Map<String, @Nullable Object> entries =
                    new LinkedHashMap<>(Json.members(step.options().stored(byFile)));
            files.forEach(file -> entries.put(file.shown(), answer.value));
            Object value = forAll ? answer.value : entries;
            question = question.withFix(new Fix(answer.label, name, value));
            values.add(value instanceof String text ? Wording.quote(text) : Json.oneLine(value));
        }
        return question.withHint("Set " + Wording.quote(name) + " to " + String.join(" or to ", values) + ".")
                .error();
    }

    /** Stops at a file that is clearly written in the other way than the stored one, whatever 'errors' says. */
    public void checkEachFile(ColumnFiles column, List<FileGroup<T>> groups, Count<T> count) {
        List<FileGroup<T>> single = column.perRow()
                ? groups.stream()
                        .flatMap(group -> group.files().stream()
                                .map(file -> new FileGroup<>(List.of(file), group.stored(), group.named())))
                        .toList()
                : groups;
        for (Way<T> way : List.of(first, second)) {
            List<Integer> storing = IntStream.range(0, single.size())
                    .filter(i -> single.get(i).stored().equals(Optional.of(way.value)))
                    .boxed()
                    .toList();
            if (storing.isEmpty()) {
                continue;
            }
            IntFunction<ConventionEvidence> votes = count.of(FileGroup.files(single), way.value);
            List<Integer> objecting =
                    storing.stream().filter(i -> votes.apply(i).clearlyObject()).toList();
            if (!objecting.isEmpty()) {
                FileGroup<T> file = single.get(objecting.get(0));
                Way<T> actual = way.value.equals(first.value) ? second : first;
                String value = votes.apply(objecting.get(0)).objections().value();
                String message =
                        column.holds() + column.located(value, file.files()) + ", with " + actual.words + ", but "
                                + Wording.quote((file.named() ? byFile : option).name()) + " says " + way.words + ".";
                List<SourceFile> files = objecting.stream()
                        .flatMap(i -> single.get(i).files().stream())
                        .toList();
                throw question(column, files, message, List.of(actual));
            }
        }
    }

    /** Whether one stored value covers files with different delimiters, which {@link #checkUnlikeFiles} is about. */
    public boolean spansDelimiters(List<FileGroup<T>> groups) {
        return groups.stream()
                        .filter(group -> group.stored().isPresent() && !group.named())
                        .map(FileGroup::delimiters)
                        .distinct()
                        .count()
                > 1;
    }

    /**
     * A value that was stored for files with one delimiter says nothing about ambiguous values in files with another.
     *
     * @param votes from all rows, by a group's index and a convention
     * @param unaided what a group would settle on without an option
     */
    public void checkUnlikeFiles(
            ColumnFiles column,
            List<FileGroup<T>> groups,
            BiFunction<Integer, T, ConventionEvidence> votes,
            IntFunction<Optional<T>> unaided) {
        T stored = column.step().get(option);
        List<Set<String>> confirming = IntStream.range(0, groups.size())
                .filter(i -> unaided.apply(i).equals(Optional.of(stored)))
                .mapToObj(i -> groups.get(i).delimiters())
                .toList();
        for (int i = 0; i < groups.size() && !confirming.isEmpty(); i++) {
            FileGroup<T> group = groups.get(i);
            ValueCount ambiguous = votes.apply(i, stored).ambiguous();
            if (!group.named() && ambiguous.any() && !confirming.contains(group.delimiters())) {
                throw ask(
                        column,
                        group,
                        column.located(ambiguous.value(), group.files()) + ", which may have " + first.words + " or "
                                + second.words + ". The files that fit " + Wording.quote(option.name())
                                + " have another delimiter");
            }
        }
    }

    /** Offers the designer what the data has shown, if one value describes all columns and files. */
    public void offer(LoweringContext step, Collection<T> found) {
        if (Set.copyOf(found).size() == 1) {
            step.detected(option, found.iterator().next());
        }
    }
}
