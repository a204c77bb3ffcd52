package dev.pintail.workspace.export;

import dev.pintail.workspace.ProjectDocument;
import java.nio.file.Path;

/** What an export is for. */
public enum ExportTarget {
    DUCKDB("DuckDB script", ".sql"),
    SPARK("Spark script", ".spark.sql"),
    BUNDLE("Bundle", "-bundle");

    private final String title;
    private final String ending;

    ExportTarget(String title, String ending) {
        this.title = title;
        this.ending = ending;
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
                + (this == BUNDLE
                        ? "Put the input files where its README says, and start its run.sh."
                        : "Run it in " + document.folder() + ".");
    }
}
