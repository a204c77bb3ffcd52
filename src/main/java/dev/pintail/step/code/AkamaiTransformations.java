package dev.pintail.step.code;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code reader.add_transformation(column, function)} lines in code that comes from Akamai's data loader.
 *
 * @param code the source without those lines; the others keep their numbers
 * @param functions by their columns
 */
record AkamaiTransformations(UserCode code, Map<String, String> functions) {
    private static final Pattern CALL = Pattern.compile(
            "\\s*\\w+\\.add_transformation\\(\\s*(['\"])(?<column>[^'\"\\\\]*)\\1\\s*,\\s*(?:transformations\\.)?(?<function>.+?),?\\s*\\)\\s*(?:#[^'\"]*)?");

    /** What the loader's script needs, and this step provides. */
    private static final Pattern SETUP = Pattern.compile(
            "from transformations import [\\w*, ]+|import transformations|\\s*reader\\s*=\\s*\\w*Reader\\(.*\\)\\s*");

    /** Comments and short strings are matched too, since triple quotes within them start nothing. */
    private static final Pattern LONG_STRING =
            Pattern.compile("(?s)((\"{3}|'{3}).*?\\2)|#[^\\n]*|\"[^\"\\n]*\"|'[^'\\n]*'");

    static AkamaiTransformations in(UserCode code) {
        List<String> lines = withoutLongStrings(code.source()).lines().toList();
        List<String> kept = new ArrayList<>(code.source().lines().toList());
        List<String> definitions = new ArrayList<>();
        Map<String, String> functions = new LinkedHashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            Matcher call = CALL.matcher(line);
            if (call.matches()
                    && !enclosing(lines, i).matches("\\s*(?:if(?! __name__)|elif|else|for|while|except)\\b.*")) {
                String function = call.group("function");
                if (!function.matches("\\w+")) {
                    definitions.add("_transformation_" + i + " = " + function);
                    function = "_transformation_" + i;
                }
                // As in the loader, a column's last function counts.
                functions.put(call.group("column"), function);
            } else if (line.matches("[^#]*\\.add_transformation\\(.*")) {
                throw unreadable(code, i + 1);
            } else if (!SETUP.matcher(line).matches()) {
                continue;
            }
            String above = i == 0 ? "" : lines.get(i - 1).stripTrailing();
            boolean opensBlock = above.endsWith(":") && indent(line) > indent(above);
            kept.set(i, opensBlock ? line.substring(0, indent(line)) + "pass" : "");
        }
        kept.addAll(definitions);
        return new AkamaiTransformations(
                new UserCode(code.name(), String.join("\n", kept) + "\n", code.option()), functions);
    }

    /** People turn lines off by putting triple quotes around them. */
    private static String withoutLongStrings(String source) {
        return LONG_STRING
                .matcher(source)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null ? found.group() : found.group().replaceAll("[^\\r\\n]", " ")));
    }

    /** The line that opens the block in which this one stands; empty at the top level. */
    private static String enclosing(List<String> lines, int index) {
        for (int i = index - 1; i >= 0; i--) {
            if (!lines.get(i).isBlank() && indent(lines.get(i)) < indent(lines.get(index))) {
                return lines.get(i);
            }
        }
        return "";
    }

    private static int indent(String line) {
        return line.length() - line.stripLeading().length();
    }

    private static DiagnosticException unreadable(UserCode code, int line) {
        return Diagnostic.invalid(
                        "The add_transformation on line " + line + " of " + code.name() + " cannot be followed.")
                .withHint(
                        "Write it on one line, outside any loop or condition, as reader.add_transformation('birthday', transform_date).")
                .inOption(code.option())
                .error();
    }
}
