package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Span;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.json.PythonJson;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The names in an expression that may be columns without their braces, as in {@code Clicks / Impressions}. */
public final class BareNames {
    private static final String NAME = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+";
    /** A number, or a name that is no attribute, no keyword of a call and no prefix of a string. */
    private static final Pattern TOKEN = Pattern.compile(
            "[0-9][\\w.]*+|\\.\\s*" + NAME + "|[rRbBfFuU]{1,2}(?=['\"])|" + NAME + "(?=\\s*=[^=}])|(" + NAME + ")");

    private static final Pattern BINDING =
            Pattern.compile("\\bfor\\b(.*?)\\bin\\b|\\blambda\\b([^:]*):|(" + NAME + ")\\s*:=");
    private static final Pattern FIELD = Pattern.compile("\\{\\{|\\{((?:[^{}:!]|!=)*+)");
    private static final Pattern F_PREFIX = Pattern.compile("(?i)(?<![\\p{L}\\p{N}_])(?:fr?|rf)$");
    private static final Pattern ROW_LAMBDA = Pattern.compile("[\\s(]*lambda\\s+(" + NAME + ")\\s*:");
    private static final Set<String> KEYWORDS = Set.of(
            "and", "or", "not", "in", "is", "if", "else", "for", "lambda", "None", "True", "False", "await", "async",
            "class", "from", "import", "as", "with", "return", "yield", "global", "pass", "def", "del", "try", "while");

    private BareNames() {}

    /** Whether Python has a function or a module of this name. */
    public static boolean isPythons(String name) {
        return NameResolver.isPythons(name);
    }

    /** By where they start. A name that the expression itself binds anywhere is left out. */
    public static NavigableMap<Integer, String> in(String source, Collection<String> columns) {
        String code = code(source, columns);
        Set<String> bound = BINDING.matcher(code)
                .results()
                .flatMap(binding -> TOKEN.matcher(binding.group()).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
        NavigableMap<Integer, String> names = all(code);
        names.values().removeAll(bound);
        return names;
    }

    /** The same with those that it binds. */
    static NavigableMap<Integer, String> all(String code) {
        NavigableMap<Integer, String> names = new TreeMap<>();
        TOKEN.matcher(code)
                .results()
                .filter(token -> token.group(1) != null && !KEYWORDS.contains(token.group()))
                .forEach(token -> names.put(token.start(), token.group()));
        return names;
    }

    /** The source with spaces for its placeholders and within its strings, but for the fields of f-strings. */
    static String code(String source, Collection<String> columns) {
        Placeholders placeholders = Placeholders.find(source, columns);
        char[] code = placeholders.python().toCharArray();
        placeholders.cells().forEach((at, name) -> Arrays.fill(code, at + 1, at + 1 + name.length(), ' '));
        blankStrings(code, 0, code.length);
        return new String(code);
    }

    private static void blankStrings(char[] code, int from, int to) {
        String text = new String(code, 0, to);
        int at = from;
        while (at < to) {
            int end = at + 1;
            if (code[at] == '\'' || code[at] == '"') {
                end = Placeholders.endOfString(text, at);
                Arrays.fill(code, at + 1, end, ' ');
                boolean formatted = F_PREFIX.matcher(text.substring(Math.max(0, at - 3), at))
                        .find();
                for (Matcher field = FIELD.matcher(text).region(at, end); formatted && field.find(); ) {
                    if (field.group(1) != null) {
                        text.getChars(field.start(1), field.end(1), code, field.start(1));
                        blankStrings(code, field.start(1), field.end(1));
                    }
                }
            }
            at = end;
        }
    }

    /** The source with a column's new name wherever it has the old one: in braces, bare, or as a key of a lambda's row. */
    public static String renamed(String source, String old, String wanted) {
        NavigableMap<Integer, Map.Entry<Integer, String>> changes = new TreeMap<>();
        Placeholders.find(source, List.of(old)).cells().forEach((at, name) -> {
            if (name.equals(old)) {
                changes.put(at + 1, Map.entry(at + 1 + old.length(), wanted));
            }
        });
        boolean staysBare = wanted.matches(NAME) && !KEYWORDS.contains(wanted) && !NameResolver.isPythons(wanted);
        in(source, List.of(old)).forEach((at, name) -> {
            if (name.equals(old) && !NameResolver.isPythons(old)) {
                changes.put(at, Map.entry(at + old.length(), staysBare ? wanted : "{" + wanted + "}"));
            }
        });
        Matcher lambda = ROW_LAMBDA.matcher(source);
        if (lambda.lookingAt()) {
            String quoted = Pattern.quote(old);
            Pattern.compile("\\b" + Pattern.quote(lambda.group(1)) + "(?:(?:\\[|\\.get\\()\\s*('" + quoted + "'|\""
                            + quoted + "\")|(\\." + quoted + ")(?![\\w(]))")
                    .matcher(source)
                    .results()
                    .forEach(key -> {
                        int group = key.group(1) == null ? 2 : 1;
                        String text = PythonJson.of(wanted);
                        changes.put(key.start(group), Map.entry(key.end(group), group == 1 ? text : "[" + text + "]"));
                    });
        }
        StringBuilder changed = new StringBuilder(source);
        changes.descendingMap().forEach((at, change) -> changed.replace(at, change.getKey(), change.getValue()));
        return changed.toString();
    }

    /** The columns that the source names, in braces or bare, in the order in which it does. */
    public static List<String> columns(String source, Collection<String> columns) {
        NavigableMap<Integer, String> names = in(source, columns);
        names.values().removeIf(name -> !columns.contains(name) || NameResolver.isPythons(name));
        names.putAll(Placeholders.find(source, columns).cells());
        return names.values().stream().distinct().toList();
    }

    /** Refuses {@code type == 'x'} beside a column named type: Python would compare its own function, and say False. */
    static void refuseShadowed(String source, Collection<String> columns) {
        String code = code(source, columns);
        in(source, columns).forEach((at, name) -> {
            int end = at + name.length();
            if (columns.contains(name)
                    && NameResolver.isPythons(name)
                    && !code.substring(end).stripLeading().matches("(?s)[(.\\[].*")
                    && !code.substring(0, at).matches("(?s).*(?:\\bkey\\s*=|\\b(?:map|filter)\\s*\\()\\s*")) {
                throw Diagnostic.invalid(Wording.quote(name) + " is Python's own name here, and not the column.")
                        .withHint("Write {" + name + "} for the column.")
                        .at(new Span(source, at, end))
                        .error();
            }
        });
    }
}
