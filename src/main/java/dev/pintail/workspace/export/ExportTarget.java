package dev.pintail.workspace.export;
import java.nio.file.Path;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.ProjectDocument;

/** What an export is for. */
public enum ExportTarget {
    DUCKDB("DuckDB script", ".sql"),
    SPARK("Spark script", ".spark.sql"),
    POSTGRES("PostgreSQL script", ".postgres.sql"),
    BUNDLE("Bundle", "-bundle");

    private final String title;
    private final String ending;

    ExportTarget(String title, String ending) {
        this.title = title;
        this.ending = ending;
    }

    public boolean isScript() {
        return this != BUNDLE;
    }

    /** Plans the project for this target. */
    public Exporter exporter(Workspace workspace, ProjectDocument document, TaskMonitor monitor) {
        monitor.report("Planning", -1);
        return switch (this) {
            case DUCKDB -> new ScriptExporter(workspace, document, ScriptEngine.DUCKDB, monitor);
            case SPARK -> new ScriptExporter(workspace, document, ScriptEngine.SPARK, monitor);
            case POSTGRES -> new PostgresExporter(workspace, document, monitor);
            case BUNDLE -> new BundleExporter(workspace, document, monitor);
        };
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
        return "Wrote " + place + ". " + switch (this) {
            case DUCKDB, SPARK -> "Run it in " + document.folder() + ".";
            case POSTGRES -> "Run it with psql -f.";
            case BUNDLE -> "Its README says how to run it.";
        };
    }
}
