package dev.pintail.workspace;

import dev.pintail.connector.Connectors;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.connector.remote.RemotePath;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.SecretParameter;
import dev.pintail.project.Step;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.code.UserCode;
import dev.pintail.step.io.DatabaseOptions;
import dev.pintail.step.io.IoOptionTypes;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.FileType.Role;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Parameters;
import dev.pintail.workspace.edit.OptionValues;
import dev.pintail.workspace.export.bundle.LibraryGroup;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a project and those that it calls use, found from their text, so that a branch not taken today counts. */
public final class ProjectDependencies {
    private static final int DEEPEST_CALL = 50;

    /** The project and those that it calls, callers first. */
    public final Map<Path, ProjectDocument> projects = new LinkedHashMap<>();

    public final List<Part> parts = new ArrayList<>();
    public final Set<Use> inputs = new LinkedHashSet<>();
    public final Set<Use> outputs = new LinkedHashSet<>();
    public final Set<String> servers = new LinkedHashSet<>();
    /** The addresses that are read or written, as they are stored. */
    public final Set<String> remoteFiles = new LinkedHashSet<>();

    /** The names of saved connections. */
    public final Set<String> connections = new LinkedHashSet<>();

    /** The inputs with the parameters' values in them. */
    public final Set<Use> inputsToday = new LinkedHashSet<>();

    public final Set<String> secretVariables = new TreeSet<>();
    public final Set<LibraryGroup> libraries = EnumSet.of(LibraryGroup.CORE);

    /** The ids of the outermost project's steps that have Python in them, or in a project that they call. */
    public final Set<String> pythonSteps = new LinkedHashSet<>();

    /** Those of them where a condition or a parameter decides which Python runs. */
    public final Set<String> conditionalPython = new LinkedHashSet<>();

    public final Set<Diagnostic> warnings = new LinkedHashSet<>();

    private final Set<LibraryGroup> storesIfConnected = EnumSet.noneOf(LibraryGroup.class);
    private final Set<ProjectDocument> seen = new HashSet<>();
    private String outermost = "";

    /** A path as a project stores it, and that project's folder. */
    public record Use(Path folder, String stored) {
        public Use {
            stored = StoredPaths.slashed(stored);
        }

        /** The folders that an absolute path starts with, up to its first parameter or wildcard. */
        public Optional<String> absoluteStart() {
            String start = stored.replaceFirst("(?s)(\\$\\{|[*?\\[]).*", "").replaceFirst("[^/]*\\z", "");
            return new File(start).isAbsolute() ? Optional.of(start) : Optional.empty();
        }

        /** The matching files. A wrong path or pattern gives none here, and a run reports it. */
        public List<DataFile> files() {
            try {
                return Connectors.list(Connectors.resolve(folder, stored));
            } catch (DiagnosticException e) {
                return List.of();
            }
        }
    }

    /** @param file one that the use means today; a mapping table may not be there yet */
    public record Part(Use use, Path file) {}

    public ProjectDependencies(ProjectDocument document) {
        add(document, document.project().parameters(), step -> true, 0);
        if (!connections.isEmpty()) {
            libraries.addAll(storesIfConnected);
        }
    }

    private void add(ProjectDocument document, Map<String, @Nullable Object> values, Predicate<Step> runs, int depth) {
        projects.putIfAbsent(document.file(), document);
        Parameters parameters = new Parameters(values).withoutSecrets();
        for (Object value : values.values()) {
            SecretParameter.of(value).ifPresent(secret -> secretVariables.add(secret.variable()));
        }
        for (Step outer : document.project().steps()) {
            OptionValues.unnested(outer, step -> true).forEach(ProjectDependencies::refusePassword);
            outermost = depth == 0 ? outer.id() : outermost;
            List<Step> steps = OptionValues.unnested(outer, runs.and(ProjectDependencies::isOn));
            for (Step step : steps) {
                DiagnosticException.runInStep(
                        step.id(), () -> addStep(document, parameters, step, outer.input() != null, depth));
            }
            if (steps.size() > 1 && pythonSteps.contains(outermost)) {
                conditionalPython.add(outermost);
            }
        }
        OptionValues.change(document.project().withSteps(List.of()), (type, stored) -> {
            addValue(document, parameters, type, stored, false);
            return stored;
        });
    }

    private static boolean isOn(Step step) {
        return !Objects.equals(step.options().get(StepType.DISABLED.name()), true);
    }

    /** Refuses a password even in a step that is turned off, since the project is copied whole. */
    private static void refusePassword(Step step) {
        OptionValues.change(step, (type, stored) -> {
            if (type instanceof FileType) {
                DiagnosticException.runInStep(step.id(), () -> RemotePath.refusePassword(stored));
            }
            if (type == IoOptionTypes.DATABASE_URL && DatabaseOptions.holdsPassword(stored)) {
                throw Diagnostic.invalid("The URL holds a password, which a bundle would carry along.")
                        .withHint("Put it in an environment variable, and set 'password_env' to that variable's name.")
                        .inStep(step.id())
                        .error();
            }
            return stored;
        });
    }

    private void addStep(ProjectDocument document, Parameters parameters, Step step, boolean fed, int depth) {
        int before = parts.size();
        boolean createsTable = "create".equals(step.options().get("missing"));
        OptionValues.change(step, (type, stored) -> {
            if (type == IoOptionTypes.DATABASE_URL) {
                addDatabase(document, parameters, step, stored);
            } else if (type == IoOptionTypes.CONNECTION
                    && Steps.named(step.type()).filter(DatabaseOptions::isIn).isPresent()) {
                // The server's connection of that name may be for any database.
                libraries.addAll(LibraryGroup.forValue(IoOptionTypes.DATABASE_URL, ""));
            }
            addValue(document, parameters, type, stored, createsTable);
            return stored;
        });
        Optional<Path> file = parts.stream()
                .skip(before)
                .map(Part::file)
                .filter(Files::isRegularFile)
                .findFirst();
        need(LibraryGroup.forStep(
                step,
                stored -> file.filter(found -> !hasParameter(stored))
                        .map(found -> UserCode.read(new DataFile(found, stored)).source())));
        if (Steps.has(step, StepTrait.RUNS_CODE)
                && hasParameter(String.valueOf(step.options().get(UserCode.FILE.name())))
                && pythonSteps.contains(outermost)) {
            conditionalPython.add(outermost);
        }
        if (Steps.has(step, StepTrait.CALLS_PROJECT)) {
            // A project that several steps call is looked at only once, so each of them counts.
            pythonSteps.add(outermost);
            if (hasParameter(String.valueOf(step.options().get("path")))) {
                need(EnumSet.complementOf(EnumSet.of(LibraryGroup.NEVER, LibraryGroup.PYTHON_PARSER)));
                conditionalPython.add(outermost);
            }
            file.ifPresent(called -> addCalled(ProjectDocument.open(called), parameters, step, fed, depth));
        }
    }

    private void need(Set<LibraryGroup> groups) {
        libraries.addAll(groups);
        if (groups.contains(LibraryGroup.PYTHON)) {
            pythonSteps.add(outermost);
        }
    }

    private void addCalled(ProjectDocument called, Parameters parameters, Step call, boolean fed, int depth) {
        Map<String, @Nullable Object> values = called.project().parameters();
        Json.members(call.options().get(Project.PARAMETERS))
                .forEach((name, value) -> values.put(name, parameters.value(value)));
        // Its trial source gives way to the caller's rows, and it writes nothing.
        Object named = call.options().get("replace");
        Predicate<Step> replaced = step -> fed
                && (named == null
                        ? step.input() == null && called.project().steps().contains(step)
                        : named.equals(step.id()));
        List<Step> steps = called.project().steps();
        Project runs = called.project()
                .withSteps(steps.stream().filter(replaced.negate()).toList());
        if (depth < DEEPEST_CALL && seen.add(called.with(runs.withSetting(Project.PARAMETERS, values)))) {
            Set<Use> written = new LinkedHashSet<>(outputs);
            add(called, values, replaced.negate(), depth + 1);
            outputs.retainAll(written);
        }
    }

    private void addDatabase(ProjectDocument document, Parameters parameters, Step step, String stored) {
        DatabaseLink link = DatabaseOptions.link(step.options(), parameters, document.folder());
        link.passwordVariable().ifPresent(secretVariables::add);
        if (link.file().isEmpty()) {
            servers.add(link.url());
            return;
        }
        boolean reads = Steps.require(step.type()).source();
        String path = parameters.expand(stored).strip().replaceAll("(?s)^jdbc:\\w+:(file:)?|[?;].*", "");
        (reads ? inputs : outputs).add(new Use(document.folder(), path));
        if (reads) {
            inputsToday.add(new Use(document.folder(), path));
        }
    }

    private void addValue(
            ProjectDocument document, Parameters parameters, OptionType<?> type, String stored, boolean mayLack) {
        need(LibraryGroup.forValue(type, stored));
        if (type == IoOptionTypes.CONNECTION) {
            connections.add(parameters.expandKnown(stored));
        }
        if (!(type instanceof FileType path)) {
            return;
        }
        Use use = new Use(document.folder(), stored);
        String today = parameters.expandKnown(stored);
        if (path.mayBeRemote()) {
            libraries.addAll(LibraryGroup.forAddress(today));
            if (stored.startsWith("${")) {
                storesIfConnected.addAll(List.of(LibraryGroup.S3, LibraryGroup.SFTP));
            }
        }
        if (StoredPaths.isRemote(today)) {
            RemotePath.refusePassword(today);
            remoteFiles.add(stored);
            return;
        }
        if (path.role() == Role.INPUT) {
            inputsToday.add(new Use(document.folder(), today));
        }
        if (path.role() != Role.PART) {
            (path.role() == Role.INPUT ? inputs : outputs).add(use);
            if (new File(today).isAbsolute()) {
                warn(today, "is an absolute path, which the server must have too.", null);
            }
        } else if (new File(today).isAbsolute() && use.absoluteStart().isEmpty()) {
            String reason = "is left out, since a parameter makes it the absolute path " + Wording.quote(today) + ".";
            warn(stored, reason, "Give that parameter a relative path, or put the file on the server.");
        } else {
            addPart(use, today, mayLack);
        }
    }

    private void addPart(Use use, String today, boolean mayLack) {
        List<DataFile> files = new Use(use.folder(), today).files();
        if (files.isEmpty()) {
            warn(today, "is not in the bundle, since it names no file.", null);
        }
        for (DataFile file : files) {
            parts.add(new Part(use, file.path()));
            if (!Files.isRegularFile(file.path()) && !mayLack) {
                warn(file.shown(), "is not in the bundle, since there is no such file.", null);
            } else if (hasParameter(use.stored())) {
                String hint = "Add the files that other values of the parameters need.";
                warn(use.stored(), "is in the bundle only as " + Wording.quote(today) + ".", hint);
            }
        }
    }

    private void warn(String path, String predicate, @Nullable String hint) {
        warnings.add(Diagnostic.warning(Wording.quote(path) + " " + predicate).withHint(hint));
    }

    private static boolean hasParameter(String stored) {
        return stored.contains("${");
    }
}
