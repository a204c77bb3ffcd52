package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.AtomicFiles;
import dev.pintail.engine.Control;
import dev.pintail.engine.Database;
import dev.pintail.engine.Session;
import dev.pintail.engine.SourceCache;
import dev.pintail.engine.Threads;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.sql.DuckDbSql;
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

    /** All that is wrong or doubtful in a project, as far as its first rows tell. */
    public List<Diagnostic> check(Document document, Control control) {
        return planned(document, control, answers).planner.diagnostics();
    }

    public RunReport run(Document document, Control control) {
        control.report("Planning", -1);
        // Its own, since what a preview has learnt of a database may be out of date, and a run has an id of its own.
        Memo known = new Memo(RUN_ANSWERS_KEPT, answer -> {});
        Attempt attempt = planned(document, control, known);
        while (true) {
            Run run = new Run(attempt.valid(), attempt.queries, database.counters(), control);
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
            control.report("Planning from all rows", -1);
            attempt = attempt(document, control, known, Queries.Care.EXACT);
        }
    }

    /** Writes a script that stock DuckDB runs to the same outputs, and returns the project's warnings. */
    public List<Diagnostic> exportToDuckDb(Document document, Path target, Control control) {
        Planner planner =
                attempt(document, control, answers, Queries.Care.EXPORT).valid();
        Targets.refuseForScript(planner.scans(), document.file(), target);
        AtomicFiles.write(target, DuckDbSql.export(planner.job(), document.name(), planner::describe));
        return planner.diagnostics();
    }

    /** A look that takes no longer than a large file's first rows do, and so may be partial. */
    public Preview glance(Document document, Control control) {
        return new Preview(this, document, control, false);
    }

    /** A look at all the rows, which waits for the sources to load. */
    public Preview study(Document document, Control control) {
        return new Preview(this, document, control, true);
    }

    private record Attempt(Planner planner, Queries queries) {
        List<Diagnostic> errors() {
            return planner.diagnostics().stream()
                    .filter(diagnostic -> diagnostic.severity().isError())
                    .toList();
        }

        Planner valid() {
            if (!errors().isEmpty()) {
                throw new DiagnosticException(errors());
            }
            return planner;
        }
    }

    /** From the first rows, unless that gives errors, which all the rows may settle. */
    private Attempt planned(Document document, Control control, Memo known) {
        Attempt guess = attempt(document, control, known, Queries.Care.GUESS);
        return !guess.errors().isEmpty() && guess.queries.guessed()
                ? attempt(document, control, known, Queries.Care.EXACT)
                : guess;
    }

    private Attempt attempt(Document document, Control control, Memo known, Queries.Care care) {
        Queries queries = new Queries(database, known, control, filesDirectly(control), care);
        return new Attempt(new Planner(document, queries), queries);
    }

    /** A run reads its files as an exported script would, whatever a preview has loaded. */
    private Function<Rel.Scan, Optional<String>> filesDirectly(Control control) {
        return scan ->
                scan.source() instanceof Source.Loaded ? Optional.of(sources.whole(scan, control)) : Optional.empty();
    }

    @Override
    public void close() {
        database.close();
    }
}
