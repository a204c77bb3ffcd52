package dev.pintail.workspace.incremental;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Output;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.sql.duckdb.KeyIndexSql;
import dev.pintail.step.StepTrait;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.io.OnlyNew;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.history.StateFolder;
import dev.pintail.workspace.run.RunReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What one run does to one output: which files it needs, and which rows must go. */
final class TargetUpdate {
    final Target target;
    final TargetFiles files;

    private final TakenFiles.Load load;
    private final ProjectDocument document;
    private final KeyedReload keyed;

    private Optional<Delivery> delivery = Optional.empty();
    private Optional<String> obsolete = Optional.empty();
    private boolean indexIsStale;

    TargetUpdate(
            Target target,
            TakenFiles taken,
            List<InputFile> found,
            ProjectDocument document,
            Consumer<Diagnostic> messages) {
        this.target = target;
        this.load = taken.load(target.id());
        this.document = document;
        if (!load.evidence.isEmpty() && Files.notExists(document.folder().resolve(load.evidence))) {
            messages.accept(
                    Diagnostic.note(Wording.quote(load.evidence) + " is gone, so all files are read for it again.")
                            .inStep(target.step().id()));
            load.files.clear();
            load.evidence = "";
            // The other parts of a file may still be there, and then their keys matter.
            indexIsStale = Steps.has(target.step(), StepTrait.WRITES_DATABASE);
        }
        this.files = new TargetFiles(target, taken, found, document);
        this.keyed = new KeyedReload(target, load, files, document);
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
        Set<String> written = planned.isKeyed() ? selected : files.due;
        return planned.kind() != Delivery.Kind.WHOLE
                && load.files.entrySet().stream()
                        .anyMatch(file -> file.getValue().hasRows() && !written.contains(file.getKey()));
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
            files.gone().stream()
                    .findFirst()
                    .ifPresent(name -> keyed.requireIgnored(
                            name,
                            rekeyed
                                    ? "has other keys than before, and so needs all files"
                                    : "needs all files, since the step "
                                            + Wording.quote(planned.combiner()
                                                    .orElse(target.step().id()))
                                            + " combines rows that differ in its keys"));
            if (!selected.containsAll(files.listed.keySet())) {
                return files.listed.keySet();
            }
        }
        index.add(target, planned, files.named(selected));
        Set<String> needed = keyed.sharingKeys(planned, selected, index);
        if (selected.containsAll(needed)) {
            obsolete = keyed.obsoleteKeys(planned, selected, taken.interrupted, index);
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
                    && !Collections.disjoint(other.files.keySet(), files.due)) {
                throw TargetFiles.question(
                                target.step(),
                                "Earlier runs have appended these files to a table that the project no longer names. If this is the same table, it would get their rows twice.",
                                "If it is another table, start afresh with 'pintail reset'. If not, name it as before.")
                        .error();
            }
        }
        for (InputFile file : files.named(files.due)) {
            boolean known = load.files.values().stream()
                    .anyMatch(entry -> entry.hasRows() && entry.hash().equals(file.hash()));
            if ((files.hasChanged(file) || known) && !files.isSet(file, OnlyNew.CHANGED_FILES, "keep")) {
                throw TargetFiles.question(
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

    /** The output without the rows that it has already, if those files are read again for another output. */
    Output withoutRepeats(Output output, Set<String> selected) {
        Delivery planned = delivery.orElseThrow();
        List<String> repeated = files.named(selected).stream()
                .filter(file -> !files.due.contains(file.name()))
                .map(file -> file.file().shown())
                .toList();
        if (planned.isKeyed() || repeated.isEmpty()) {
            return output;
        }
        Expr file = output.table().origin().file();
        if (planned.combiner().isPresent() || Exprs.isNone(file)) {
            throw TargetFiles.question(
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
            index.keepAsEarlierVersion(
                    KeyIndexSql.lackingKey(index.earlier(target, files.kept()), index.current(target)));
            Set<String> replaced = files.indexed(selected);
            List<String> renamed = files.gone().stream()
                    .filter(files::isRenamed)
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
        for (InputFile file : files.named(selected)) {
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
}
