package dev.pintail.workspace.export;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.FileFormat;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rels;
import dev.pintail.workspace.run.OverwriteGuard;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Refuses a script that could overwrite a file under a name other than its outputs' own, where a run would not. */
final class ScriptNameClashes {
    private ScriptNameClashes() {}

    static void refuse(Job job, ScriptEngine engine) {
        List<Path> inputs = Rels.scans(job.roots()).stream()
                .flatMap(scan -> OverwriteGuard.filesOf(scan.source()))
                .map(OverwriteGuard::real)
                .toList();
        for (Output output : job.outputs()) {
            Path path = OverwriteGuard.real(output.path());
            String name = String.valueOf(path.getFileName());
            List<Path> others = Stream.concat(
                            inputs.stream(),
                            job.outputs().stream()
                                    .filter(other -> !other.step().equals(output.step()))
                                    .map(other -> OverwriteGuard.real(other.path())))
                    .toList();
            if (!output.parts().keys().isEmpty()) {
                int dot = FileFormat.extensionStart(name);
                String form = Pattern.quote(name.substring(0, dot)) + "(?s:-.*)?" + Pattern.quote(name.substring(dot));
                for (Path other : others) {
                    if (other.resolveSibling(name).equals(path)
                            && String.valueOf(other.getFileName()).matches(form)) {
                        throw clash(
                                output,
                                other,
                                "is named like one of the parts, and a script could not tell them apart");
                    }
                }
            } else if (engine.equals(ScriptEngine.DUCKDB)) {
                Path staged = path.resolveSibling("tmp_" + name);
                if (others.contains(staged) || staged.toFile().length() > 0) {
                    throw clash(output, staged, "would be lost, since DuckDB first writes the output under that name");
                }
            }
        }
    }

    private static DiagnosticException clash(Output output, Path file, String problem) {
        return Diagnostic.invalid(Wording.quote(String.valueOf(file.getFileName())) + " " + problem
                        + ". Give it, or the output, another name.")
                .inStep(output.step())
                .error();
    }
}
