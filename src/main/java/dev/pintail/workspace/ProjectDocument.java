package dev.pintail.workspace;

import dev.pintail.connector.Connectors;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.ProjectFile;
import dev.pintail.project.SecretParameter;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.FileType;
import dev.pintail.workspace.edit.OptionValues;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project and the place that its paths are relative to.
 *
 * @param file where it is stored, or would be
 */
public record ProjectDocument(Project project, Path file) {
    private static final ProjectFile FORMAT =
            new ProjectFile(type -> Steps.named(type).map(StepType::source).orElse(false));

    public ProjectDocument {
        file = file.toAbsolutePath().normalize();
    }

    public static ProjectDocument open(Path file) {
        return new ProjectDocument(FORMAT.read(file), file);
    }

    public static ProjectDocument parse(String text, Path file) {
        return new ProjectDocument(FORMAT.parse(text), file);
    }

    public Path folder() {
        return file.resolveSibling("");
    }

    public String name() {
        return String.valueOf(file.getFileName());
    }

    public String text() {
        return FORMAT.text(project.withSteps(project.steps().stream()
                .map(step ->
                        Steps.named(step.type()).map(type -> type.tidy(step)).orElse(step))
                .toList()));
    }

    public void save() {
        AtomicFiles.write(file, text());
    }

    public ProjectDocument with(Project changed) {
        return new ProjectDocument(changed, file);
    }

    /** The same project stored elsewhere, with its paths still leading to the same files. */
    public ProjectDocument movedTo(Path elsewhere) {
        ProjectDocument moved = new ProjectDocument(project, elsewhere);
        if (moved.folder().equals(folder())) {
            return moved;
        }
        return moved.with(OptionValues.change(project, FileType.class::isInstance, path -> {
            boolean fixed = path.startsWith("${") || StoredPaths.isAbsolute(path);
            return fixed
                    ? path
                    : moved.pathTo(Connectors.resolve(folder(), path).path());
        }));
    }

    /** A file's path as this project would store it: relative if the file is nearby. */
    public String pathTo(Path other) {
        Path target = other.toAbsolutePath().normalize();
        Path nearby = folder().getNameCount() > 1 ? folder().resolveSibling("") : folder();
        return StoredPaths.text(target.startsWith(nearby) ? folder().relativize(target) : target);
    }

    /** With parameters set as the command line sets them. A value takes the type of the one that it replaces. */
    public ProjectDocument withParameters(Map<String, String> given) {
        Map<String, @Nullable Object> values = project.parameters();
        String stored = values.keySet().containsAll(given.keySet()) ? "" : text();
        given.forEach((name, text) -> {
            // A misspelt name would otherwise run with the default, and give a wrong result in silence.
            boolean used = Stream.of("${" + name + "}", "'" + name + "'", '"' + name + '"', '"' + name + '\\')
                    .anyMatch(stored::contains);
            if (!values.containsKey(name) && !used) {
                throw Diagnostic.invalid("The project has no parameter " + Wording.quote(name) + ".")
                        .withHint(NameSuggestions.hint(name, values.keySet()))
                        .error();
            }
            Optional<SecretParameter> secret = SecretParameter.of(values.get(name));
            if (secret.isPresent()) {
                throw Diagnostic.invalid("The parameter " + Wording.quote(name)
                                + " is a secret, which --param would show to other programs and put in exports.")
                        .withHint("Set the environment variable " + secret.get().variable() + ".")
                        .error();
            }
            values.put(name, typedLike(values.get(name), name, text));
        });
        return given.isEmpty() ? this : with(project.withSetting(Project.PARAMETERS, values));
    }

    private static @Nullable Object typedLike(@Nullable Object old, String name, String text) {
        if (old == null || old instanceof String) {
            return text;
        }
        String form = old instanceof Boolean ? "true|false" : "(?s)\\s*[\\[{].*";
        if (old instanceof Number) {
            form = "-?(0|[1-9]\\d*)(\\.\\d+)?";
        }
        if (!text.matches(form)) {
            throw Diagnostic.invalid("The parameter " + Wording.quote(name) + " needs a value like " + Json.oneLine(old)
                            + ", not " + Wording.quote(text) + ".")
                    .error();
        }
        return Json.parse(text);
    }
}
