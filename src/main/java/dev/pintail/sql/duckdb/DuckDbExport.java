package dev.pintail.sql.duckdb;

import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExportPlan;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.ScriptParts;
import dev.pintail.sql.SqlDialect;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A script for stock DuckDB. */
public final class DuckDbExport extends ExportPrinter {
    /** For a parameter's value with more slashes than today's, such as 2026/03/01. */
    private static final int SPARE_FOLDERS = 4;

    private final DuckDbScriptDialect dialect;
    private final IdentityHashMap<Output, DuckDbParts> prepared = new IdentityHashMap<>();
    private final Set<String> guarded = new HashSet<>();
    private final Set<String> pathsUsed = new LinkedHashSet<>();
    private final DuckDbPathChecks pathChecks;

    public DuckDbExport(ExportPlan export, Optional<ExportPlan.Trial> trial) {
        super("DuckDB", export, trial);
        this.dialect = new DuckDbScriptDialect(export.parameters(), trial.isPresent(), this::path);
        this.pathChecks = new DuckDbPathChecks(this);
    }

    public String text() {
        List<String> steps = body();
        Set<String> fixed = new HashSet<>(export.fixed());
        export.paths().forEach((shown, path) -> {
            if (!pathsUsed.contains(shown)) {
                Expr.Variable.in(path).forEach(variable -> fixed.add(variable.name()));
            }
        });
        List<String> parts = new ArrayList<>(List.of(Stream.of(
                        export.title() + ", exported by Pintail for DuckDB 1.5 or later.",
                        "In the project's folder, run: duckdb -bail -f THIS_FILE. A failed check stops it before it writes.")
                .map(Quoting::comment)
                .collect(Collectors.joining("\n"))));
        parts.addAll(dialect.parameters(fixed));
        parts.add(Quoting.comment("These would misjudge a join, or lose the row order.")
                + "\nSET TimeZone = 'UTC'; SET Calendar = 'gregorian'; SET preserve_insertion_order = true;\n"
                + DuckDbSql.disabling(DuckDbSql.REORDERING_RULES) + ";\nBEGIN;");
        parts.addAll(dialect.declarations(fixed));
        parts.addAll(steps);
        parts.add("ROLLBACK;\n");
        return ReadableDuckDbDialect.laidOut(String.join("\n\n", parts));
    }

    @Override
    protected String naming(String view) {
        return "CREATE TEMP VIEW " + view + " AS";
    }

    @Override
    public Optional<String> passes(Rel.Check check, ExprPrinter exprs) {
        return Optional.of(dialect.macros.passes(check, exprs));
    }

    @Override
    protected String checking(PrintedRelation relation) {
        return relation.checking(dialect);
    }

    @Override
    public SqlDialect dialect() {
        return dialect;
    }

    private String path(Source.Direct source) {
        String shown = source.file().shown();
        return DuckDbFiles.isPattern(shown)
                ? DuckDbFiles.exactly(folderOf(shown) + shown)
                : path(DuckDbFiles.escaped(folderOf(shown)), shown);
    }

    private String path(String folder, String shown) {
        Expr path = export.paths().get(shown);
        ExprPrinter exprs = new ExprPrinter(dialect, Map.of());
        if (path == null) {
            return exprs.bare(Exprs.concat(folder, shown));
        }
        pathsUsed.add(shown);
        // A backslash parts folders on every system.
        return "replace(" + exprs.bare(folder.isEmpty() ? path : Exprs.concat(folder, path)) + ", '\\', '/')";
    }

    @Override
    public Rows rows(Rel.Scan scan, List<String> names) {
        requireReadable(scan.source());
        if (scan.source() instanceof Source.Listing listing) {
            String prefix = folderOf(listing.prefix()) + listing.prefix();
            return new Rows(DuckDbFiles.listing(prefix, listing.depth(), names.get(0)), names, Optional.empty());
        }
        if (scan.source() instanceof Source.FileSet pattern) {
            return new Rows(read(scan.step(), pattern, names), names, Optional.empty());
        }
        Source.Direct source = (Source.Direct) scan.source();
        String path = path(source);
        pathChecks.addInput(path);
        if (guarded.add(source.key())) {
            if (pathsUsed.contains(source.file().shown())) {
                pathChecks.checkForm(scan.step(), source.file().shown(), path);
            }
            guardColumns(scan.step(), source, path, source.file().shown());
        }
        return new Rows(DuckDbFiles.read(source, names, path), names, Optional.empty());
    }

    private void guardColumns(String step, Source source, String path, String shown) {
        if (source instanceof Source.Parquet parquet) {
            add(
                    step,
                    "A cast to today's types could round.",
                    DuckDbFiles.columnsGuard(parquet, path, changedColumns(step, shown)));
        }
    }

    private String read(String step, Source.FileSet pattern, List<String> names) {
        String root = folderOf(pattern.prefix()) + pattern.prefix();
        String variable = relations.fresh(step + "_files");
        Column name = Column.root("name", Type.TEXT);
        String takes = new ExprPrinter(dialect, Map.of(name, "name"))
                .bare(pattern.takes().apply(name));
        add(
                step,
                "SET VARIABLE " + dialect.identifier(variable) + " = "
                        + DuckDbFiles.files(root, pattern.depth(), takes, inStep(step, "No file matches.")),
                false,
                null);
        String files = "getvariable(" + Quoting.text(variable) + ")";
        pathChecks.addInputs(files);
        String rows = DuckDbFiles.read(pattern, names, files, root);
        guardColumns(step, pattern.form(), files, pattern.prefix().isEmpty() ? "./" : pattern.prefix());
        if (pattern.form() instanceof Source.Parquet) {
            add(
                    step,
                    DuckDbFiles.sameColumnsGuard(files, inStep(step, "These files differ in their columns or types: ")),
                    false,
                    null);
        } else if (pattern.form() instanceof Source.Csv csv && csv.skip() > 0) {
            add(
                    step,
                    "An open quote in a title line would hide all of its file.",
                    "SELECT error(" + Quoting.text(inStep(step, "A file " + ONLY_TITLES)) + ")\nFROM " + rows
                            + "\nHAVING count(DISTINCT " + names.get(names.size() - 1) + ") < len(" + files + ")");
        }
        return rows;
    }

    @Override
    protected boolean writesLast(Job job) {
        return job.outputs().size() > 1;
    }

    @Override
    protected Optional<String> unwritable(Output output) {
        return ScriptParts.refusal(output);
    }

    private String path(Output output) {
        return trial.map(places -> Quoting.text(places.outputs().apply(output).toString()))
                .orElseGet(() -> path(folderOf(output.shown()), output.shown()));
    }

    @Override
    protected void prepare(Output output, PrintedRelation relation) {
        String path = path(output);
        pathChecks.addOutput(path);
        if (trial.isEmpty() && pathsUsed.contains(output.shown())) {
            pathChecks.checkForm(output.step(), output.shown(), path);
            // Before the checks, for which a path such as out/../in leads nowhere until out is there.
            makeFoldersOfAnyPath(output.step(), output.shown(), path);
        }
        if (!output.parts().keys().isEmpty()) {
            DuckDbParts parts = new DuckDbParts(output, path, relations, dialect);
            pathChecks.addOutputs(parts.files());
            add(output.step(), parts.store(relation, dialect.macros), true, null);
            add(output.step(), parts.listFiles(), false, null);
            add(output.step(), parts.guardCount(), false, null);
            add(output.step(), "Each value needs a file of its own.", parts.guardNames(pathChecks.inputs()));
            add(output.step(), "Rows of an earlier run must not be lost, nor counted twice.", parts.guardEarlier());
            prepared.put(output, parts);
        }
        List<Output> all = export.job().outputs();
        if (trial.isEmpty() && output.equals(all.get(all.size() - 1))) {
            if (!pathsUsed.isEmpty()) {
                export.copied().forEach(shown -> pathChecks.addInput(DuckDbFiles.exactly(folderOf(shown) + shown)));
                pathChecks.checkApart(output.step());
            }
            pathChecks.checkStagingNames(output.step(), pathsUsed.isEmpty() && prepared.isEmpty() ? all : List.of());
        }
    }

    /** The folders of a path as SQL, the outermost first. */
    private Deque<String> folders(String shown) {
        Deque<String> folders = new ArrayDeque<>();
        for (Path folder = Path.of(shown).getParent();
                folder != null && folder.getFileName() != null;
                folder = folder.getParent()) {
            folders.addFirst(Quoting.text(folderOf(shown) + folder));
        }
        return folders;
    }

    private void makeFoldersOfAnyPath(String step, String shown, String path) {
        String statement = dialect.identifier(relations.fresh("folder"));
        String first = "array_to_string(string_split(" + path + ", '/')[:-2][:$1], '/')";
        add(
                step,
                "Makes the folders, a level at a time.",
                "PREPARE " + statement + " AS " + DuckDbFiles.makeFolder("(coalesce(nullif(" + first + ", ''), '.'))")
                        + ";\n"
                        + DuckDbParts.executions(statement, folders(shown).size() + SPARE_FOLDERS));
    }

    @Override
    protected void write(Output output, PrintedRelation relation) {
        String shown = output.shown();
        String path = path(output);
        if (trial.isEmpty() && !export.paths().containsKey(shown)) {
            folders(shown).stream()
                    .filter(guarded::add)
                    .forEach(folder -> add(output.step(), "Makes the folder.", DuckDbFiles.makeFolder(folder)));
        }
        DuckDbParts parts = prepared.get(output);
        if (parts != null) {
            if (output.parts().hive()) {
                add(output.step(), "Makes the parts' folders.", parts.makeFolders());
            }
            add(output.step(), parts.write(relation.exprs(dialect)), true, output);
            return;
        }
        String target = export.paths().containsKey(shown) ? "(" + path + ")" : path;
        add(output.step(), DuckDbFiles.copy(output, relation, dialect, target, true), true, output);
    }
}
