package dev.pintail.workspace;

import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A step that a table's profile speaks for.
 *
 * @param reason the evidence, counted over all rows
 */
public record Suggestion(String title, String reason, Recipe recipe) {
    private static final int MOST_PARTS = 8;
    private static final Pattern KEY_NAME = Pattern.compile("(?i:(^|[ _.-])(id|key|sku|e-?mail|number|no)$)|[a-z]I[dD]$");

    public static List<Suggestion> from(List<Profile> profiles, Schema schema) {
        List<Suggestion> found = new ArrayList<>();
        List<String> numbers = names(
                profiles, profile -> !isKey(profile) && allAre(profile, profile.habits().numbers()));
        if (!numbers.isEmpty()) {
            found.add(new Suggestion(
                    "Convert " + Words.list(numbers) + " to numbers",
                    "Their values are numbers, stored as text.",
                    Recipe.of("convertnumbers", "fields", numbers)));
        }
        List<String> dates = names(profiles, profile -> allAre(profile, profile.habits().dates()));
        if (!dates.isEmpty()) {
            found.add(new Suggestion(
                    "Convert " + Words.list(dates) + " to dates",
                    "Their values are dates, stored as text.",
                    Recipe.of("convertdates", "fields", dates)));
        }
        for (Profile profile : profiles) {
            if (!numbers.contains(profile.field().name()) && !dates.contains(profile.field().name())) {
                about(profile, schema, found);
            }
        }
        return found;
    }

    private static List<String> names(List<Profile> profiles, Predicate<Profile> test) {
        return profiles.stream().filter(test).map(profile -> profile.field().name()).toList();
    }

    private static boolean allAre(Profile profile, long rows) {
        return rows > 0 && rows + profile.habits().placeholders() == profile.valid();
    }

    private static boolean isKey(Profile profile) {
        return KEY_NAME.matcher(profile.field().name()).find();
    }

    private static void about(Profile profile, Schema schema, List<Suggestion> found) {
        Profile.Habits habits = profile.habits();
        String name = profile.field().name();
        String quoted = Words.quote(name);
        if (habits.objects() > 0 && habits.objects() == profile.valid()) {
            found.add(new Suggestion(
                    "Unpack " + quoted + " into columns", "Its values are JSON objects.", Recipe.of("unpackdict", "field", name)));
            return;
        } else if (habits.lists() > 0 && habits.lists() == profile.valid()) {
            found.add(new Suggestion(
                    "Unpack " + quoted + " into rows", "Its values are JSON lists.", Recipe.of("unpacklist", "field", name)));
            return;
        }
        if (habits.padded() > 0) {
            found.add(new Suggestion(
                    "Trim the spaces in " + quoted,
                    "There are spaces at the start or end of " + Words.count(habits.padded(), "cell") + ".",
                    Recipe.calling(name, "strip")));
        }
        if (habits.caseTwins() > 0) {
            found.add(new Suggestion(
                    "Put " + quoted + " in lower case",
                    "Only case tells " + Words.count(habits.caseTwins(), "spelling") + " from another.",
                    Recipe.calling(name, "lower")));
        }
        if (habits.parts() > 1 && habits.parts() <= MOST_PARTS && profile.distinct() > 1) {
            found.add(new Suggestion(
                    "Split " + quoted + " at " + Words.quote(habits.separator()),
                    "Every value has " + habits.parts() + " parts.",
                    Recipe.splitting(name, habits.separator(), habits.parts(), schema)));
        }
        long repeats = profile.valid() - profile.distinct();
        if (isKey(profile) && repeats > 0 && repeats <= profile.distinct() / 2 && profile.valid() == profile.rows()) {
            found.add(new Suggestion(
                    "Keep one row for each " + quoted,
                    "It looks like a key, but repeats in " + Words.count(repeats, "row") + ".",
                    Recipe.of("distinct", "keys", List.of(name))));
        }
    }
}
