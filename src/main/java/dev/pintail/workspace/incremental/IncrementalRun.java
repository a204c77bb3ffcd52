package dev.pintail.workspace.incremental;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.io.FileSelection;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.StepPlan;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.history.StateFolder;
import dev.pintail.workspace.run.RunHook;
import dev.pintail.workspace.run.RunReport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A run of a project that has reads with {@code only_new}. It chooses their files so that each output ends as one run over
 * all files would leave it, or else stops with a question. It holds the project's lock until it is closed.
 */
public final class IncrementalRun implements RunHook, AutoCloseable {
    private final ProjectDocument document;
    private final QueryRunner queries;
    private final TakenFiles taken;
    private final FileSelection selection;
    private final StateFolder.Lock lock;
    private final Set<String> reads;
    private final List<InputFile> files;
    private final List<TargetUpdate> updates = new ArrayList<>();
    private final List<Diagnostic> messages = new ArrayList<>();

    /** The names of the files that are new or have changed, and of those that must be read with them. */
    private final Set<String> selected = new LinkedHashSet<>();

    private final int dueCount;
    private @Nullable KeyIndex index;

    public static boolean isNeeded(Project project) {
        return !Target.reads(project).isEmpty();
    }

    public static IncrementalRun open(ProjectDocument document, QueryRunner queries) {
        StateFolder folder = StateFolder.required(document);
        StateFolder.Lock lock = folder.lock();
        try {
            return new IncrementalRun(document, queries, TakenFiles.open(folder), lock);
        } catch (RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private IncrementalRun(ProjectDocument document, QueryRunner queries, TakenFiles taken, StateFolder.Lock lock) {
        this.document = document;
        this.queries = queries;
        this.taken = taken;
        this.lock = lock;
        this.reads = Target.reads(document.project());
        this.selection = FileSelection.of(queries);
        List<InputFile> found = list();
        this.files = Copies.namesMatter(document.project()) ? found : Copies.resolve(found, taken, messages::add);
        boolean remarkable = !messages.isEmpty();
        for (Target target : Target.all(document.project(), reads)) {
            TargetUpdate update = new TargetUpdate(target, taken, files, document, messages::add);
            remarkable |= update.files.refreshVersions();
            updates.add(update);
            selected.addAll(update.files.due);
        }
        this.dueCount = selected.size();
        if (selected.isEmpty() && remarkable) {
            taken.save();
        }
        if (!taken.steps.isEmpty() && !taken.steps.equals(stepsDigest())) {
            messages.add(Diagnostic.warning(
                            "The steps have changed since files were last taken, and the rows of those files stay as they were.")
                    .withHint("To work them out again, start afresh with 'pintail reset'."));
        }
        choose();
    }

    private List<InputFile> list() {
        selection.startListing();
        ProjectPlanner planner = new ProjectPlanner(document, queries);
        List<InputFile> found = new ArrayList<>();
        for (String id : reads) {
            StepPlan plan = planner.plan(id);
            if (plan.lowered().isEmpty()) {
                throw new DiagnosticException(plan.diagnostics());
            }
            FileSelection.Listing listing = selection.listing(id);
            DiagnosticException.runInStep(id, () -> {
                // A path that has never had a file may be misspelt.
                if (listing.absence().isPresent() && taken.entries().isEmpty()) {
                    throw listing.absence().get();
                }
                found.addAll(InputFile.of(plan.step(), listing, taken, queries));
            });
        }
        return found;
    }

    private String stepsDigest() {
        return StateFolder.digest(document.project().steps().stream()
                .map(step -> Steps.named(step.type())
                        .map(type -> type.tidy(step))
                        .orElse(step)
                        .with(StepType.NOTE.name(), null))
                .map(step -> step.type() + new TreeMap<>(step.options()))
                .toList());
    }

    private void choose() {
        selection.choose(files.stream()
                .filter(file -> selected.contains(file.name()))
                .map(InputFile::file)
                .collect(Collectors.toSet()));
    }

    /** The project without the steps that only reads with nothing new lead to. Empty if that leaves nothing to do. */
    public Optional<ProjectDocument> remaining() {
        Project project = document.project();
        Set<String> busy = new HashSet<>();
        updates.stream()
                .filter(update -> !update.files.due.isEmpty())
                .forEach(update -> busy.addAll(update.target.reads()));
        Set<String> idleOutputs = updates.stream()
                .filter(update -> update.files.due.isEmpty())
                .map(update -> update.target.step().id())
                .collect(Collectors.toSet());
        Set<String> needed = new HashSet<>();
        for (String id : project.ids()) {
            Set<String> above = Target.readsAbove(project, id, reads);
            if (above.isEmpty() || !Collections.disjoint(above, busy)) {
                needed.addAll(StepGraph.upstream(project, id));
            }
        }
        List<Step> steps = project.steps().stream()
                .filter(step -> needed.contains(step.id()))
                .map(step -> idleOutputs.contains(step.id()) && StepGraph.writes(step)
                        ? step.with(StepType.DISABLED.name(), true)
                        : step)
                .toList();
        return busy.isEmpty() && steps.stream().noneMatch(StepGraph::writes)
                ? Optional.empty()
                : Optional.of(document.with(project.withSteps(steps)));
    }

    /** Whether the plan reads all the files that it must. If not, more are chosen, and the project must be planned again. */
    public boolean accepts(ProjectPlanner planner) {
        if (index == null) {
            index = new KeyIndex(taken.keyPaths(), queries);
        }
        KeyIndex keys = index;
        keys.restart();
        Set<String> needed = new LinkedHashSet<>();
        busyUpdates().forEach(update -> needed.addAll(update.prepare(planner, selected, taken, keys)));
        boolean widened = selected.addAll(needed);
        choose();
        return !widened;
    }

    private List<TargetUpdate> busyUpdates() {
        return updates.stream().filter(update -> !update.files.due.isEmpty()).toList();
    }

    private Optional<TargetUpdate> updateOf(Output output) {
        return updates.stream()
                .filter(update -> update.delivery()
                        .filter(planned -> planned.output().step().equals(output.step()))
                        .isPresent())
                .findFirst();
    }

    @Override
    public Job adjust(Job job) {
        return new Job(
                job.outputs().stream()
                        .map(output -> updateOf(output)
                                .map(update -> update.withoutRepeats(output, selected))
                                .orElse(output))
                        .toList(),
                job.deadEnds());
    }

    @Override
    public Optional<String> obsoleteKeys(Output output) {
        return updateOf(output).flatMap(TargetUpdate::obsoleteKeys);
    }

    @Override
    public boolean reliesOnEarlierRows(Output output) {
        return updateOf(output).filter(update -> update.leavesOutRows(selected)).isPresent();
    }

    @Override
    public void beforeCommit(ProjectPlanner planner, QueryRunner unused, RunReport report) {
        KeyIndex keys = Objects.requireNonNull(index);
        busyUpdates().forEach(update -> update.record(selected, report, keys));
        for (InputFile file : files) {
            String own = Secrets.mask(file.file().shown());
            if (!own.equals(file.name())) {
                taken.copies.put(own, new TakenFiles.Copy(file.name(), file.hash()));
            }
        }
        if (!selected.isEmpty()) {
            taken.steps = stepsDigest();
            keys.save(taken.newKeyFile());
        }
    }

    @Override
    public void committing() {
        if (!selected.isEmpty()) {
            taken.prepare();
        }
    }

    /** A repeated key may be in a file that was taken long ago, and is read again for a correction. */
    public Diagnostic namingFiles(Diagnostic problem) {
        return problem.cause() == Diagnostic.Cause.REPEATED_KEY && selected.size() > 1
                ? problem.withHint(
                        "This run read " + InputFile.list(selected)
                                + ". If the last file's row is the right one, add a distinct step on these keys that keeps the last.")
                : problem;
    }

    /** Called once the outputs are committed, or if there was nothing to do. Returns what there is to say. */
    public List<Diagnostic> finish() {
        long all = files.stream().map(InputFile::name).distinct().count();
        if (selected.isEmpty()) {
            messages.add(Diagnostic.note("No file is new or has changed."));
            return messages;
        }
        messages.add(Diagnostic.note("Of " + Wording.count(all, "file") + ", " + Wording.number(dueCount)
                + (dueCount == 1 ? " was" : " were") + " new or changed."
                + (selected.size() > dueCount
                        ? " Read " + Wording.count(selected.size() - dueCount, "earlier file")
                                + " again for the rows that belong with theirs."
                        : "")));
        try {
            taken.commit();
        } catch (DiagnosticException e) {
            // The outputs are in place, and the next run recovers as after a kill.
            e.diagnostics().forEach(problem -> messages.add(Diagnostic.warning(problem.message())));
        }
        return messages;
    }

    @Override
    public void close() {
        try (lock) {
            if (index != null) {
                index.close();
            }
        }
    }
}
