package dev.pintail.workspace.export;

import dev.pintail.connector.file.FilePattern;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.FileFormat;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.workspace.run.OverwriteGuard;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Refuses a script that could mistake one of its files for another, where a run would not. */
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
            } else {
                Stream.concat(others.stream().filter(other -> other.startsWith(path)), foreignFiles(path))
                        .findFirst()
                        .ifPresent(lost -> {
                            throw clash(
                                    output,
                                    lost,
                                    "would be lost, since Spark empties the folder " + Wording.quote(output.shown()));
                        });
            }
        }
    }

    /** What a folder holds that is no earlier output of Spark's. */
    private static Stream<Path> foreignFiles(Path folder) {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .filter(name -> !name.matches("(?s)part-.*|[._].*"))
                .sorted()
                .map(folder::resolve);
    }

    /** A script takes a pattern's later files, so its next run would read this one's output. */
    static void refuseOutputsAmongInputs(Job script) {
        for (Rel.Scan scan : Rels.scans(script.roots())) {
            if (scan.source() instanceof Source.FileSet pattern) {
                script.outputs().stream()
                        .filter(output -> takes(pattern, output))
                        .findFirst()
                        .ifPresent(output -> {
                            throw Diagnostic.invalid(Wording.quote(output.shown()) + " would be read by step "
                                            + Wording.quote(scan.step())
                                            + " in the next run. Write to another folder.")
                                    .inStep(output.step())
                                    .error();
                        });
            }
        }
    }

    private static boolean takes(Source.FileSet pattern, Output output) {
        Path root = pattern.file().path();
        for (String unused :
                pattern.file().shown().substring(pattern.prefix().length()).split("/", -1)) {
            root = root.resolveSibling("");
        }
        FilePattern.Search search = new FilePattern.Search(OverwriteGuard.real(root), pattern.prefix(), pattern.glob());
        Path file = OverwriteGuard.real(output.path());
        String name = String.valueOf(file.getFileName());
        int dot = FileFormat.extensionStart(name);
        if (output.parts().hive()) {
            file = file.resolveSibling("key=0/".repeat(output.parts().keys().size()) + name);
        } else if (!output.parts().keys().isEmpty()) {
            file = file.resolveSibling(name.substring(0, dot) + "-0" + name.substring(dot));
        }
        return file.startsWith(search.root())
                && search.takes().test(StoredPaths.text(search.root().relativize(file)));
    }

    private static DiagnosticException clash(Output output, Path file, String problem) {
        return Diagnostic.invalid(Wording.quote(String.valueOf(file.getFileName())) + " " + problem
                        + ". Give it, or the output, another name.")
                .inStep(output.step())
                .error();
    }
}
