package dev.pintail.workspace.incremental;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Step;
import dev.pintail.step.io.OnlyNew;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.Parameters;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.history.StateFolder;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The files that feed one output, compared with those that earlier runs took for it. */
final class TargetFiles {
    /** The files that its reads have found, by name. */
    final Map<String, InputFile> listed = new LinkedHashMap<>();

    /** The names of the files that are new or have changed. */
    final Set<String> due = new LinkedHashSet<>();

    final Parameters parameters;

    private final TakenFiles.Load load;

    TargetFiles(Target target, TakenFiles taken, List<InputFile> files, ProjectDocument document) {
        this.load = taken.load(target.id());
        this.parameters = new Parameters(document.project().parameters());
        files.stream()
                .filter(file -> target.reads().contains(file.read().id()))
                .forEach(file -> listed.putIfAbsent(file.name(), file));
        String now = StateFolder.parameters(document);
        for (InputFile file : listed.values()) {
            TakenFiles.Entry entry = load.files.get(file.name());
            if (entry != null && !entry.parameters().equals(now) && !isSet(file, OnlyNew.ANY_PARAMETERS, true)) {
                throw question(
                                file.read(),
                                Wording.quote(file.name())
                                        + " was taken by a run with other parameters, and this run would leave it out.",
                                "If the parameters do not choose or change its rows, set 'any_parameters'. If they do, put them in the output's name, or start afresh with 'pintail reset'.")
                        .withFix(new Fix("Leave it out", OnlyNew.ANY_PARAMETERS.name(), true))
                        .error();
            }
            if (entry != null && entry.hasRows() && file.isEmpty() && isSet(file, OnlyNew.CHANGED_FILES, "replace")) {
                throw question(
                                file.read(),
                                Wording.quote(file.name()) + " has been emptied since it was taken.",
                                "If its upload has failed, send it again. To remove its rows, leave its header in it. To keep them, move it away.")
                        .error();
            }
            if (entry == null
                    ? !file.isEmpty() || taken.interrupted
                    : !entry.hash().equals(file.hash())) {
                due.add(file.name());
            }
        }
    }

    boolean isSet(InputFile file, Option<?> option, Object value) {
        return OnlyNew.holds(file.read(), option, value, parameters);
    }

    static Diagnostic question(Step read, String message, String hint) {
        return Diagnostic.failed(message).withHint(hint).inStep(read.id());
    }

    List<InputFile> named(Collection<String> names) {
        return listed.values().stream()
                .filter(file -> names.contains(file.name()))
                .toList();
    }

    static Set<String> names(List<InputFile> files) {
        return files.stream().map(InputFile::name).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Whether the output has rows of another version of the file. */
    boolean hasChanged(InputFile file) {
        TakenFiles.Entry entry = load.files.get(file.name());
        return due.contains(file.name()) && entry != null && entry.hasRows();
    }

    /** The changed files whose earlier rows stay. */
    Set<String> kept() {
        return names(named(due).stream()
                .filter(file -> isSet(file, OnlyNew.CHANGED_FILES, "keep"))
                .toList());
    }

    List<String> gone() {
        return load.files.keySet().stream()
                .filter(name -> !listed.containsKey(name)
                        && Objects.requireNonNull(load.files.get(name)).hasRows())
                .toList();
    }

    /** The names under which the index has the keys of these files. */
    Set<String> indexed(Set<String> selected) {
        Set<String> names = names(named(selected));
        names.add(KeyIndex.NO_FILE);
        return names;
    }

    /** The new files that have a taken file's content. */
    List<InputFile> twins(String name) {
        TakenFiles.Entry entry = load.files.get(name);
        return due.stream()
                .filter(each -> !load.files.containsKey(each))
                .map(listed::get)
                .filter(Objects::nonNull)
                .filter(file -> entry != null && file.hash().equals(entry.hash()))
                .toList();
    }

    boolean isRenamed(String name) {
        return !twins(name).isEmpty();
    }

    /** Notes the server's new marks of the files whose content is the same, which saves the next download. */
    boolean refreshVersions() {
        boolean changed = false;
        for (InputFile file : listed.values()) {
            TakenFiles.Entry entry = load.files.get(file.name());
            if (entry != null
                    && entry.hash().equals(file.hash())
                    && !entry.version().equals(file.version())) {
                load.files.put(
                        file.name(),
                        new TakenFiles.Entry(entry.hash(), file.version(), entry.parameters(), entry.hasRows()));
                changed = true;
            }
        }
        return changed;
    }
}
