package dev.pintail.function.nexla;

import dev.pintail.diagnostic.Resources;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a vehicle identification number says (ISO 3779). */
final class VinFunctions {
    private static final Pattern VIN = Pattern.compile("[A-HJ-NPR-Z0-9]{17}");
    private static final String YEARS = "ABCDEFGHJKLMNPRSTVWXY123456789";
    private static final int FIRST_YEAR = 1980;
    /** The order in which a country's range of second characters runs. */
    private static final String SECONDS = "ABCDEFGHJKLMNPRSTUVWXYZ1234567890";

    private static final Map<String, String> MAKERS = prefixes("vin-makers.txt");
    private static final Map<String, String> COUNTRIES = prefixes("vin-countries.txt");
    private static final Map<String, Function<String, @Nullable Object>> PARTS = Map.of(
            "country",
            vin -> longest(COUNTRIES, vin),
            "manufacturer",
            vin -> longest(MAKERS, vin),
            "year",
            VinFunctions::year);

    private VinFunctions() {}

    static @Nullable Object detect(NexlaArguments given) {
        Function<String, @Nullable Object> part = given.choice(0, PARTS);
        String vin = given.text(1).strip().toUpperCase(Locale.ROOT);
        return VIN.matcher(vin).matches() ? part.apply(vin) : null;
    }

    /** The code repeats every 30 years. North America tells the rounds apart; elsewhere the latest that has come is taken. */
    private static @Nullable Integer year(String vin) {
        int place = YEARS.indexOf(vin.charAt(9));
        if (place < 0) {
            return null;
        }
        int later = FIRST_YEAR + place + YEARS.length();
        boolean earlierRound = "12345".indexOf(vin.charAt(0)) >= 0 && Character.isDigit(vin.charAt(6));
        return earlierRound || later > Year.now(ZoneOffset.UTC).getValue() + 1 ? later - YEARS.length() : later;
    }

    private static @Nullable String longest(Map<String, String> table, String vin) {
        return Stream.of(3, 2, 1)
                .map(length -> table.get(vin.substring(0, length)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** From lines of a name, a colon and prefixes, where SA-M stands for SA to SM. */
    private static Map<String, String> prefixes(String file) {
        Map<String, String> table = new HashMap<>();
        String text = Resources.text(VinFunctions.class, file);
        text.lines().filter(line -> !line.startsWith("#")).forEach(line -> {
            String name = line.substring(0, line.indexOf(':'));
            for (String prefix : line.substring(name.length() + 2).split(" ", -1)) {
                if (prefix.contains("-")) {
                    SECONDS.substring(SECONDS.indexOf(prefix.charAt(1)), SECONDS.indexOf(prefix.charAt(3)) + 1)
                            .chars()
                            .forEach(second -> table.put(prefix.substring(0, 1) + (char) second, name));
                } else {
                    table.put(prefix, name);
                }
            }
        });
        return table;
    }
}
