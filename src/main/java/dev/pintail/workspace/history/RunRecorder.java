package dev.pintail.workspace.history;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.project.Port;
import dev.pintail.step.StepType;
import dev.pintail.step.control.CheckDrift;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.edit.OptionValues;
import dev.pintail.workspace.inspect.PortTotals;
import dev.pintail.workspace.run.RunHook;
import dev.pintail.workspace.run.RunReport;
import java.math.BigDecimal;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Adds a run to the project's history, and stops it if a drift check's figure has moved too far. A project gets a history
 * only when something needs one, so that a plain run leaves nothing behind and works in a read-only folder.
 */
public final class RunRecorder implements RunHook {
    private static final int LONGEST_MESSAGE = 500;

    private final ProjectDocument document;
    private final RunHistory history;
    private final boolean checksDrift;
    private final Instant start = Instant.now();
    private final Map<String, BigDecimal> rows = new LinkedHashMap<>();
    private final Map<String, BigDecimal> sums = new LinkedHashMap<>();
    private final Map<String, BigDecimal> checked = new LinkedHashMap<>();
    private final boolean fromDesigner;
    private final String pinned;
    private boolean drifted;

    /** @param designerPin for a run from the designer, its pinned column or ""; other runs go by the last run's */
    public RunRecorder(ProjectDocument document, Optional<String> designerPin) {
        this.document = document;
        this.history = new RunHistory(document);
        this.fromDesigner = designerPin.isPresent();
        this.checksDrift = document.project().steps().stream()
                .flatMap(step ->
                        step.type().equals("if") ? OptionValues.unnested(step, each -> true).stream() : Stream.of(step))
                .anyMatch(step -> step.type().equals("checkdrift")
                        && !Objects.equals(step.options().get(StepType.DISABLED.name()), true));
        this.pinned = designerPin
                .or(() -> history.runs().findFirst().map(RunRecord::pinned))
                .orElse("");
    }

    private boolean isKept() {
        return checksDrift || StateFolder.of(document).exists() || (fromDesigner && Files.exists(document.file()));
    }

    @Override
    public void beforeCommit(ProjectPlanner planner, QueryRunner queries, RunReport report) {
        if (!isKept()) {
            return;
        }
        rows.clear();
        if (report.steps().isEmpty()) {
            report.read().stream()
                    .filter(read -> read.receipt().rows() >= 0
                            && document.project()
                                    .step(read.step())
                                    .filter(step -> step.input() == null)
                                    .isPresent())
                    .forEach(read -> rows.merge(
                            read.step(), BigDecimal.valueOf(read.receipt().rows()), BigDecimal::add));
            // A merge reports the rows of the files that it writes, not those that reach it.
            planner.job().outputs().stream()
                    .filter(output -> !output.parts().merges())
                    .forEach(output -> rows.put(
                            output.step(),
                            BigDecimal.valueOf(report.written().stream()
                                    .filter(written -> written.step().equals(output.step()))
                                    .mapToLong(RunReport.Written::rows)
                                    .sum())));
        } else {
            report.steps()
                    .forEach(step -> Optional.ofNullable(step.rowsOut())
                            .ifPresent(count -> rows.put(step.step(), BigDecimal.valueOf(count))));
            sumPinned(planner, queries);
        }
        if (checksDrift) {
            requireNoDrift(CheckDrift.Figures.of(queries).all());
        }
    }

    /** Each sum takes a pass, so steps that leave the rows and the column alone share one. */
    private void sumPinned(ProjectPlanner planner, QueryRunner queries) {
        Map<Column, Map.Entry<Rel, BigDecimal>> last = new HashMap<>();
        for (String id : pinned.isEmpty() ? Set.<String>of() : rows.keySet()) {
            Optional<Table> table = planner.plan(id).table(Port.MAIN);
            table.flatMap(found -> found.schema().exactly(pinned))
                    .filter(field -> field.type().isNumber())
                    .ifPresent(field -> {
                        Rel rel = table.orElseThrow().rel();
                        Optional.ofNullable(last.get(field.column()))
                                .filter(known -> Rels.sameRows(rel, known.getKey()))
                                .map(Map.Entry::getValue)
                                .or(() -> sum(table.orElseThrow(), field, queries))
                                .ifPresent(sum -> {
                                    sums.put(id, sum);
                                    last.put(field.column(), Map.entry(rel, sum));
                                });
                    });
        }
    }

    /** Empty if there is none, which must not fail the run. */
    private static Optional<BigDecimal> sum(Table table, Field field, QueryRunner queries) {
        try {
            return Optional.of(new BigDecimal(
                    PortTotals.spell(PortTotals.sumOf(table, field, queries)).replace(",", "")));
        } catch (DiagnosticException | NumberFormatException e) {
            return Optional.empty();
        }
    }

    private void requireNoDrift(List<CheckDrift.Figure> figures) {
        StateFolder folder = StateFolder.required(document);
        if (!Files.isWritable(folder.path())) {
            throw folder.unusable(new AccessDeniedException(folder.path().toString()));
        }
        String parameters = StateFolder.parameters(document);
        List<RunRecord> baselines = history.runs()
                .filter(RunRecord::isBaseline)
                .sorted(Comparator.comparing(run -> !run.parameters().equals(parameters)))
                .toList();
        List<Diagnostic> problems = new ArrayList<>();
        for (CheckDrift.Figure figure : figures) {
            String key = figure.step() + ": " + figure.name();
            checked.put(key, figure.value());
            baselines.stream()
                    .flatMap(run -> Stream.ofNullable(run.checked().get(key)))
                    .findFirst()
                    .filter(before -> figure.value()
                                    .subtract(before)
                                    .abs()
                                    .movePointRight(2)
                                    .compareTo(before.abs().multiply(figure.percent()))
                            > 0)
                    .ifPresent(before -> problems.add(drift(figure, before)));
        }
        drifted = !problems.isEmpty();
        if (drifted) {
            throw new DiagnosticException(problems);
        }
    }

    private static Diagnostic drift(CheckDrift.Figure figure, BigDecimal before) {
        return Diagnostic.failed("Since the last successful run, " + figure.name() + " has gone from "
                        + PortTotals.spell(before) + " to " + PortTotals.spell(figure.value())
                        + RunRecord.change(before, figure.value())
                                .map(change -> " (" + change + ")")
                                .orElse("")
                        + ", and 'max_change' allows " + figure.percent().toPlainString() + "%.")
                .withHint(
                        "If the change is true, press Accept in the History tab or call 'pintail accept', and run again.")
                .inStep(figure.step());
    }

    /** Returns a warning if a drift check needs the record, and it could not be written. */
    public List<Diagnostic> succeeded(RunReport report) {
        long written = report.written().size();
        return add(
                RunRecord.Outcome.SUCCEEDED,
                written == 1 ? report.written().get(0).sentence() : "Wrote " + Wording.count(written, "output") + ".");
    }

    public void foundNothingNew() {
        add(RunRecord.Outcome.IDLE, "No file was new or had changed.");
    }

    public void failed(DiagnosticException failure) {
        add(
                drifted ? RunRecord.Outcome.DRIFTED : RunRecord.Outcome.FAILED,
                failure.diagnostics().stream()
                        .findFirst()
                        .map(first -> (first.step() == null ? "" : "In " + Wording.quote(first.step()) + ": ")
                                + Wording.oneLine(first.message()))
                        .orElse(""));
    }

    private List<Diagnostic> add(RunRecord.Outcome outcome, String message) {
        if (!isKept() || !Files.exists(document.file())) {
            return List.of();
        }
        String masked = Secrets.mask(message);
        String shortened = masked.codePoints()
                .limit(LONGEST_MESSAGE)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        try {
            history.add(new RunRecord(
                    start,
                    outcome,
                    Duration.between(start, Instant.now()).toMillis(),
                    shortened,
                    StateFolder.parameters(document),
                    pinned,
                    rows,
                    sums,
                    checked));
            return List.of();
        } catch (DiagnosticException e) {
            return checksDrift
                    ? e.diagnostics().stream()
                            .map(problem -> Diagnostic.warning("The run is not in the history. " + problem.message()))
                            .toList()
                    : List.of();
        }
    }
}
