package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Words;
import dev.pintail.engine.Control;
import dev.pintail.workspace.BundleFolder.Content;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder that runs a project on a server: its own files, the libraries that it needs, and scripts to start it. */
final class Bundle {
    static final Path RUN_SCRIPT = Path.of("run.sh");

    private Bundle() {}

    /** Writes the bundle, and returns warnings. */
    static List<Diagnostic> write(Document document, Path folder, Control control) {
        BundleLayout layout = new BundleLayout(document);
        try {
            BundleFolder target = new BundleFolder(folder);
            Stream.concat(layout.belongings.projects.keySet().stream(), layout.parts().values().stream())
                    .filter(file -> Targets.real(file).startsWith(Targets.real(folder.toAbsolutePath())))
                    .findFirst()
                    .ifPresent(file -> {
                        throw Diagnostic.invalid("The project's own " + Words.quote(file.toString())
                                        + " lies in the bundle's folder.")
                                .withHint("Name another folder.")
                                .error();
                    });
            List<Diagnostic> warnings = new ArrayList<>(layout.belongings.warnings);
            warnings.addAll(target.write(files(document, layout), control));
            return warnings;
        } catch (IOException e) {
            throw failure("written", e);
        }
    }

    /** What the folder would hold, what the server must supply, and run.sh. */
    static String preview(Document document) {
        BundleLayout layout = new BundleLayout(document);
        BundleTexts texts = new BundleTexts(document, layout);
        Map<String, List<String>> lists = new LinkedHashMap<>();
        try {
            lists.put(
                    "The folder will hold",
                    files(document, layout).keySet().stream()
                            .map(name -> name.startsWith("lib") ? libraries(layout) : BundleLayout.slashed(name))
                            .distinct()
                            .toList());
        } catch (IOException e) {
            throw failure("written", e);
        }
        lists.putAll(texts.needs());
        lists.put(
                "Warnings",
                layout.belongings.warnings.stream().map(Diagnostic::line).toList());
        lists.put("run.sh", texts.runScript().lines().toList());
        return lists.entrySet().stream()
                .filter(list -> !list.getValue().isEmpty())
                .map(list -> list.getKey() + ":\n" + BundleTexts.indented(list.getValue()))
                .collect(Collectors.joining("\n"));
    }

    private static String libraries(BundleLayout layout) {
        return layout.belongings.libraries.stream()
                .map(library -> library.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", ", "lib/ (", ")"));
    }

    /** Runs the written bundle on the given input files, with all its outputs going into one folder. */
    static void tryOut(Document document, Path bundle, Collection<Path> inputs, Path outputs, Control control) {
        try {
            BundleTrial.run(document, bundle, inputs, outputs, control);
        } catch (IOException e) {
            throw failure("tried out", e);
        }
    }

    private static Map<Path, Content> files(Document document, BundleLayout layout) throws IOException {
        BundleTexts texts = new BundleTexts(document, layout);
        Map<Path, Content> files = new LinkedHashMap<>();
        layout.projects().forEach((name, text) -> files.put(name, Content.text(text)));
        layout.parts().forEach((name, source) -> files.put(name, Content.copy(source)));
        files.put(RUN_SCRIPT, Content.text(texts.runScript()));
        files.put(Path.of(".dockerignore"), Content.text(BundleTexts.dockerIgnore(files.keySet())));
        files.put(Path.of("Dockerfile"), Content.text(BundleTexts.template("Dockerfile", Map.of())));
        files.put(Path.of("crontab"), Content.text(texts.crontab()));
        files.put(Path.of("README.md"), Content.text(texts.readme(Installation.PLATFORM)));
        new Installation()
                .files(layout.belongings.libraries)
                .forEach((name, content) -> files.put(Path.of("lib", name), content));
        return files;
    }

    private static DiagnosticException failure(String verb, IOException e) {
        String file = e instanceof FileSystemException system ? " (" + system.getFile() + ")" : "";
        return Diagnostic.failed("The bundle cannot be " + verb + ": " + Words.cause(e) + file + ".")
                .error();
    }
}
