package dev.pintail.step.convert.date;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The offsets for which abbreviations such as PST and CEST stand, from the JDK's zone data. */
final class ZoneNames {
    /** Each has a second meaning in one or two places, such as Havana for CDT, and means what most zones mean by it. */
    private static final Set<String> CUSTOMARY = Set.of("pst", "cdt", "bst", "eet", "wat");

    /** By name in lower case, the zones that have it at each offset. */
    private static final Map<String, Map<ZoneOffset, Set<String>>> ZONES = load(Locale.US);

    static {
        // German reports have MEZ and MESZ. Other languages mostly keep the English abbreviations.
        load(Locale.GERMAN).forEach(ZONES::putIfAbsent);
    }

    private ZoneNames() {}

    private static Map<String, Map<ZoneOffset, Set<String>>> load(Locale locale) {
        Map<String, Map<ZoneOffset, Set<String>>> zones = new HashMap<>();
        for (String id : ZoneId.getAvailableZoneIds()) {
            TimeZone zone = TimeZone.getTimeZone(id);
            if (!id.contains("/") || id.matches("(SystemV|Etc|Antarctica)/.*")) {
                continue;
            }
            for (boolean summer : zone.useDaylightTime() ? List.of(false, true) : List.of(false)) {
                int millis = zone.getRawOffset() + (summer ? zone.getDSTSavings() : 0);
                String name =
                        zone.getDisplayName(summer, TimeZone.SHORT, locale).toLowerCase(Locale.ROOT);
                zones.computeIfAbsent(name, unused -> new TreeMap<>(Comparator.reverseOrder()))
                        .computeIfAbsent(ZoneOffset.ofTotalSeconds(millis / 1000), unused -> new TreeSet<>())
                        .add(id);
            }
        }
        for (String name : CUSTOMARY) {
            zones.computeIfPresent(
                    name,
                    (unused, offsets) -> Map.ofEntries(Collections.max(
                            offsets.entrySet(),
                            Comparator.comparing(offset -> offset.getValue().size()))));
        }
        zones.keySet().removeIf(name -> !name.matches("[a-z]+"));
        return zones;
    }

    private static Map<ZoneOffset, Set<String>> meanings(String name) {
        return ZONES.getOrDefault(name, Map.of());
    }

    /**
     * The offsets of these names, and of the names that their zones have in the other half of the year.
     *
     * @param given the user's own, which win
     * @param stored the option that gave them
     * @param located quotes the value that has a name, with its place
     */
    static Map<String, ZoneOffset> resolve(
            Set<String> names, Map<String, ZoneOffset> given, @Nullable Object stored, UnaryOperator<String> located) {
        Map<String, ZoneOffset> offsets = new TreeMap<>(given);
        Set<String> certain = names.stream()
                .filter(name -> !given.containsKey(name) && meanings(name).size() == 1)
                .flatMap(name -> meanings(name).values().iterator().next().stream())
                .collect(Collectors.toSet());
        // CST beside CDT is Chicago's, since China has no summer time.
        ZONES.forEach((name, meanings) -> {
            List<ZoneOffset> fitting = meanings.keySet().stream()
                    .filter(offset -> !Collections.disjoint(meanings.get(offset), certain))
                    .toList();
            if (fitting.size() == 1) {
                offsets.putIfAbsent(name, fitting.get(0));
            }
        });
        for (String name : names) {
            if (!offsets.containsKey(name) && meanings(name).size() > 1) {
                throw ask(name, stored, located.apply(name)).error();
            }
        }
        return offsets;
    }

    private static Diagnostic ask(String name, @Nullable Object stored, String finding) {
        String option = ConvertDates.ZONE_NAMES.name();
        String shown = name.toUpperCase(Locale.ROOT);
        List<Fix> answers = meanings(name).entrySet().stream()
                .map(meaning -> new Fix(
                        longName(meaning.getKey(), meaning.getValue()) + " (" + meaning.getKey() + ")",
                        option,
                        Json.with(stored, shown, meaning.getKey().getId())))
                .toList();
        Diagnostic question = Diagnostic.failed(finding + ", and " + shown + " may be "
                        + answers.stream().map(Fix::label).collect(Collectors.joining(" or ")) + ".")
                .withHint("Set " + Wording.quote(option) + " to its offset, as in "
                        + Json.oneLine(answers.get(0).value()) + ".")
                .inOption(option);
        for (Fix answer : answers) {
            question = question.withFix(answer);
        }
        return question;
    }

    private static String longName(ZoneOffset offset, Set<String> zones) {
        TimeZone zone = TimeZone.getTimeZone(zones.iterator().next());
        return zone.getDisplayName(zone.getRawOffset() != offset.getTotalSeconds() * 1000, TimeZone.LONG, Locale.US);
    }
}
