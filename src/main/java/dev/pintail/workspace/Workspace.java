package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.Control;
import dev.pintail.engine.Database;
import dev.pintail.engine.Session;
import dev.pintail.engine.SourceCache;
import dev.pintail.engine.Threads;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.sql.DuckDbSql;
import dev.pintail.step.Parameters;
import dev.pintail.step.io.FileStamps;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;

/**
 * Checks, runs, exports and previews projects on one engine. Its methods block, and recurse as deep as a pipeline is
 * long: call them on a thread from {@link #threads}. They throw {@link DiagnosticException} for what a user must mend,
 * and {@link CancellationException} once their control is cancelled.
 */
public final class Workspace implements AutoCloseable {
    private static final int ANSWERS_KEPT = 500;
    private static final int RUN_ANSWERS_KEPT = 50_000;
    private static final int RESULTS_KEPT = 4;

    final Database database = new Database();
    final SourceCache sources = new SourceCache(database);
    final Memo answers = new Memo(ANSWERS_KEPT, answer -> {});
    /** The tables that hold results through which someone is scrolling. */
    final Memo results = new Memo(RESULTS_KEPT, table -> {
        try (Session session = database.session(new Control())) {
            session.execute(DuckDbSql.drop(table.toString()));
        }
    });

    public static ThreadFactory threads(String name) {
        return Threads.named(name);
    }

    /** All that is wrong or doubtful in a project, as far as its first rows tell. It contacts nothing. */
    public List<Diagnostic> check(Document document, Control control) {
        return check(document, false, control);
    }

    /** @param connect whether databases and the network may be contacted; if not, a step that needs them gets a warning */
    public List<Diagnostic> check(Document document, boolean connect, Control control) {
        return planned(care -> {
                    Queries queries = queries(answers, control, care);
                    if (!connect) {
                        queries.guardContacts(place -> {
                            throw Diagnostic.warning(
                                            "It was not checked, nor were the steps that take its rows, since that would contact "
                                                    + place + ".")
                                    .withHint("Add --connect to allow it.")
                                    .error();
                        });
                    }
                    return attempt(document, queries, false);
                })
                .planner
                .diagnostics();
    }

    public RunReport run(Document document, Control control) {
        return run(document, Optional.empty(), false, control);
    }

    /**
     * @param trial a folder that takes all outputs, so that no file and no database of the project changes
     * @param measured whether each step's rows and time are reported, which costs some speed
     */
    public RunReport run(Document document, Optional<Path> trial, boolean measured, Control control) {
        return run(document, new Run.Manner(trial, measured), runMemo(), control);
    }

    /** What a preview has learnt of a database may be out of date, and a run has an id of its own. */
    static Memo runMemo() {
        return new Memo(RUN_ANSWERS_KEPT, answer -> {});
    }

    RunReport run(Document document, Run.Manner manner, Memo known, Control control) {
        control.report("Planning", -1);
        Function<Queries.Care, Attempt> attempts =
                care -> attempt(document, queries(known, control, care), manner.measured());
        Attempt first = planned(attempts);
        if (manner.trial().isEmpty() && first.planner.errors().isEmpty()) {
            ReplacedTables.requireUnread(first.planner, control);
        }
        try {
            return run(first, attempts, manner, control);
        } catch (DiagnosticException e) {
            // Whatever else has gone wrong may have come of that.
            FileStamps.of(first.queries).requireUnchanged();
            throw e;
        }
    }

    private RunReport run(Attempt first, Function<Queries.Care, Attempt> attempts, Run.Manner manner, Control control) {
        Attempt attempt = first;
        while (true) {
            attempt.planner.requireValid();
            Run run = new Run(attempt.planner, attempt.queries, database, attempt.meter, manner.trial(), control);
            try {
                return run.execute(filesDirectly(control));
            } catch (Run.CheckFailed e) {
                if (!attempt.queries.guessed()) {
                    throw run.firstFailure();
                }
            } catch (DiagnosticException e) {
                if (!run.restsOnGuess()) {
                    throw e;
                }
            }
            FileStamps.of(attempt.queries).requireUnchanged();
            control.report("Planning from all rows", -1);
            attempt = attempts.apply(Queries.Care.EXACT);
        }
    }

    public Exporter exporter(Document document, Target target, Control control) {
        return new Exporter(this, document, target, control);
    }

    /** A look that takes no longer than a large file's first rows do, and so may be partial. */
    public Preview glance(Document document, Control control) {
        return new Preview(this, document, control, false);
    }

    /** A look at all the rows, which waits for the sources to load. */
    public Preview study(Document document, Control control) {
        return new Preview(this, document, control, true);
    }

    private record Attempt(Planner planner, Queries queries, Optional<StepMeter> meter) {}

    /** From the first rows, unless that gives errors, which all the rows may settle. */
    private static Attempt planned(Function<Queries.Care, Attempt> attempts) {
        Attempt guess = attempts.apply(Queries.Care.GUESS);
        return !guess.planner.errors().isEmpty() && guess.queries.guessed()
                ? attempts.apply(Queries.Care.EXACT)
                : guess;
    }

    private static Attempt attempt(Document document, Queries queries, boolean measured) {
        Optional<StepMeter> meter = measured ? Optional.of(new StepMeter(document.project())) : Optional.empty();
        Planner.Ports ports = measured ? meter.get() : Planner.Ports.AS_THEY_ARE;
        return new Attempt(
                new Planner(document, queries, new Parameters(document.project().parameters()), ports), queries, meter);
    }

    Queries queries(Memo known, Control control, Queries.Care care) {
        return new Queries(database, known, control, filesDirectly(control), care);
    }

    /** A run reads its files anew, whatever a preview has loaded. */
    private Function<Rel.Scan, Optional<String>> filesDirectly(Control control) {
        return scan -> {
            if (scan.source() instanceof Source.Delimited files) {
                return Optional.of(database.feeds().inOrder(files.table()));
            }
            return scan.source() instanceof Source.Loaded
                    ? Optional.of(sources.whole(scan, control))
                    : Optional.empty();
        };
    }

    @Override
    public void close() {
        database.close();
    }
}
