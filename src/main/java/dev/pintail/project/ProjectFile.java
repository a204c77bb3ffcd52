package dev.pintail.project;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The {@code .pintail} file. */
public final class ProjectFile {
    public static final String EXTENSION = ".pintail";
    /** The key by which an editor finds a JSON Schema. Pintail only keeps it. */
    public static final String SCHEMA = "$schema";

    public static final long FORMAT = 1;
    private static final long MOST_BYTES = 20L << 20;

    private final Predicate<String> isSource;

    /** @param isSource says of a step type that it takes no input, so that none defaults to the step above */
    public ProjectFile(Predicate<String> isSource) {
        this.isSource = isSource;
    }

    public Project read(Path file) {
        String subject = "The project " + Wording.quote(file.toString());
        try {
            if (Files.size(file) > MOST_BYTES) {
                throw Diagnostic.invalid(subject + " is larger than 20 MB, so it is no project file.")
                        .error();
            }
            return fromJson(Json.parse(Files.readAllBytes(file), subject), subject);
        } catch (IOException e) {
            throw Diagnostic.invalid(subject + " cannot be read: " + Wording.cause(e) + ".")
                    .error();
        }
    }

    public Project parse(String text) {
        return fromJson(Json.parse(text), "The project");
    }

    private Project fromJson(@Nullable Object json, String subject) {
        Map<String, @Nullable Object> settings = Json.members(json);
        Object format = settings.remove("format");
        if (format != null && !String.valueOf(format).matches(FORMAT + "(\\.0+)?")) {
            throw Diagnostic.invalid(subject + " has format " + Json.oneLine(format)
                            + ", and this Pintail reads format " + FORMAT + ".")
                    .withHint("Open it with a later Pintail.")
                    .error();
        }
        if (!(settings.remove("steps") instanceof List<?> steps)) {
            throw Diagnostic.invalid(subject + " has no list of steps.")
                    .withHint("A project looks like {\"format\": 1, \"steps\": [...]}.")
                    .error();
        }
        Map<String, Position> layout = new HashMap<>();
        Json.members(settings.remove("layout")).forEach((id, place) -> {
            if (place instanceof List<?> pair
                    && pair.size() == 2
                    && pair.get(0) instanceof Number x
                    && pair.get(1) instanceof Number y) {
                layout.put(id, new Position(x.intValue(), y.intValue()));
            }
        });
        return new Project(steps(steps, subject), settings, layout);
    }

    private List<Step> steps(List<?> stored, String subject) {
        Set<String> ids = new HashSet<>();
        for (Object json : stored) {
            Object id = Json.members(json).get("id");
            if (id != null && !ids.add(text(id))) {
                throw Diagnostic.invalid(subject + " has two steps with the id " + Wording.quote(text(id)) + ".")
                        .withHint("Give one of them another id.")
                        .error();
            }
        }
        List<Step> steps = new ArrayList<>();
        String above = null;
        for (Object json : stored) {
            if (!(json instanceof Map)) {
                throw Diagnostic.invalid(
                                subject + " has " + Json.oneLine(json) + " as step " + (steps.size() + 1) + ".")
                        .withHint("A step looks like {\"type\": \"read\", \"path\": \"data.csv\"}.")
                        .error();
            }
            Map<String, @Nullable Object> options = Json.members(json);
            String type = text(Objects.requireNonNullElse(options.remove("type"), ""));
            Object storedId = options.remove("id");
            String id =
                    storedId != null ? text(storedId) : Wording.unused(type.isEmpty() ? "step" : type, ids::contains);
            ids.add(id);
            Object input = options.containsKey("input") ? options.remove("input") : defaultInput(type, above);
            steps.add(new Step(id, type, input == null ? null : text(input), options));
            above = id;
        }
        return steps;
    }

    private @Nullable String defaultInput(String type, @Nullable String above) {
        return isSource.test(type) ? null : above;
    }

    private static String text(Object json) {
        return json instanceof String text ? text : Json.oneLine(json);
    }

    public String text(Project project) {
        List<Object> steps = new ArrayList<>();
        Map<String, Object> layout = new LinkedHashMap<>();
        String above = null;
        for (Step step : project.steps()) {
            Map<String, @Nullable Object> json = new LinkedHashMap<>();
            json.put("id", step.id());
            json.put("type", step.type());
            if (!Objects.equals(step.input(), defaultInput(step.type(), above))) {
                json.put("input", step.input());
            }
            json.putAll(step.options());
            steps.add(json);
            Position place = project.layout().get(step.id());
            if (place != null) {
                layout.put(step.id(), List.of(place.x(), place.y()));
            }
            above = step.id();
        }
        Map<String, @Nullable Object> file = new LinkedHashMap<>();
        if (project.settings().containsKey(SCHEMA)) {
            file.put(SCHEMA, project.settings().get(SCHEMA));
        }
        file.put("format", FORMAT);
        file.putAll(new TreeMap<>(project.settings()));
        file.put("steps", steps);
        if (!layout.isEmpty()) {
            file.put("layout", layout);
        }
        return Json.pretty(file);
    }
}
