package dev.pintail.workspace.run;

import static dev.pintail.diagnostic.DiagnosticException.inStep;
import static dev.pintail.diagnostic.DiagnosticException.runInStep;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.jdbc.EarlierRows;
import dev.pintail.connector.jdbc.JdbcConnection;
import dev.pintail.connector.jdbc.JdbcWriter;
import dev.pintail.connector.jdbc.RowChanges;
import dev.pintail.connector.remote.RemoteFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.BufferedRows;
import dev.pintail.engine.Session;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.engine.output.Transcoder;
import dev.pintail.engine.output.WorkbookWriter;
import dev.pintail.engine.output.partition.ParquetTypeCheck;
import dev.pintail.engine.output.partition.PartitionedWriter;
import dev.pintail.engine.output.workbook.WorkbookUpdate;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.Field;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Source;
import dev.pintail.plan.optimize.ScanPlanner;
import dev.pintail.sql.RunScript;
import dev.pintail.sql.duckdb.DuckDbSql;
import dev.pintail.sql.duckdb.KeyIndexSql;
import dev.pintail.sql.duckdb.PartitionSql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Moves a run's outputs from the engine to their destinations. Nothing is visible there until the commit. */
final class OutputCommitter implements AutoCloseable, PartitionedWriter.Destination {
    private final AtomicFiles files = new AtomicFiles();
    private final Map<DatabaseLink, JdbcConnection> databases = new LinkedHashMap<>();
    private final Map<Path, List<WorkbookWriter.Page>> workbooks = new LinkedHashMap<>();
    private final Map<Path, Path> stagedWorkbooks = new HashMap<>();
    private final IdentityHashMap<Output, Path> stagedFiles = new IdentityHashMap<>();
    private final List<Map.Entry<Output, BufferedRows>> tables = new ArrayList<>();
    private final IdentityHashMap<Output, String> targets = new IdentityHashMap<>();
    private final List<RunReport.Written> written = new ArrayList<>();
    private final List<Diagnostic> warnings = new ArrayList<>();
    private final List<PartitionedWriter> partitioned = new ArrayList<>();
    private final Map<Path, List<Map.Entry<Output, Session>>> staleSheets = new LinkedHashMap<>();
    private final OverwriteGuard guard;
    private final List<RunHook> hooks;
    private @Nullable RemoteOutputs remote;

    /** @param guard refuses a file that the run must not write, of those whose names come from the data */
    OutputCommitter(OverwriteGuard guard) {
        this(guard, List.of());
    }

    OutputCommitter(OverwriteGuard guard, List<RunHook> hooks) {
        this.guard = guard;
        this.hooks = hooks;
    }

    private Optional<String> obsoleteKeys(Output output) {
        return hooks.stream()
                .flatMap(hook -> hook.obsoleteKeys(output).stream())
                .findFirst();
    }

    AtomicFiles files() {
        return files;
    }

    /** Prepares the local files of those outputs that are remote. */
    void openRemote(List<Output> outputs, TaskMonitor monitor) {
        if (outputs.stream().anyMatch(output -> output.connection().isPresent())) {
            remote = new RemoteOutputs(outputs, monitor);
            remote.fetchOriginals();
        }
    }

    /**
     * Sends the remote outputs, which no one sees until the commit.
     *
     * @param read the remote files that the run has read
     */
    void upload(List<RemoteFile> read) {
        if (remote != null) {
            Map<Path, Path> staged = new HashMap<>(stagedWorkbooks);
            stagedFiles.forEach((output, file) -> staged.put(OverwriteGuard.real(output.path()), file));
            remote.send(local -> Optional.ofNullable(staged.get(OverwriteGuard.real(local))), read);
            remote.requireOriginalsUnchanged();
        }
    }

    /** Where the engine writes the output: a file's path, or a table's name if Pintail delivers the rows. */
    String target(Output output) {
        if (output.format() instanceof Output.Sheet && !output.parts().isSplit()) {
            Path workbook = OverwriteGuard.real(output.path());
            inStep(output.step(), () -> stagedWorkbooks.computeIfAbsent(workbook, files::stage));
        }
        String target = output.isHeld()
                ? "held_" + targets.size()
                : inStep(output.step(), () -> stage(output)).toString();
        targets.put(output, target);
        return target;
    }

    private Path stage(Output output) {
        return output.foreignCharset().isPresent() ? files.scratch(output.path()) : files.stage(output.path());
    }

    /** Continues with an output that the engine has finished writing to its target. */
    void take(Output output, long rows, Session session) {
        String target = Objects.requireNonNull(targets.get(output));
        BufferedRows held =
                new BufferedRows(session, target, output.table().schema().fields(), rows);
        runInStep(output.step(), () -> {
            if (output.parts().isSplit() || output.parts().merges()) {
                PartitionedWriter writer = new PartitionedWriter(output, held, files, this, warnings::add);
                partitioned.add(writer);
                writer.write(obsoleteKeys(output).map(KeyIndexSql::asMergeKeys));
                return;
            } else if (output.format() instanceof Output.Sheet sheet) {
                workbooks
                        .computeIfAbsent(OverwriteGuard.real(output.path()), path -> new ArrayList<>())
                        .add(new WorkbookWriter.Page(output, sheet.name(), held));
            } else if (output.format() instanceof Output.DatabaseTable) {
                tables.add(Map.entry(output, held));
            } else if (output.foreignCharset().isPresent()) {
                stagedFiles.put(output, files.stage(output.path()));
                Transcoder.copy(Path.of(target), Objects.requireNonNull(stagedFiles.get(output)), output);
            } else {
                stagedFiles.put(output, Path.of(target));
                ParquetTypeCheck.requireSameInSeries(session, output, Path.of(target), path -> uses(path, ""));
            }
            boolean elsewhere =
                    output.format() instanceof Output.DatabaseTable || (remote != null && remote.has(output.path()));
            Optional<Path> file = elsewhere ? Optional.empty() : Optional.of(output.path());
            written.add(new RunReport.Written(output.step(), output.shown(), rows, file));
        });
    }

    @Override
    public Optional<Path> write(Output part, Session session) {
        // The one file of a merge was claimed before the run.
        if (partitioned.get(partitioned.size() - 1).output().parts().isSplit()) {
            guard.claim(part).ifPresent(conflict -> {
                throw conflict.error();
            });
        }
        take(part, execute(part, session, this::target), session);
        return Optional.ofNullable(stagedFiles.get(part));
    }

    @Override
    public Path writeScratch(Output rows, Session session) {
        Path file = files.scratch(rows.path());
        execute(rows, session, unused -> file.toString());
        if (rows.foreignCharset().isEmpty()) {
            return file;
        }
        Path recoded = files.scratch(rows.path());
        Transcoder.copy(file, recoded, rows);
        return recoded;
    }

    /** Writes rows that the engine holds, and returns their number. */
    private static long execute(Output part, Session session, Function<Output, String> target) {
        RunScript script = DuckDbSql.run(
                ScanPlanner.none(new Job(List.of(part), List.of())),
                scan -> Optional.of(((Source.Stored) scan.source()).table()),
                scan -> 0,
                () -> 0,
                target);
        long written = 0;
        for (RunScript.Statement statement : script.statements()) {
            long rows = session.execute(statement.sql(), fraction -> {});
            written = statement.output() == null ? written : rows;
        }
        return written;
    }

    @Override
    public boolean uses(Path file, String sheet) {
        return guard.isTaken(file, sheet);
    }

    @Override
    public void remove(Output part, Session session) {
        if (!(part.format() instanceof Output.Sheet)) {
            files.remove(part.path());
            return;
        }
        staleSheets.computeIfAbsent(part.path(), path -> new ArrayList<>()).add(Map.entry(part, session));
    }

    /** A workbook that has other sheets stays, with no rows in these. */
    private void removeSheets(Path path, List<Map.Entry<Output, Session>> stale) {
        List<String> sheets = stale.stream().map(each -> each.getKey().sheet()).toList();
        DataFile file = new DataFile(path, stale.get(0).getKey().shown());
        if (!uses(path, "") && !WorkbookUpdate.hasOtherSheets(file, sheets)) {
            files.remove(path);
            return;
        }
        stale.forEach(
                each -> take(each.getKey(), execute(each.getKey(), each.getValue(), this::target), each.getValue()));
    }

    /** Writes the workbooks and the databases' tables, which waits until all rows have passed. */
    List<RunReport.Written> finish(TaskMonitor monitor) {
        partitioned.forEach(writer -> runInStep(writer.output().step(), writer::finish));
        staleSheets.forEach((path, stale) -> runInStep(stale.get(0).getKey().step(), () -> removeSheets(path, stale)));
        workbooks.forEach((path, sheets) -> {
            Output first = sheets.get(0).output();
            monitor.report("Writing " + first.shown(), -1);
            Path staged = Objects.requireNonNull(stagedWorkbooks.get(path));
            DataFile file = new DataFile(path, first.shown());
            runInStep(first.step(), () -> WorkbookWriter.write(file, staged, sheets, files, warnings::add));
        });
        for (Map.Entry<Output, BufferedRows> each : tables) {
            Output.DatabaseTable table = (Output.DatabaseTable) each.getKey().format();
            monitor.report("Writing " + each.getKey().shown(), -1);
            runInStep(each.getKey().step(), () -> {
                JdbcConnection connection =
                        databases.computeIfAbsent(table.link(), link -> new JdbcConnection(link, true));
                Output output = each.getKey();
                if (hooks.stream().anyMatch(hook -> hook.reliesOnEarlierRows(output))) {
                    EarlierRows.require(connection, table.name());
                }
                obsoleteKeys(output).ifPresent(keys -> removeRows(connection, table, each.getValue(), keys));
                RowChanges changes = new JdbcWriter(connection, table, each.getValue()).write(databases.values());
                written.replaceAll(
                        own -> own.step().equals(output.step()) && own.path().equals(output.shown())
                                ? own.with(changes)
                                : own);
            });
        }
        databases.values().forEach(JdbcConnection::prepareCommit);
        return List.copyOf(written);
    }

    private static void removeRows(
            JdbcConnection connection, Output.DatabaseTable table, BufferedRows rows, String keys) {
        List<String> names = table.keys().isEmpty() ? table.replacement().where() : table.keys();
        List<Field> fields = names.stream()
                .map(name -> rows.fields().get(rows.names().indexOf(name)))
                .toList();
        String typed = rows.table() + "_obsolete";
        rows.session().execute(KeyIndexSql.createTyped(typed, keys, fields));
        long count = rows.session().queryLong(PartitionSql.count(typed));
        EarlierRows.remove(connection, table.name(), new BufferedRows(rows.session(), typed, fields, count));
    }

    List<Diagnostic> warnings() {
        return warnings;
    }

    /** Local files first, since they can be put back. Databases last, since a second run may add their rows twice. */
    void commit() {
        List<String> committed = new ArrayList<>();
        List<Runnable> commits = new ArrayList<>();
        List<String> uploaded = new ArrayList<>();
        RemoteOutputs uploads = remote;
        if (uploads != null) {
            commits.add(() -> uploads.commit(uploaded::add));
        }
        databases.forEach((link, connection) -> commits.add(() -> {
            try {
                connection.commit();
            } catch (DiagnosticException e) {
                throw committed.isEmpty() ? e : partlyCommitted(e, committed);
            }
            tables.stream()
                    .map(Map.Entry::getKey)
                    .filter(output ->
                            ((Output.DatabaseTable) output.format()).link().equals(link))
                    .forEach(output -> committed.add(output.step()));
        }));
        try {
            files.commit(commits);
        } catch (DiagnosticException e) {
            if (uploaded.isEmpty()) {
                throw e;
            }
            List<Diagnostic> all = new ArrayList<>(e.diagnostics());
            all.add(Diagnostic.warning(
                    "The run had already written " + Wording.list(uploaded) + ", which cannot be undone."));
            throw new DiagnosticException(all);
        }
    }

    private static DiagnosticException partlyCommitted(DiagnosticException cause, List<String> steps) {
        List<Diagnostic> all = new ArrayList<>(cause.diagnostics());
        all.add(Diagnostic.failed("Another database had already committed the rows of " + Wording.list(steps) + ".")
                .withHint("A step among these that appends would add them twice, so disable it for the next run."));
        return new DiagnosticException(List.copyOf(all));
    }

    @Override
    public void close() {
        databases.values().forEach(JdbcConnection::close);
        files.close();
        if (remote != null) {
            remote.close();
        }
        partitioned.forEach(PartitionedWriter::removeEmptyFolders);
    }
}
