package dev.pintail.workspace.incremental;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Output;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.project.Step;
import dev.pintail.sql.duckdb.KeyIndexSql;
import dev.pintail.step.StepTrait;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.io.OnlyNew;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.Parameters;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.history.StateFolder;
import dev.pintail.workspace.run.RunReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What one run does to one output: which files it needs, and which rows must go. */
final class TargetUpdate {
    final Target target;

    private final TakenFiles.Load load;
    private final ProjectDocument document;
    private final Parameters parameters;

    /** The files that its reads have found, by name. */
    private final Map<String, InputFile> listed = new LinkedHashMap<>();

    /** The names of the files that are new or have changed. */
    private final Set<String> due = new LinkedHashSet<>();

    private Optional<Delivery> delivery = Optional.empty();
    private Optional<String> obsolete = Optional.empty();
    private boolean indexIsStale;

    TargetUpdate(
            Target target,
            TakenFiles taken,
            List<InputFile> files,
            ProjectDocument document,
            Consumer<Diagnostic> messages) {
        this.target = target;
        this.load = taken.load(target.id());
        this.document = document;
        this.parameters = new Parameters(document.project().parameters());
        if (!load.evidence.isEmpty() && Files.notExists(document.folder().resolve(load.evidence))) {
            messages.accept(
                    Diagnostic.note(Wording.quote(load.evidence) + " is gone, so all files are read for it again.")
                            .inStep(target.step().id()));
            load.files.clear();
            load.evidence = "";
            // The other parts of a file may still be there, and then their keys matter.
            indexIsStale = Steps.has(target.step(), StepTrait.WRITES_DATABASE);
        }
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
            if (entry == null
                    ? !file.isEmpty() || taken.interrupted
                    : !entry.hash().equals(file.hash())) {
                due.add(file.name());
            }
        }
    }

    private boolean isSet(InputFile file, Option<?> option, Object value) {
        return OnlyNew.holds(file.read(), option, value, parameters);
    }

    private static Diagnostic question(Step read, String message, String hint) {
        return Diagnostic.failed(message).withHint(hint).inStep(read.id());
    }

    Set<String> due() {
        return due;
    }

    Optional<Delivery> delivery() {
        return delivery;
    }

    Optional<String> obsoleteKeys() {
        return obsolete;
    }

    /** Whether the output should have rows that this run does not write. */
    boolean leavesOutRows(Set<String> selected) {
        Delivery planned = delivery.orElseThrow();
        Set<String> written = planned.isKeyed() ? selected : due;
        return planned.kind() != Delivery.Kind.WHOLE
                && load.files.entrySet().stream()
                        .anyMatch(file -> file.getValue().hasRows() && !written.contains(file.getKey()));
    }

    private List<InputFile> files(Collection<String> names) {
        return listed.values().stream()
                .filter(file -> names.contains(file.name()))
                .toList();
    }

    private static Set<String> names(List<InputFile> files) {
        return files.stream().map(InputFile::name).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Whether the output has rows of another version of the file. */
    private boolean hasChanged(InputFile file) {
        TakenFiles.Entry entry = load.files.get(file.name());
        return due.contains(file.name()) && entry != null && entry.hasRows();
    }

    /** The changed files whose earlier rows stay. */
    private Set<String> kept() {
        return names(files(due).stream()
                .filter(file -> isSet(file, OnlyNew.CHANGED_FILES, "keep"))
                .toList());
    }

    private List<String> gone() {
        return load.files.keySet().stream()
                .filter(name -> !listed.containsKey(name)
                        && Objects.requireNonNull(load.files.get(name)).hasRows())
                .toList();
    }

    /** The names under which the index has the keys of these files. */
    private Set<String> indexed(Set<String> selected) {
        Set<String> names = names(files(selected));
        names.add(KeyIndex.NO_FILE);
        return names;
    }

    /**
     * Looks at a plan that reads the selected files.
     *
     * @return the files that must be read with them; if there are none, the plan can be run
     */
    Set<String> prepare(ProjectPlanner planner, Set<String> selected, TakenFiles taken, KeyIndex index) {
        delivery = planner.project().step(target.step().id()).flatMap(step -> Delivery.of(planner, target));
        obsolete = Optional.empty();
        if (delivery.isEmpty()) {
            return Set.of();
        }
        Delivery planned = delivery.get();
        if (!planned.isKeyed()) {
            if (planned.kind() == Delivery.Kind.APPEND) {
                requireNotAppended(taken);
            }
            return Set.of();
        }
        boolean rekeyed = !load.signature.equals(planned.signature());
        if (rekeyed || indexIsStale) {
            index.forget(target);
        }
        if (rekeyed || planned.branches().isEmpty()) {
            gone().stream()
                    .findFirst()
                    .ifPresent(name -> requireIgnored(
                            name,
                            rekeyed
                                    ? "has other keys than before, and so needs all files"
                                    : "needs all files, since the step "
                                            + Wording.quote(planned.combiner()
                                                    .orElse(target.step().id()))
                                            + " combines rows that differ in its keys"));
            if (!selected.containsAll(listed.keySet())) {
                return listed.keySet();
            }
        }
        index.add(target, planned, files(selected));
        Set<String> needed = sharingKeys(planned, selected, index);
        if (selected.containsAll(needed)) {
            findObsolete(planned, selected, taken.interrupted, index);
        }
        return needed;
    }

    private void requireNotAppended(TakenFiles taken) {
        Set<String> templates = Target.all(document.project(), Target.reads(document.project())).stream()
                .map(Target::template)
                .collect(Collectors.toSet());
        for (TakenFiles.Load other : taken.loads.values()) {
            if (load.files.isEmpty()
                    && other.appends()
                    && !templates.contains(other.template)
                    && !Collections.disjoint(other.files.keySet(), due)) {
                throw question(
                                target.step(),
                                "Earlier runs have appended these files to a table that the project no longer names. If this is the same table, it would get their rows twice.",
                                "If it is another table, start afresh with 'pintail reset'. If not, name it as before.")
                        .error();
            }
        }
        for (InputFile file : files(due)) {
            boolean known = load.files.values().stream()
                    .anyMatch(entry -> entry.hasRows() && entry.hash().equals(file.hash()));
            if ((hasChanged(file) || known) && !isSet(file, OnlyNew.CHANGED_FILES, "keep")) {
                throw question(
                                file.read(),
                                Wording.quote(file.name())
                                        + (known ? " has the content of a file whose" : " has changed since its")
                                        + " rows were appended to "
                                        + delivery.orElseThrow().output().shown()
                                        + ", and appending it could count rows twice.",
                                "If it has only further rows, set 'changed_files' to keep. To take corrections, write with 'replace_where' or an upsert.")
                        .withFix(new Fix("Append its rows too", OnlyNew.CHANGED_FILES.name(), "keep"))
                        .error();
            }
        }
    }

    /** The files whose rows would be replaced along with the selected ones', and so on. */
    private Set<String> sharingKeys(Delivery planned, Set<String> selected, KeyIndex index) {
        Set<String> again = indexed(selected);
        again.removeAll(kept());
        Set<String> seeds = indexed(selected);
        if (!planned.gathers()) {
            // A new file's row simply updates an earlier one, but an old file's must not undo a later update.
            again.retainAll(load.files.keySet());
            seeds = Set.copyOf(again);
        }
        Set<String> needed = names(files(selected));
        int before;
        do {
            before = needed.size();
            String keys = KeyIndexSql.both(index.current(target, seeds), index.earlier(target, again));
            for (KeyIndex.FileKeys sharing : index.byFile(KeyIndexSql.sharingKey(index.earlier(target), keys))) {
                String name = sharing.file();
                requireNoCopy(name, planned, index);
                if (listed.containsKey(name)) {
                    if (needed.add(name)) {
                        again.add(name);
                    }
                } else if (!name.equals(KeyIndex.NO_FILE) && !isRenamed(name)) {
                    requireIgnored(name, "would have its rows with " + planned.describe(sharing.key()) + " replaced");
                }
            }
        } while (needed.size() > before);
        return needed;
    }

    /** The new files that have a taken file's content. */
    private List<InputFile> twins(String name) {
        TakenFiles.Entry entry = load.files.get(name);
        return due.stream()
                .filter(each -> !load.files.containsKey(each))
                .map(listed::get)
                .filter(Objects::nonNull)
                .filter(file -> entry != null && file.hash().equals(entry.hash()))
                .toList();
    }

    private boolean isRenamed(String name) {
        return !twins(name).isEmpty();
    }

    private void requireNoCopy(String name, Delivery planned, KeyIndex index) {
        for (InputFile twin : listed.containsKey(name) && !due.contains(name) ? twins(name) : List.<InputFile>of()) {
            String shared = KeyIndexSql.sharingKey(
                    index.current(target, Set.of(twin.name())), index.earlier(target, Set.of(name)));
            for (KeyIndex.FileKeys keys : index.byFile(shared)) {
                throw question(
                                twin.read(),
                                Wording.quote(twin.name()) + " has the same content as " + Wording.quote(name)
                                        + ", so the rows with " + planned.describe(keys.key()) + " would count twice.",
                                "Remove one of them.")
                        .error();
            }
        }
    }

    private void requireIgnored(String gone, String consequence) {
        for (String id : target.reads()) {
            Step read = document.project().step(id).orElseThrow();
            if (!OnlyNew.holds(read, OnlyNew.MISSING_FILES, "ignore", parameters)) {
                throw question(
                                read,
                                "The step " + Wording.quote(target.step().id()) + " " + consequence + ", but "
                                        + Wording.quote(gone) + ", which gave it such rows, is gone.",
                                "Put the file back. If the present files take its place, set 'missing_files' to ignore.")
                        .withFix(new Fix("Go on without it", OnlyNew.MISSING_FILES.name(), "ignore"))
                        .error();
            }
        }
    }

    private void findObsolete(Delivery planned, Set<String> selected, boolean interrupted, KeyIndex index) {
        boolean untraced = planned.branches().isEmpty();
        Set<String> replaced = indexed(selected);
        replaced.removeAll(kept());
        if (untraced && (!gone().isEmpty() || kept().stream().anyMatch(load.files::containsKey))) {
            replaced.clear();
        }
        String dropped = KeyIndexSql.lackingKey(index.earlier(target, replaced), index.current(target));
        for (KeyIndex.FileKeys keys : index.byFile(dropped)) {
            List<InputFile> causes = files(due).stream()
                    .filter(file -> untraced ? hasChanged(file) : file.name().equals(keys.file()))
                    .toList();
            causes.stream()
                    .filter(file -> !isSet(file, OnlyNew.CHANGED_FILES, "replace"))
                    .findFirst()
                    .ifPresent(file -> {
                        throw question(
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
            throw question(
                            target.step(),
                            "The part for " + planned.describe(stale.get(0).key())
                                    + " has no rows any more, and would stay as it is.",
                            "Set 'existing' to merge, which can remove rows.")
                    .error();
        } else if (interrupted && planned.output().parts().merges()) {
            // A row that was moving to another part may be in both.
            obsolete = Optional.of(KeyIndexSql.both(unwritten, index.current(target)));
        } else if (!stale.isEmpty()) {
            obsolete = Optional.of(unwritten);
        }
    }

    /** The output without the rows that it has already, if those files are read again for another output. */
    Output withoutRepeats(Output output, Set<String> selected) {
        Delivery planned = delivery.orElseThrow();
        List<String> repeated = files(selected).stream()
                .filter(file -> !due.contains(file.name()))
                .map(file -> file.file().shown())
                .toList();
        if (planned.isKeyed() || repeated.isEmpty()) {
            return output;
        }
        Expr file = output.table().origin().file();
        if (planned.combiner().isPresent() || Exprs.isNone(file)) {
            throw question(
                            target.step(),
                            "Another output needs " + InputFile.list(repeated)
                                    + " again, so this one would count their rows twice.",
                            "Give this output a project of its own.")
                    .error();
        }
        return output.of(output.table()
                .filter(Exprs.not(Exprs.isTrue(Exprs.or(
                        repeated.stream().map(name -> Op.EQUAL.of(file, name)).toList())))));
    }

    /** Notes what the output will have once the run is committed. */
    void record(Set<String> selected, RunReport report, KeyIndex index) {
        if (delivery.filter(Delivery::isKeyed).isPresent()) {
            index.keepAsEarlierVersion(KeyIndexSql.lackingKey(index.earlier(target, kept()), index.current(target)));
            Set<String> replaced = indexed(selected);
            List<String> renamed = gone().stream()
                    .filter(this::isRenamed)
                    .filter(name -> index.byFile(
                                    KeyIndexSql.lackingKey(index.earlier(target, Set.of(name)), index.current(target)))
                            .isEmpty())
                    .toList();
            replaced.addAll(renamed);
            renamed.forEach(load.files::remove);
            index.replace(target, replaced);
        }
        Map<String, Boolean> hasRows = new HashMap<>();
        report.read()
                .forEach(read ->
                        hasRows.merge(read.receipt().file(), read.receipt().rows() != 0, Boolean::logicalOr));
        String now = StateFolder.parameters(document);
        for (InputFile file : files(selected)) {
            load.files.put(
                    file.name(),
                    new TakenFiles.Entry(
                            file.hash(),
                            file.version(),
                            now,
                            hasRows.getOrDefault(file.file().shown(), !file.isEmpty())));
        }
        load.template = target.template();
        delivery.ifPresent(planned -> {
            load.signature = planned.signature();
            load.evidence = evidence(planned, report)
                    .map(document::pathTo)
                    .filter(path -> Secrets.mask(path).equals(path))
                    .orElse("");
        });
    }

    /** The database's file, or a file that this run writes. */
    private Optional<Path> evidence(Delivery planned, RunReport report) {
        Output output = planned.output();
        if (output.format() instanceof Output.DatabaseTable table) {
            return planned.kind() == Delivery.Kind.WHOLE
                    ? Optional.empty()
                    : table.link().file();
        } else if (!planned.isKeyed() || output.connection().isPresent()) {
            return Optional.empty();
        }
        return report.written().stream()
                .filter(written -> written.step().equals(target.step().id()))
                .flatMap(written -> written.file().stream())
                .findFirst()
                .or(() -> Optional.of(load.evidence)
                        .filter(path -> !path.isEmpty() && obsolete.isEmpty())
                        .map(document.folder()::resolve));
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
