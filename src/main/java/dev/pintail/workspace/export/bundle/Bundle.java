package dev.pintail.workspace.export.bundle;

import dev.pintail.connector.Connectors;
import dev.pintail.connector.file.FilePattern;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDependencies.Use;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.export.bundle.BundleFolder.Content;
import dev.pintail.workspace.run.OverwriteGuard;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A folder that runs a project on a server: its own files, the libraries that it needs, and scripts to start it. */
public final class Bundle {
    static final Path RUN_SCRIPT = Path.of("run.sh");

    /**
     * @param withData whether the input files come along
     * @param withPython whether a project that has Python gets the interpreter, and not only the parser
     */
    public record Options(boolean withData, boolean withPython) {}

    private Bundle() {}

    /** Writes the bundle, and returns warnings. */
    public static List<Diagnostic> write(ProjectDocument document, Options options, Path folder, TaskMonitor monitor) {
        BundleLayout layout = new BundleLayout(document, options);
        try {
            BundleFolder target = new BundleFolder(folder);
            List<Path> own = new ArrayList<>(layout.dependencies.projects.keySet());
            own.addAll(layout.parts().values());
            own.addAll(layout.data().values());
            requireCopiesUnread(layout, folder);
            for (Path file : own) {
                if (OverwriteGuard.real(file).startsWith(OverwriteGuard.real(folder.toAbsolutePath()))) {
                    String message =
                            "The project's own " + Wording.quote(file.toString()) + " lies in the bundle's folder.";
                    throw Diagnostic.invalid(message)
                            .withHint("Name another folder.")
                            .error();
                }
            }
            List<Diagnostic> warnings = new ArrayList<>(layout.dependencies.warnings);
            layout.lackingData()
                    .forEach(use -> warnings.add(Diagnostic.warning(
                            "The data at " + Wording.quote(use.stored()) + " is not in the bundle, since "
                                    + (StoredPaths.isAbsolute(use.stored())
                                            ? "its path is absolute."
                                            : "there is no such file."))));
            warnings.addAll(target.write(files(document, layout), monitor));
            return warnings;
        } catch (IOException e) {
            throw failure("written", e);
        }
    }

    /** A pattern that reached into the bundle would from then on give each row twice. */
    private static void requireCopiesUnread(BundleLayout layout, Path folder) {
        for (Use use : layout.withData ? layout.dependencies.inputsToday : Set.<Use>of()) {
            FilePattern.search(Connectors.resolve(use.folder(), use.stored())).ifPresent(search -> {
                Path root = OverwriteGuard.real(search.root());
                for (Path copy : layout.data().keySet()) {
                    Path place = OverwriteGuard.real(folder.toAbsolutePath()).resolve(copy);
                    if (place.startsWith(root)
                            && StoredPaths.text(root.relativize(place)).matches(search.regex())) {
                        throw Diagnostic.invalid("The project's " + Wording.quote(use.stored())
                                        + " would also read the copies of its data in the bundle.")
                                .withHint("Name a folder elsewhere.")
                                .error();
                    }
                }
            });
        }
    }

    /** What the folder would hold, what the server must supply, and run.sh. */
    public static String preview(ProjectDocument document, Options options) {
        BundleLayout layout = new BundleLayout(document, options);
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
                layout.dependencies.warnings.stream().map(Diagnostic::line).toList());
        lists.put("run.sh", texts.runScript().lines().toList());
        return lists.entrySet().stream()
                .filter(list -> !list.getValue().isEmpty())
                .map(list -> list.getKey() + ":\n" + BundleTexts.indented(list.getValue()))
                .collect(Collectors.joining("\n"));
    }

    private static String libraries(BundleLayout layout) {
        return layout.libraries.stream()
                .map(library -> library.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .collect(Collectors.joining(", ", "lib/ (", ")"));
    }

    /** Runs the written bundle on the given input files, with all its outputs going into one folder. */
    public static void tryOut(
            ProjectDocument document,
            Options options,
            Path bundle,
            Collection<Path> inputs,
            Path outputs,
            TaskMonitor monitor) {
        try {
            BundleVerifier.run(new BundleLayout(document, options), bundle, inputs, outputs, monitor);
        } catch (IOException e) {
            throw failure("tried out", e);
        }
    }

    private static Map<Path, Content> files(ProjectDocument document, BundleLayout layout) throws IOException {
        BundleTexts texts = new BundleTexts(document, layout);
        Map<Path, Content> files = new LinkedHashMap<>();
        layout.projects().forEach((name, text) -> files.put(name, Content.text(text)));
        layout.parts().forEach((name, source) -> files.put(name, Content.copy(source)));
        files.put(RUN_SCRIPT, Content.text(texts.runScript()));
        files.put(Path.of(".dockerignore"), Content.text(BundleTexts.dockerIgnore(files.keySet())));
        files.put(Path.of("run.bat"), Content.text(texts.windowsScript()));
        layout.data().forEach((name, source) -> files.putIfAbsent(name, Content.copy(source)));
        files.put(Path.of("Dockerfile"), Content.text(BundleTexts.template("Dockerfile", Map.of())));
        files.put(Path.of("crontab"), Content.text(texts.crontab()));
        files.put(Path.of("README.md"), Content.text(texts.readme(Installation.PLATFORM)));
        new Installation().files(layout.libraries).forEach((name, content) -> files.put(Path.of("lib", name), content));
        return files;
    }

    private static DiagnosticException failure(String verb, IOException e) {
        String file = e instanceof FileSystemException system ? " (" + system.getFile() + ")" : "";
        return Diagnostic.failed("The bundle cannot be " + verb + ": " + Wording.cause(e) + file + ".")
                .error();
    }
}
