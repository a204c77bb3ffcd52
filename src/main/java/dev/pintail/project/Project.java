package dev.pintail.project;

import dev.pintail.diagnostic.Wording;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A whole project. Every edit gives a new one.
 *
 * @param settings the file's top-level keys other than its format, steps and layout
 */
public record Project(List<Step> steps, Map<String, @Nullable Object> settings, Map<String, Position> layout) {
    public static final Project EMPTY = new Project(List.of(), Map.of(), Map.of());
    public static final String PARAMETERS = "parameters";

    public Project {
        steps = List.copyOf(steps);
        settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
        layout = Map.copyOf(layout);
    }

    public Optional<Step> step(String id) {
        return steps.stream().filter(step -> step.id().equals(id)).findFirst();
    }

    public List<String> ids() {
        return steps.stream().map(Step::id).toList();
    }

    public Map<String, @Nullable Object> parameters() {
        return Json.members(settings.get(PARAMETERS));
    }

    /** The port that {@code id} or {@code id.port} names. An id may itself hold dots. */
    public Optional<Port> port(String reference) {
        for (int end = reference.length(); end > 0; end = reference.lastIndexOf('.', end - 1)) {
            String id = reference.substring(0, end);
            if (step(id).isPresent()) {
                return Optional.of(new Port(id, reference.substring(Math.min(end + 1, reference.length()))));
            }
        }
        return Optional.empty();
    }

    /** An id that no step has, as close to the wanted one as may be. */
    public String freeId(String wanted) {
        return Wording.unused(wanted, Set.copyOf(ids())::contains);
    }

    /** Whether the two compute the same: they differ at most in where their steps lie. */
    public boolean computesSameAs(Project other) {
        return steps.equals(other.steps) && settings.equals(other.settings);
    }

    public Project withSteps(List<Step> changed) {
        return new Project(changed, settings, layout);
    }

    public Project withSetting(String key, @Nullable Object value) {
        return new Project(steps, Json.with(settings, key, value), layout);
    }

    public Project add(Step step) {
        return withSteps(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    public Project change(String id, UnaryOperator<Step> edit) {
        return withSteps(steps.stream()
                .map(step -> step.id().equals(id) ? edit.apply(step) : step)
                .toList());
    }

    public Project remove(String id) {
        return withSteps(steps.stream().filter(step -> !step.id().equals(id)).toList());
    }

    public Project place(Map<String, Position> positions) {
        Map<String, Position> changed = new HashMap<>(layout);
        changed.putAll(positions);
        return new Project(steps, settings, changed);
    }
}
