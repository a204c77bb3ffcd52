package dev.pintail.workspace.incremental;

import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Step;
import dev.pintail.sql.duckdb.KeyIndexSql;
import dev.pintail.step.io.OnlyNew;
import dev.pintail.workspace.ProjectDocument;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** For an output whose rows are replaced by key: which earlier files a run must read again, and which keys must go. */
final class KeyedReload {
    private final Target target;
    private final TakenFiles.Load load;
    private final TargetFiles files;
    private final ProjectDocument document;

    KeyedReload(Target target, TakenFiles.Load load, TargetFiles files, ProjectDocument document) {
        this.target = target;
        this.load = load;
        this.files = files;
        this.document = document;
    }

    /** The files whose rows would be replaced along with the selected ones', and so on. */
    Set<String> sharingKeys(Delivery planned, Set<String> selected, KeyIndex index) {
        Set<String> again = files.indexed(selected);
        again.removeAll(files.kept());
        Set<String> seeds = files.indexed(selected);
        if (!planned.gathers()) {
            // A new file's row simply updates an earlier one, but an old file's must not undo a later update.
            again.retainAll(load.files.keySet());
            seeds = Set.copyOf(again);
        }
        Set<String> needed = TargetFiles.names(files.named(selected));
        int before;
        do {
            before = needed.size();
            String keys = KeyIndexSql.both(index.current(target, seeds), index.earlier(target, again));
            for (KeyIndex.FileKeys sharing : index.byFile(KeyIndexSql.sharingKey(index.earlier(target), keys))) {
                String name = sharing.file();
                requireNoCopy(name, planned, index);
                if (files.listed.containsKey(name)) {
                    if (needed.add(name)) {
                        again.add(name);
                    }
                } else if (!name.equals(KeyIndex.NO_FILE) && !files.isRenamed(name)) {
                    requireIgnored(name, "would have its rows with " + planned.describe(sharing.key()) + " replaced");
                }
            }
        } while (needed.size() > before);
        return needed;
    }

    private void requireNoCopy(String name, Delivery planned, KeyIndex index) {
        if (!files.listed.containsKey(name) || files.due.contains(name)) {
            return;
        }
        for (InputFile twin : files.twins(name)) {
            String shared = KeyIndexSql.sharingKey(
                    index.current(target, Set.of(twin.name())), index.earlier(target, Set.of(name)));
            for (KeyIndex.FileKeys keys : index.byFile(shared)) {
                throw TargetFiles.question(
                                twin.read(),
                                Wording.quote(twin.name()) + " has the same content as " + Wording.quote(name)
                                        + ", so the rows with " + planned.describe(keys.key()) + " would count twice.",
                                "Remove one of them.")
                        .error();
            }
        }
    }

    void requireIgnored(String gone, String consequence) {
        for (String id : target.reads()) {
            Step read = document.project().step(id).orElseThrow();
            if (!OnlyNew.holds(read, OnlyNew.MISSING_FILES, "ignore", files.parameters)) {
                throw TargetFiles.question(
                                read,
                                "The step " + Wording.quote(target.step().id()) + " " + consequence + ", but "
                                        + Wording.quote(gone) + ", which gave it such rows, is gone.",
                                "Put the file back. If the present files take its place, set 'missing_files' to ignore.")
                        .withFix(new Fix("Go on without it", OnlyNew.MISSING_FILES.name(), "ignore"))
                        .error();
            }
        }
    }

    /** A query for the keys whose rows must be removed from the output, if there are any. */
    Optional<String> obsoleteKeys(Delivery planned, Set<String> selected, boolean interrupted, KeyIndex index) {
        boolean untraced = planned.branches().isEmpty();
        Set<String> replaced = files.indexed(selected);
        replaced.removeAll(files.kept());
        if (untraced && (!files.gone().isEmpty() || files.kept().stream().anyMatch(load.files::containsKey))) {
            replaced.clear();
        }
        String dropped = KeyIndexSql.lackingKey(index.earlier(target, replaced), index.current(target));
        for (KeyIndex.FileKeys keys : index.byFile(dropped)) {
            List<InputFile> causes = files.named(files.due).stream()
                    .filter(file ->
                            untraced ? files.hasChanged(file) : file.name().equals(keys.file()))
                    .toList();
            causes.stream()
                    .filter(file -> !files.isSet(file, OnlyNew.CHANGED_FILES, "replace"))
                    .findFirst()
                    .ifPresent(file -> {
                        throw TargetFiles.question(
                                        file.read(),
                                        Wording.quote(file.name()) + " has changed, and no longer gives the rows with "
                                                + planned.describe(keys.key())
                                                + (keys.count() > 1
                                                        ? " and " + Wording.count(keys.count() - 1, "other key")
                                                        : "")
                                                + ".",
                                        "If it is a correction, set 'changed_files' to replace, which removes them from "
                                                + planned.output().shown()
                                                + ". If it has only further rows, set it to keep.")
                                .withFix(new Fix("Remove them", OnlyNew.CHANGED_FILES.name(), "replace"))
                                .withFix(new Fix("Keep them", OnlyNew.CHANGED_FILES.name(), "keep"))
                                .error();
                    });
        }
        String unwritten = KeyIndexSql.lackingKey(index.earlier(target, replaced), index.written(target, planned));
        List<KeyIndex.FileKeys> stale = index.byFile(unwritten);
        if (!stale.isEmpty() && !planned.canRemove()) {
            throw TargetFiles.question(
                            target.step(),
                            "The part for " + planned.describe(stale.get(0).key())
                                    + " has no rows any more, and would stay as it is.",
                            "Set 'existing' to merge, which can remove rows.")
                    .error();
        } else if (interrupted && planned.output().parts().merges()) {
            // A row that was moving to another part may be in both.
            return Optional.of(KeyIndexSql.both(unwritten, index.current(target)));
        }
        return stale.isEmpty() ? Optional.empty() : Optional.of(unwritten);
    }
}
