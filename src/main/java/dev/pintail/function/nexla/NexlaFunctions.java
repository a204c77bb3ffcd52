package dev.pintail.function.nexla;

import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.json.PythonJson;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The list of the functions, and the ones that need no class of their own. */
public final class NexlaFunctions {
    private static final Map<String, String> DIGESTS =
            Map.of("md5", "MD5", "sha1", "SHA-1", "sha256", "SHA-256", "sha-256", "SHA-256");
    private static final int LONGEST_PADDING = 10_000;
    private static final String AGENT =
            "'Mozilla/5.0 (iPhone; CPU iPhone OS 17_1 like Mac OS X) AppleWebKit/605.1.15 Version/17.1 Mobile/15E148 Safari/604.1'";

    private static final List<NexlaFunction> ALL = List.of(
            new NexlaFunction(
                    "stringHash(algorithm, value)",
                    "The md5 or sha256 hash of the value's text, in hex digits.",
                    "'md5', 'a'",
                    "'0cc175b9c0f1b6a831c399e269772661'",
                    NexlaFunctions::hash),
            new NexlaFunction(
                    "integerHash(algorithm, value)",
                    "The same as stringHash.",
                    "'md5', 1",
                    "'c4ca4238a0b923820dcc509a6f75849b'",
                    NexlaFunctions::hash),
            new NexlaFunction(
                    "toMapValue2(lookup, key, column)",
                    "A cell of the lookup's row with that key; None if there is no such row.",
                    "",
                    "",
                    NexlaFunctions::cell),
            new NexlaFunction("getMap(lookup, key)", "That row as a dict, or None.", "", "", NexlaFunctions::row),
            new NexlaFunction(
                    "oneHotEncoding(lookup, value)",
                    "A dict of the lookup's keys: 1 for this value, 0 for the others.",
                    "",
                    "",
                    given -> {
                        Map<String, Integer> flags = new LinkedHashMap<>();
                        Set<String> keys =
                                given.environment().lookup(given.text(0)).keySet();
                        keys.forEach(key -> flags.put(key, key.equals(given.text(1)) ? 1 : 0));
                        return flags;
                    }),
            new NexlaFunction(
                    "epochFromString(time)",
                    "Seconds since 1970. A time without a zone is in UTC.",
                    "'1970-01-02T01:00:00+01:00'",
                    "86400",
                    given -> DateFunctions.read(given.text(0), ZoneOffset.UTC).toEpochSecond()),
            new NexlaFunction(
                    "iso8601FromEpoch(seconds)",
                    "That time as ISO text, in UTC.",
                    "86400",
                    "'1970-01-02T00:00:00Z'",
                    given -> DateFunctions.fromEpoch(
                            NexlaArguments.number(given.values().get(0)))),
            new NexlaFunction(
                    "iso8601FromString(time)",
                    "A date or time in a common spelling as ISO text, in UTC. One that could be day-first or month-first fails.",
                    "'25.02.2026 9:30'",
                    "'2026-02-25T09:30:00Z'",
                    given -> DateFunctions.inZone(DateFunctions.read(given.text(0), ZoneOffset.UTC), ZoneOffset.UTC)),
            new NexlaFunction(
                    "extractDate(pattern, time)",
                    "The time by a Java date pattern, in English. 09/08/2017 is read with the month first.",
                    "'d MMM yyyy', '2026-03-01'",
                    "'1 Mar 2026'",
                    given -> DateFunctions.format(
                            given.text(0), DateFunctions.read(given.text(1), ZoneOffset.UTC, true))),
            new NexlaFunction(
                    "convertTimeZone(from, to, time)",
                    "A time of one zone on the clocks of another, with its offset.",
                    "'UTC', 'Asia/Tokyo', '2026-03-01'",
                    "'2026-03-01T09:00:00+09:00'",
                    given -> DateFunctions.inZone(
                            DateFunctions.read(given.text(2), DateFunctions.zone(given.text(0))),
                            DateFunctions.zone(given.text(1)))),
            new NexlaFunction(
                    "timestampDifference(unit, first, second)",
                    "The whole units between two times: sss (milliseconds), s, m, h, d or w.",
                    "'d', '2026-03-01', '2026-02-01'",
                    "28",
                    DateFunctions::difference),
            new NexlaFunction(
                    "min(list)",
                    "The smallest number.",
                    "[3, 1.5]",
                    "1.5",
                    given -> numbers(given)
                            .min(Comparator.naturalOrder())
                            .map(NexlaFunctions::plain)
                            .orElse(null)),
            new NexlaFunction(
                    "max(list)",
                    "The largest number.",
                    "[3, 1.5]",
                    "3",
                    given -> numbers(given)
                            .max(Comparator.naturalOrder())
                            .map(NexlaFunctions::plain)
                            .orElse(null)),
            new NexlaFunction(
                    "avg(list)",
                    "The mean of the numbers.",
                    "[1, 2]",
                    "1.5",
                    given -> numbers(given)
                            .reduce(BigDecimal::add)
                            .map(sum -> sum.divide(
                                            BigDecimal.valueOf(numbers(given).count()), MathContext.DECIMAL128)
                                    .doubleValue())
                            .orElse(null)),
            new NexlaFunction(
                    "bucket([size], values)",
                    "The lower bound of the bin of a number, or of each in a list. Bins are 10 wide by default.",
                    "5, [11, -1]",
                    "[10, -5]",
                    NexlaFunctions::bucket),
            new NexlaFunction(
                    "join(separator, list)",
                    "The items' texts, with the separator between them.",
                    "'-', ['a', 1]",
                    "'a-1'",
                    given -> given.list(1).stream()
                            .filter(Objects::nonNull)
                            .map(NexlaArguments::textOf)
                            .collect(Collectors.joining(given.text(0)))),
            new NexlaFunction(
                    "toStringWithLeadingZeroes(length, integer)",
                    "The integer, filled with zeros to at least that length.",
                    "4, 42",
                    "'0042'",
                    given -> String.format(
                            Locale.ROOT,
                            "%0" + given.integer(0).max(BigInteger.ONE).min(BigInteger.valueOf(LONGEST_PADDING)) + "d",
                            given.integer(1))),
            new NexlaFunction(
                    "GeoDetection(part, address)",
                    "An IP address's city, continent, country, country_code, dma, latitude, longitude, postal, region, region_code or timezone, from the project's geo_database.",
                    "",
                    "",
                    GeoIpFunctions::detect),
            new NexlaFunction(
                    "UserAgentDetection(part, agent)",
                    "A user agent's browser, browser_version, device_make, device_type or operating_system.",
                    "'device_make', " + AGENT,
                    "'Apple'",
                    UserAgentFunctions::detect),
            new NexlaFunction(
                    "VINDetection(part, vin)",
                    "A vehicle's country, manufacturer or year; None if it is not known.",
                    "'manufacturer', 'WVWZZZ1JZ3W386752'",
                    "'Volkswagen'",
                    VinFunctions::detect),
            new NexlaFunction(
                    "grok(pattern, text)",
                    "A dict of the pattern's named fields; empty if it does not match. Further lines of the pattern define your own, as NAME regex.",
                    "'%{WORD:verb} %{INT:code:int}', 'GET 200'",
                    "{'verb': 'GET', 'code': 200}",
                    PatternFunctions::grok),
            new NexlaFunction(
                    "regexFind(pattern, text)",
                    "All the matches of a Java pattern, which is given in base64.",
                    "'XGQr', 'a1 b22'",
                    "['1', '22']",
                    PatternFunctions::find),
            new NexlaFunction(
                    "regexMatch(pattern, text)",
                    "Whether such a pattern matches the whole text.",
                    "'XGQr', '12a'",
                    "False",
                    PatternFunctions::match),
            new NexlaFunction(
                    "toJsonString(value)",
                    "The value as compact JSON.",
                    "{'a': [1, 'é']}",
                    "'{\"a\":[1,\"é\"]}'",
                    given -> PythonJson.of(given.values().get(0))));

    private NexlaFunctions() {}

    public static List<NexlaFunction> all() {
        return ALL;
    }

    /** The function of that name, if it takes so many arguments. */
    public static NexlaFunction require(String name, int arguments) {
        NexlaFunction function = ALL.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new NexlaArguments.Refusal("nexla_fn has no function " + Wording.quote(name) + ". "
                        + NameSuggestions.hint(
                                name, ALL.stream().map(NexlaFunction::name).toList())));
        if (!function.takes(arguments)) {
            throw new NexlaArguments.Refusal("nexla_fn's " + function.signature() + " cannot take "
                    + Wording.count(arguments, "argument") + ".");
        }
        return function;
    }

    /** None in gives None out. */
    public static @Nullable Object call(String name, List<?> arguments, NexlaArguments.Environment environment) {
        NexlaFunction function = require(name, arguments.size());
        return arguments.stream().anyMatch(Objects::isNull)
                ? null
                : function.body().apply(new NexlaArguments(List.copyOf(arguments), environment));
    }

    private static String hash(NexlaArguments given) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance(given.choice(0, DIGESTS))
                            .digest(given.text(1).getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static @Nullable Object row(NexlaArguments given) {
        String row = given.environment().lookup(given.text(0)).get(given.text(1));
        return row == null ? null : PythonJson.parse(row);
    }

    private static @Nullable Object cell(NexlaArguments given) {
        Object row = row(given);
        if (row instanceof Map<?, ?> cells && !cells.containsKey(given.text(2))) {
            throw new NexlaArguments.Refusal("The lookup " + Wording.quote(given.text(0)) + " has no column "
                    + Wording.quote(given.text(2)) + ".");
        }
        return PythonJson.member(row, given.text(2));
    }

    private static Stream<BigDecimal> numbers(NexlaArguments given) {
        return given.list(0).stream().filter(Objects::nonNull).map(NexlaArguments::number);
    }

    private static Object plain(BigDecimal number) {
        return number.scale() <= 0 ? number.toBigInteger() : (Object) number.doubleValue();
    }

    private static @Nullable Object bucket(NexlaArguments given) {
        BigDecimal size = given.values().size() == 1
                ? BigDecimal.TEN
                : NexlaArguments.number(given.values().get(0));
        if (size.signum() <= 0) {
            throw new NexlaArguments.Refusal("a bucket's size must be above 0");
        }
        Function<@Nullable Object, @Nullable Object> bound = value -> value == null
                ? null
                : plain(NexlaArguments.number(value)
                        .divide(size, 0, RoundingMode.FLOOR)
                        .multiply(size));
        Object values = given.values().get(given.values().size() - 1);
        return values instanceof List<?> items ? items.stream().map(bound).toList() : bound.apply(values);
    }
}
