package dev.pintail.workspace.export.bundle;

import dev.pintail.connector.file.FilePattern;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Project;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.FileType.Role;
import dev.pintail.workspace.ProjectDependencies;
import dev.pintail.workspace.ProjectDependencies.Part;
import dev.pintail.workspace.ProjectDependencies.Use;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.edit.OptionValues;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where a project's files lie in its bundle: as they lay around each other, so that relative paths hold. */
final class BundleLayout {
    /** For files that an absolute path names, away from the project. */
    private static final String EXTERNAL = "external";

    private static final Set<String> TAKEN = Set.of(
            "lib",
            "run.sh",
            "run.bat",
            "readme.md",
            "dockerfile",
            ".dockerignore",
            "crontab",
            EXTERNAL,
            BundleFolder.LIST);

    final ProjectDependencies dependencies;
    /** The folder that is mirrored. */
    final Path root;
    /** Its place in the bundle. */
    private final Path top;

    final Set<LibraryGroup> libraries;
    final boolean withData;

    /** The input files that come along. */
    private final List<Part> data;

    BundleLayout(ProjectDocument document, Bundle.Options options) {
        this.dependencies = new ProjectDependencies(document);
        this.libraries = options.withPython()
                ? dependencies.libraries
                : LibraryGroup.withoutPythonInterpreter(dependencies.libraries);
        this.withData = options.withData();
        this.data = withData
                ? dependencies.inputsToday.stream()
                        .flatMap(BundleLayout::inputFiles)
                        .toList()
                : List.of();
        Path common = document.folder();
        for (Path project : dependencies.projects.keySet()) {
            common = ancestor(common, project.resolveSibling(""));
        }
        for (Part part :
                Stream.concat(dependencies.parts.stream(), data.stream()).toList()) {
            if (part.use().absoluteStart().isEmpty()) {
                // Through every folder that the path passes, since it may leave one and come back.
                Path passed = part.use().folder();
                for (int i = passed.getNameCount(); i < part.file().getNameCount() - 1; i++) {
                    passed = passed.resolve(part.file().getName(i)).normalize();
                    common = ancestor(common, passed);
                }
            }
        }
        this.root = common;
        boolean clashes = Stream.of(
                        dependencies.projects.keySet().stream().map(Path::toString),
                        Stream.concat(dependencies.parts.stream(), data.stream())
                                .map(part -> part.file().normalize().toString()),
                        Stream.concat(dependencies.inputs.stream(), dependencies.outputs.stream())
                                .map(use -> new File(use.folder().toFile(), use.stored()).getPath()))
                .flatMap(Function.identity())
                .anyMatch(this::startsWithTakenName);
        this.top = Path.of(clashes ? "project" : "");
    }

    /** With the files that describe extracts, and a database's log of recent changes. An absolute path would not find a copy. */
    private static Stream<Part> inputFiles(Use use) {
        if (StoredPaths.isAbsolute(use.stored())) {
            return Stream.empty();
        }
        return use.files().stream()
                .flatMap(file -> Stream.of("", FilePattern.SIDECAR, "-wal", ".wal")
                        .map(ending -> file.withSuffix(ending).path()))
                .filter(Files::isRegularFile)
                .map(file -> new Part(use, file));
    }

    /** The inputs that the bundle's user must still supply, though the data was to come along. */
    List<Use> lackingData() {
        return dependencies.inputsToday.stream()
                .filter(use ->
                        withData && data.stream().noneMatch(part -> part.use().equals(use)))
                .toList();
    }

    /** The input files to copy, by their places. */
    Map<Path, Path> data() {
        Map<Path, Path> sources = new TreeMap<>();
        data.forEach(part -> sources.put(mirrored(part.file()), part.file()));
        return sources;
    }

    private boolean startsWithTakenName(String path) {
        String start = root.toString();
        return path.startsWith(start)
                && TAKEN.contains(path.substring(start.length())
                        .replaceAll("(?s)^(\\.?[/\\\\])+|[/\\\\].*", "")
                        .toLowerCase(Locale.ROOT));
    }

    private static Path ancestor(Path folder, Path other) {
        for (Path above = folder; above != null; above = above.getParent()) {
            if (other.startsWith(above)) {
                return above;
            }
        }
        throw Diagnostic.invalid(Wording.quote(other.toString()) + " is on another drive than the project.")
                .withHint("Move the called project next to this one.")
                .error();
    }

    /** The place that the project's relative paths give a file, which may be outside the bundle. */
    Path mirrored(Path file) {
        return top.resolve(root.relativize(file.normalize())).normalize();
    }

    private Path placeOfAbsolute(String start) {
        Path folder = Path.of(start).normalize();
        return folder.startsWith(root)
                ? mirrored(folder)
                : Path.of(EXTERNAL)
                        .resolve(Objects.requireNonNull(folder.getRoot()).relativize(folder));
    }

    /** The files to copy, by their places. */
    Map<Path, Path> parts() {
        Map<Path, Path> sources = new TreeMap<>();
        for (Part part : dependencies.parts) {
            Path file = part.file().normalize();
            if (Files.isRegularFile(part.file()) && !dependencies.projects.containsKey(file)) {
                sources.put(place(part), part.file());
            }
        }
        return sources;
    }

    private Path place(Part part) {
        Path file = part.file().normalize();
        return part.use()
                .absoluteStart()
                .map(start -> placeOfAbsolute(start)
                        .resolve(Path.of(start).normalize().relativize(file))
                        .normalize())
                .orElseGet(() -> mirrored(file));
    }

    /** The texts of the projects by their places, in which no absolute path leads to a part. */
    Map<Path, String> projects() {
        Map<Path, String> texts = new LinkedHashMap<>();
        dependencies.projects.forEach((file, document) -> {
            Project moved = OptionValues.change(
                    document.project(),
                    (type, stored) -> type instanceof FileType path && path.role() == Role.PART
                            ? relative(new Use(document.folder(), stored))
                            : stored);
            texts.put(mirrored(file), document.with(moved).text());
        });
        return texts;
    }

    private String relative(Use use) {
        return use.absoluteStart()
                .map(start -> joined(
                        mirrored(use.folder()).relativize(placeOfAbsolute(start)),
                        use.stored().substring(start.length())))
                .orElse(use.stored());
    }

    /** An input's or output's path, from the bundle's folder. */
    String shown(Use use) {
        return use.absoluteStart().isPresent() ? use.stored() : joined(mirrored(use.folder()), use.stored());
    }

    private static String joined(Path folder, String rest) {
        return folder.toString().isEmpty() ? rest : slashed(folder) + "/" + rest;
    }

    static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }
}
