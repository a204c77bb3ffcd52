package dev.pintail.function.nexla;

import dev.pintail.diagnostic.Resources;
import dev.pintail.function.json.PythonJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import ua_parser.Parser;
import ua_parser.UserAgent;

/** What a user agent says, by the rules of the ua-parser project. They are loaded at the first call. */
final class UserAgentFunctions {
    private static final Parser PARSER = new Parser();
    private static final List<Brand> BRANDS = brands();
    private static final Pattern TABLET = Pattern.compile("iPad|Tablet|Kindle|Silk/|Android(?!.*Mobile)");
    private static final Pattern MOBILE =
            Pattern.compile("Mobi|iPhone|iPod|Android|Windows Phone|BlackBerry|Opera Mini");
    private static final Pattern TELEVISION = Pattern.compile("(?i)smart-?tv|hbbtv|appletv|roku|crkey|\\bAFT[A-Z]");
    private static final Pattern DESKTOP = Pattern.compile("Windows NT|Macintosh|X11|CrOS");

    private static final Map<String, Function<String, String>> PARTS = Map.of(
            "browser", agent -> PARSER.parseUserAgent(agent).family,
            "browser_version", UserAgentFunctions::version,
            "device_make", UserAgentFunctions::make,
            "device_type", UserAgentFunctions::type,
            "operating_system", agent -> PARSER.parseOS(agent).family);

    private record Brand(Pattern pattern, String replacement) {}

    private UserAgentFunctions() {}

    static @Nullable String detect(NexlaArguments given) {
        String found = given.choice(0, PARTS).apply(given.text(1));
        return found.isEmpty() || found.equals("Other") || found.startsWith("Generic") ? null : found;
    }

    private static String version(String agent) {
        UserAgent browser = PARSER.parseUserAgent(agent);
        return Stream.of(browser.major, browser.minor, browser.patch)
                .takeWhile(part -> part != null && !part.isEmpty())
                .collect(Collectors.joining("."));
    }

    private static String make(String agent) {
        for (Brand brand : BRANDS) {
            Matcher found = brand.pattern.matcher(agent);
            if (found.find()) {
                return Pattern.compile("\\$(\\d)")
                        .matcher(brand.replacement)
                        .replaceAll(group -> Matcher.quoteReplacement(
                                Objects.requireNonNullElse(found.group(Integer.parseInt(group.group(1))), "")))
                        .strip();
            }
        }
        return "";
    }

    private static String type(String agent) {
        if (PARSER.parseDevice(agent).family.equals("Spider")) {
            return "Bot";
        } else if (TELEVISION.matcher(agent).find()) {
            return "TV";
        } else if (TABLET.matcher(agent).find()) {
            return "Tablet";
        } else if (MOBILE.matcher(agent).find()) {
            return "Mobile";
        }
        return DESKTOP.matcher(agent).find() ? "Desktop" : "";
    }

    /** The library has these rules but offers no brand. */
    private static List<Brand> brands() {
        Object rules = new Yaml(new SafeConstructor(Parser.getDefaultLoaderOptions()))
                .load(Resources.text(Parser.class, "regexes.yaml"));
        List<Brand> brands = new ArrayList<>();
        for (Object rule : (List<?>) Objects.requireNonNull(PythonJson.member(rules, "device_parsers"))) {
            int flags = "i".equals(PythonJson.member(rule, "regex_flag")) ? Pattern.CASE_INSENSITIVE : 0;
            Pattern pattern = Pattern.compile(String.valueOf(PythonJson.member(rule, "regex")), flags);
            brands.add(new Brand(pattern, Objects.toString(PythonJson.member(rule, "brand_replacement"), "")));
        }
        return brands;
    }
}
