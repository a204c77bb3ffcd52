package dev.pintail.workspace.assist;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Schema;
import dev.pintail.project.Json;
import dev.pintail.project.Step;
import dev.pintail.workspace.inspect.ColumnProfile;
import dev.pintail.workspace.preview.Preview;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A step that a table's profile suggests.
 *
 * @param reason the evidence, counted over all rows
 */
public record Suggestion(String title, String reason, StepTemplate template) {
    private static final int MOST_PARTS = 8;
    private static final Pattern KEY_NAME =
            Pattern.compile("(?i:(^|[ _.-])(id|key|sku|e-?mail|number|no)$)|[a-z]I[dD]$");

    /** @param conversions from {@link Preview#conversions} */
    public static List<Suggestion> from(List<Step> conversions, List<ColumnProfile> profiles, Schema schema) {
        List<Suggestion> found =
                new ArrayList<>(conversions.stream().map(Suggestion::converting).toList());
        Set<String> converted =
                conversions.stream().flatMap(step -> columns(step).stream()).collect(Collectors.toSet());
        for (ColumnProfile profile : profiles) {
            if (!converted.contains(profile.field().name())) {
                about(profile, schema, found);
            }
        }
        return found;
    }

    private static Suggestion converting(Step step) {
        String kind = step.type().replace("convert", "");
        return new Suggestion(
                "Convert " + Wording.list(columns(step)) + " to " + kind,
                "All values are " + kind + ", stored as text.",
                new StepTemplate(step.type(), step.options()));
    }

    private static List<String> columns(Step conversion) {
        return Json.items(conversion.options().get("fields")).stream()
                .map(String::valueOf)
                .toList();
    }

    private static boolean isKey(ColumnProfile profile) {
        return KEY_NAME.matcher(profile.field().name()).find();
    }

    private static void about(ColumnProfile profile, Schema schema, List<Suggestion> found) {
        ColumnProfile.Patterns habits = profile.patterns();
        String name = profile.field().name();
        String quoted = Wording.quote(name);
        if (habits.objects() > 0 && habits.objects() == profile.valid()) {
            found.add(new Suggestion(
                    "Unpack " + quoted + " into columns",
                    "Its values are JSON objects.",
                    StepTemplate.of("unpackdict", "field", name)));
            return;
        } else if (habits.lists() > 0 && habits.lists() == profile.valid()) {
            found.add(new Suggestion(
                    "Unpack " + quoted + " into rows",
                    "Its values are JSON lists.",
                    StepTemplate.of("unpacklist", "field", name)));
            return;
        }
        if (habits.padded() > 0) {
            found.add(new Suggestion(
                    "Trim the spaces in " + quoted,
                    "There are spaces at the start or end of " + Wording.count(habits.padded(), "cell") + ".",
                    StepTemplate.trimming(List.of(name))));
        }
        if (habits.caseTwins() > 0) {
            found.add(new Suggestion(
                    "Put " + quoted + " in lower case",
                    "Only case tells " + Wording.count(habits.caseTwins(), "spelling") + " from another.",
                    StepTemplate.changingCase(List.of(name), "lower")));
        }
        if (habits.parts() > 1 && habits.parts() <= MOST_PARTS && profile.distinct() > 1) {
            found.add(new Suggestion(
                    "Split " + quoted + " at " + Wording.quote(habits.separator()),
                    "Every value has " + habits.parts() + " parts.",
                    StepTemplate.splitting(name, habits.separator(), habits.parts(), schema)));
        }
        long repeats = profile.valid() - profile.distinct();
        if (isKey(profile) && repeats > 0 && repeats <= profile.distinct() / 2 && profile.valid() == profile.rows()) {
            found.add(new Suggestion(
                    "Keep one row for each " + quoted,
                    "It looks like a key, but repeats in " + Wording.count(repeats, "row") + ".",
                    StepTemplate.of("distinct", "keys", List.of(name))));
        }
    }
}
