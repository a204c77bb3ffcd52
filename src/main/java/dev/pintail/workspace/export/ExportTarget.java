package dev.pintail.workspace.export;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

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
            case POSTGRES -> new PostgresExporter(workspace, document, database -> true, monitor);
            case BUNDLE -> new BundleExporter(workspace, document, monitor);
        };
    }

    /** An export that has been made for showing. */
    public record Offer(ExportTarget target, Exporter exporter, Exporter.Shown shown) {}

    /**
     * The first of a DuckDB script, a PostgreSQL script and a bundle that takes the project. Spark takes none that DuckDB refuses.
     *
     * @param allowed whether a database may be contacted, by its description, since the user has not asked for this target
     */
    public static Offer firstThatWorks(
            Workspace workspace, ProjectDocument document, Predicate<String> allowed, TaskMonitor monitor) {
        return DUCKDB.attempt(() -> DUCKDB.exporter(workspace, document, monitor))
                .or(() -> POSTGRES.attempt(() -> new PostgresExporter(workspace, document, allowed, monitor)))
                .orElseGet(() -> BUNDLE.offer(BUNDLE.exporter(workspace, document, monitor)));
    }

    public Offer offer(Exporter exporter) {
        return new Offer(this, exporter, exporter.show());
    }

    private Optional<Offer> attempt(Supplier<Exporter> exporter) {
        try {
            return Optional.of(offer(exporter.get()));
        } catch (DiagnosticException refused) {
            return Optional.empty();
        }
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
                + switch (this) {
                    case DUCKDB, SPARK -> "Run it in " + document.folder() + ".";
                    case POSTGRES -> "Run it with psql -f.";
                    case BUNDLE -> "Its README says how to run it.";
                };
    }
}
