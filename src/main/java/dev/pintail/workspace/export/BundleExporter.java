package dev.pintail.workspace.export;

import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.step.io.api.Credentials;
import dev.pintail.workspace.ProjectDependencies;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.edit.OptionValues;
import dev.pintail.workspace.export.bundle.Bundle;
import dev.pintail.workspace.export.bundle.InterpreterNeed;
import dev.pintail.workspace.run.OverwriteGuard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Exports a project as a {@link Bundle}. */
public final class BundleExporter extends Exporter {
    private final Bundle.Options options;
    private final List<Diagnostic> notes = new ArrayList<>();

    BundleExporter(Workspace workspace, ProjectDocument document, TaskMonitor monitor) {
        this(workspace, document, new Bundle.Options(false, false), monitor);
    }

    /** Whatever the options say, Python's interpreter is included if the project may need it. */
    public BundleExporter(Workspace workspace, ProjectDocument document, Bundle.Options wanted, TaskMonitor monitor) {
        super(workspace, document, monitor);
        Optional<String> reason =
                wanted.withPython() ? Optional.empty() : InterpreterNeed.reason(workspace, document, monitor);
        reason.ifPresent(
                text -> notes.add(Diagnostic.note("The bundle includes the Python interpreter, since " + text + ".")));
        this.options = new Bundle.Options(wanted.withData(), wanted.withPython() || reason.isPresent());
    }

    /** Also in a step that is turned off, since the projects are copied whole. */
    private void refuseKeys() {
        for (ProjectDocument each : new ProjectDependencies(document).projects.values()) {
            each.project().steps().stream()
                    .flatMap(step -> OptionValues.unnested(step, any -> true).stream())
                    .filter(step -> step.type().equals("readapi"))
                    .forEach(step -> DiagnosticException.runInStep(
                            step.id(),
                            () -> new Credentials(step.options())
                                    .refuseInExport(each.project().parameters())));
        }
    }

    @Override
    public Shown show() {
        refuseKeys();
        return new Shown(Bundle.preview(document, options), notes);
    }

    @Override
    public List<Diagnostic> write(Path place) {
        refuseKeys();
        return Stream.concat(notes.stream(), Bundle.write(document, options, place, monitor).stream())
                .toList();
    }

    @Override
    ExportVerifier.ExportRun prepareRun(Path folder, Path outputs) {
        return () -> {
            ProjectPlanner run = new ProjectPlanner(document, queries(QueryRunner.Sampling.EXACT));
            write(folder.resolve("bundle"));
            Bundle.tryOut(document, options, folder.resolve("bundle"), inputs(run), outputs, monitor);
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
