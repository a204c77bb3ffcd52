package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.AtomicFiles;
import dev.pintail.engine.Control;
import dev.pintail.engine.HeldRows;
import dev.pintail.engine.Recoding;
import dev.pintail.engine.RemoteConnection;
import dev.pintail.engine.RemoteWriter;
import dev.pintail.engine.Session;
import dev.pintail.engine.WorkbookWriter;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.Feeding;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.sql.DuckDbSql;
import dev.pintail.sql.Script;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Takes a run's outputs from the engine to their places. Nothing shows there until it is committed. */
final class Delivery implements AutoCloseable {
    private final AtomicFiles files = new AtomicFiles();
    private final Map<DatabaseLink, RemoteConnection> databases = new LinkedHashMap<>();
    private final Map<Path, List<WorkbookWriter.Page>> workbooks = new LinkedHashMap<>();
    private final List<Map.Entry<Output, HeldRows>> tables = new ArrayList<>();
    private final IdentityHashMap<Output, String> targets = new IdentityHashMap<>();
    private final List<RunReport.Written> written = new ArrayList<>();
    private final List<Diagnostic> warnings = new ArrayList<>();
    private final Consumer<Output> guard;

    /** @param guard refuses a file that the run must not write, of those whose names come from the data */
    Delivery(Consumer<Output> guard) {
        this.guard = guard;
    }

    AtomicFiles files() {
        return files;
    }

    /** Where the engine puts the output: a file's path, or if it is held a table's name. */
    String target(Output output) {
        String target = output.isHeld()
                ? "held_" + targets.size()
                : inStep(
                                output,
                                () -> output.foreignCharset().isPresent()
                                        ? files.scratch(output.path())
                                        : files.stage(output.path()))
                        .toString();
        targets.put(output, target);
        return target;
    }

    private static <T> T inStep(Output output, Supplier<T> work) {
        return DiagnosticException.placing(problem -> problem.inStep(output.step()), work);
    }

    /** Goes on with an output that the engine has put at its target. */
    void take(Output output, long rows, Session session) {
        String target = Objects.requireNonNull(targets.get(output));
        HeldRows held = new HeldRows(session, target, output.table().schema().fields(), rows);
        written.addAll(inStep(output, () -> {
            if (!output.parts().equals(Output.Parts.ONE_FILE)) {
                Parting parting = new Parting(output, held);
                parting.parts().forEach(part -> writePart(part, session));
                parting.leftOver().ifPresent(warnings::add);
                return List.of();
            } else if (output.format() instanceof Output.Sheet sheet) {
                workbooks
                        .computeIfAbsent(Targets.real(output.path()), path -> new ArrayList<>())
                        .add(new WorkbookWriter.Page(output, sheet.name(), held));
            } else if (output.format() instanceof Output.DatabaseTable) {
                tables.add(Map.entry(output, held));
            } else if (output.foreignCharset().isPresent()) {
                Recoding.copy(Path.of(target), files.stage(output.path()), output);
            }
            return List.of(new RunReport.Written(output.step(), output.shown(), rows));
        }));
    }

    private void writePart(Output part, Session session) {
        guard.accept(part);
        Script script = DuckDbSql.run(
                Feeding.none(new Job(List.of(part), List.of())), Parting::table, scan -> 0, () -> 0, this::target);
        for (Script.Statement statement : script.statements()) {
            long rows = session.execute(statement.sql(), fraction -> {});
            if (statement.output() != null) {
                take(part, rows, session);
            }
        }
    }

    /** Writes the workbooks and the databases' tables, which waits until all rows have passed. */
    List<RunReport.Written> finish(Control control) {
        workbooks.forEach((path, sheets) -> {
            Output first = sheets.get(0).output();
            control.report("Writing " + first.shown(), -1);
            WorkbookWriter.write(inStep(first, () -> files.stage(path)), first.shown(), sheets);
        });
        for (Map.Entry<Output, HeldRows> each : tables) {
            Output.DatabaseTable table = (Output.DatabaseTable) each.getKey().format();
            control.report("Writing " + each.getKey().shown(), -1);
            inStep(
                    each.getKey(),
                    () -> new RemoteWriter(
                                    databases.computeIfAbsent(table.link(), link -> new RemoteConnection(link, true)),
                                    table,
                                    each.getValue())
                            .write());
        }
        databases.values().forEach(RemoteConnection::prepareCommit);
        return List.copyOf(written);
    }

    List<Diagnostic> warnings() {
        return warnings;
    }

    /** The databases first, since they are likelier to refuse. */
    void commit() {
        databases.values().forEach(RemoteConnection::commit);
        files.commit();
    }

    @Override
    public void close() {
        databases.values().forEach(RemoteConnection::close);
        files.close();
    }
}
