package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps a run from destroying what it reads, or one of its own outputs. */
final class Targets {
    private Targets() {}

    private static Map<Path, String> inputs(List<Rel.Scan> scans, Path projectFile) {
        Map<Path, String> taken = new HashMap<>(Map.of(real(projectFile), "is the project itself"));
        for (Rel.Scan scan : scans) {
            scan.source().origin().ifPresent(file -> taken.putIfAbsent(real(file.path()), "is read by step " + Words.quote(scan.step())));
}
return taken;
    }

    static void refuseForScript(List<Rel.Scan> scans, Path projectFile, Path script) {
        String use = inputs(scans, projectFile).get(real(script));
        if (use != null) {
            throw Diagnostic.invalid(Words.quote(script.toString()) + " " + use + ".")
                    .withHint("Export to another file.")
                    .error();
        }
    }

    static void refuseForReport(List<String> used, Path folder, Path report) {
if (used.stream().anyMatch(path -> real(folder.resolve(path)).equals(real(report)))) {
throw Diagnostic.invalid(Words.quote(report.toString()) + " is the project, or one of its files.").withHint("Write the report to another file.").error();
}
}

static List<Diagnostic> conflicts(List<Rel.Scan> scans, List<Output> outputs, Path projectFile) {
        Map<Path, String> taken = inputs(scans, projectFile);
        List<Diagnostic> conflicts = new ArrayList<>();
        for (Output output : outputs) {
            String use =
                    taken.putIfAbsent(real(output.path()), "is also written by step " + Words.quote(output.step()));
            if (use != null) {
                conflicts.add(Diagnostic.invalid(Words.quote(output.shown()) + " " + use + ".")
                        .withHint("Write to another file.")
                        .inOption("path")
                        .inStep(output.step()));
            }
        }
        return conflicts;
    }

    /** The path with links followed, as far as it exists. */
    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            Path parent = path.toAbsolutePath().getParent();
            return parent == null
                    ? path
                    : real(parent).resolve(String.valueOf(path.getFileName())).normalize();
        }
    }
}
