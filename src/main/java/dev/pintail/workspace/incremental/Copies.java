package dev.pintail.workspace.incremental;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Project;
import dev.pintail.step.StepTrait;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.io.ReadOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds the files that have a taken file's content under another name. */
final class Copies {
    private Copies() {}

    /** Whether the rows may depend on their file's name, so that equal content does not mean equal rows. */
    static boolean namesMatter(Project project) {
        return project.steps().stream()
                .anyMatch(step -> step.options().containsKey(ReadOptions.FILENAME_FIELD.name())
                        || step.options().toString().contains("source_path")
                        || Steps.has(step, StepTrait.RUNS_CODE)
                        || Steps.has(step, StepTrait.CALLS_PROJECT));
    }

    /** The files without the copies. A copy whose original is gone has been renamed, and goes by the old name. */
    static List<InputFile> resolve(List<InputFile> files, TakenFiles taken, Consumer<Diagnostic> messages) {
        Map<String, TakenFiles.Entry> known = taken.entries();
        Set<String> listed = files.stream().map(InputFile::name).collect(Collectors.toSet());
        taken.copies.keySet().removeIf(known::containsKey);
        Map<String, String> byHash = new HashMap<>();
        known.forEach((name, entry) -> {
            if (entry.hasRows()) {
                byHash.put(entry.hash(), name);
            }
        });
        Map<String, String> renamed = new HashMap<>();
        List<InputFile> resolved = new ArrayList<>();
        for (InputFile file : files) {
            TakenFiles.Copy copy = taken.copies.get(file.name());
            String twin = byHash.get(file.hash());
            if (copy == null && twin != null && !known.containsKey(file.name())) {
                copy = new TakenFiles.Copy(twin, file.hash());
                taken.copies.put(file.name(), copy);
                messages.accept(
                        leftOut(file, Wording.quote(twin) + ", which an earlier run has taken, so it is not new."));
            }
            TakenFiles.Entry original = copy == null ? null : known.get(copy.original());
            if (copy == null || original == null) {
                resolved.add(file);
            } else if (!listed.contains(copy.original())
                    && (original.hash().equals(copy.hash()) || original.hash().isEmpty())
                    && renamed.computeIfAbsent(copy.original(), unused -> file.name())
                            .equals(file.name())) {
                resolved.add(file.as(copy.original()));
            } else if (!copy.hash().equals(file.hash())) {
                resolved.add(file);
            }
        }
        return withoutNewTwins(resolved, known.keySet(), messages);
    }

    /** Of new files with one content, the first counts. */
    private static List<InputFile> withoutNewTwins(
            List<InputFile> files, Set<String> known, Consumer<Diagnostic> messages) {
        Map<List<String>, String> firsts = new HashMap<>();
        List<InputFile> kept = new ArrayList<>();
        for (InputFile file : files) {
            String twin = known.contains(file.name()) || file.isEmpty()
                    ? null
                    : firsts.putIfAbsent(List.of(file.read().id(), file.hash()), file.name());
            if (twin == null) {
                kept.add(file);
            } else {
                messages.accept(leftOut(file, Wording.quote(twin) + ", so it is left out."));
            }
        }
        return kept;
    }

    private static Diagnostic leftOut(InputFile file, String twin) {
        return Diagnostic.warning(Wording.quote(file.name()) + " has the same content as " + twin)
                .withHint("If such files must count too, set 'filename_field'.")
                .inStep(file.read().id());
    }
}
