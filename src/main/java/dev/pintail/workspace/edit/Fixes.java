package dev.pintail.workspace.edit;

import dev.pintail.diagnostic.Fix;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.step.option.OptionType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the fixes of diagnostics to a project. */
public final class Fixes {
    private Fixes() {}

    /** @param step the one that the diagnostic is about */
    public static Project apply(Project project, String step, Fix fix) {
        if (fix.value() instanceof Fix.NewExpression change) {
            return project.change(
                    step,
                    old -> OptionValues.change(
                            old,
                            (type, stored) -> type == OptionType.EXPRESSION && stored.equals(change.old())
                                    ? change.wanted()
                                    : stored));
        }
        List<String> keys = fix.setting();
        return keys.isEmpty()
                ? project.change(step, old -> old.withOptions(changed(old.options(), keys, fix)))
                : project.withSetting(
                        keys.get(0), changed(project.settings(), keys, fix).get(keys.get(0)));
    }

    private static Map<String, @Nullable Object> changed(@Nullable Object holder, List<String> keys, Fix fix) {
        Map<String, @Nullable Object> members = Json.members(holder);
        if (!keys.isEmpty()) {
            return Json.with(
                    members, keys.get(0), changed(members.get(keys.get(0)), keys.subList(1, keys.size()), fix));
        }
        for (Map.Entry<String, @Nullable Object> change : fix.changes().entrySet()) {
            members = Json.with(members, change.getKey(), merged(members.get(change.getKey()), change.getValue()));
        }
        return members;
    }

    /** A map or a list adds to the stored one, which another fix of the same run may have changed meanwhile. A null member is removed. */
    private static @Nullable Object merged(@Nullable Object stored, @Nullable Object value) {
        if (value instanceof Map) {
            Map<String, @Nullable Object> members = Json.members(stored);
            Json.members(value).forEach((key, member) -> members.compute(key, (unused, old) -> member));
            return Collections.unmodifiableMap(members);
        }
        return value instanceof List
                ? Stream.concat(Json.items(stored).stream(), Json.items(value).stream())
                        .distinct()
                        .toList()
                : value;
    }
}
