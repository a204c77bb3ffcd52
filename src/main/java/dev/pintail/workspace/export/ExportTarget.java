package dev.pintail.workspace.export;

import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What an export is for. */
public enum ExportTarget {
    DUCKDB("DuckDB script", ".sql", ScriptEngine.DUCKDB),
    SPARK("Spark script", ".spark.sql", ScriptEngine.SPARK),
    BUNDLE("Bundle", "-bundle", null);

    private final String title;
    private final String ending;

    @SuppressWarnings("ImmutableEnumChecker") // Its functions have no state.
    private final @Nullable ScriptEngine engine;

    ExportTarget(String title, String ending, @Nullable ScriptEngine engine) {
        this.title = title;
        this.ending = ending;
        this.engine = engine;
    }

    public boolean isScript() {
        return engine != null;
    }

    /** Plans the project for this target. */
    public Exporter exporter(Workspace workspace, ProjectDocument document, TaskMonitor monitor) {
        monitor.report("Planning", -1);
        return engine == null
                ? new BundleExporter(workspace, document, monitor)
                : new ScriptExporter(workspace, document, engine, monitor);
    }

    public String title() {
        return title;
    }

    /** Where the export of a project goes, unless the user chooses. */
    public Path suggestion(ProjectDocument document) {
        return document.folder().resolve(document.name().replaceFirst("\\.[^.]*$", "") + ending);
    }

    /** What to tell the user once it has been written. */
    public String written(ProjectDocument document, Path place) {
        return "Wrote " + place + ". "
                + (engine == null
                        ? "Put the input files where its README says, and start its run.sh."
                        : "Run it in " + document.folder() + ".");
    }
}
