package dev.pintail.workspace.export;

import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.export.bundle.Bundle;
import dev.pintail.workspace.run.OverwriteGuard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Exports a project as a {@link Bundle}. */
final class BundleExporter extends Exporter {
    BundleExporter(Workspace workspace, ProjectDocument document, TaskMonitor monitor) {
        super(workspace, document, monitor);
    }

    @Override
    public Shown show() {
        return new Shown(Bundle.preview(document), List.of());
    }

    @Override
    public List<Diagnostic> write(Path place) {
        return Bundle.write(document, place, monitor);
    }

    @Override
    ExportVerifier.ExportRun prepareRun(Path folder, Path outputs) {
        return () -> {
            ProjectPlanner run = new ProjectPlanner(document, queries(QueryRunner.Sampling.EXACT));
            write(folder.resolve("bundle"));
            Bundle.tryOut(document, folder.resolve("bundle"), inputs(run), outputs, monitor);
            return run;
        };
    }

    /** Every file that the project reads, with the other extracts of its streams and what describes them. */
    private static Set<Path> inputs(ProjectPlanner run) {
        Set<Path> files = new LinkedHashSet<>();
        run.scans().forEach(scan -> OverwriteGuard.filesOf(scan.source()).forEach(files::add));
        for (Path file : List.copyOf(files)) {
            Path sidecar = file.resolveSibling(file.getFileName() + FilePattern.SIDECAR);
            if (Files.exists(sidecar)) {
                files.add(sidecar);
            }
        }
        return files;
    }
}
