package dev.pintail.step.code;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the keys that a transform reads from its record by a constant, in Python or JavaScript. */
final class RecordKeys {
    private static final Pattern PARAMETER =
            Pattern.compile("\\btransform(?:Attribute)?\\s*(?:=\\s*(?:function\\s*)?)?\\(\\s*(\\w+)");

    private static final Pattern COMMENT = Pattern.compile("(?m)^\\s*(?:#|//).*$");

    private RecordKeys() {}

    /** In the order of the code. A key that the code sets before it reads it is none. */
    static List<String> read(String code, boolean javaScript) {
        String source = COMMENT.matcher(code).replaceAll("");
        Pattern access = Pattern.compile("(?<![\\w.])(?:" + String.join("|", records(source)) + ")"
                + "(?:(?:\\[|\\.(?:get|pop)\\()\\s*(['\"])(?<key>[^'\"\\\\\\n]+)\\1\\s*[\\],)]"
                + (javaScript ? "|\\.(?<member>[\\p{L}_$][\\p{L}\\d_$]*+)(?!\\()" : "")
                + ")(?<set>\\s*=(?!=))?");
        Set<String> read = new LinkedHashSet<>();
        Set<String> set = new HashSet<>();
        for (String line : source.lines().toList()) {
            Set<String> setHere = new HashSet<>();
            for (Matcher found = access.matcher(line); found.find(); ) {
                String key = found.group("key") != null ? found.group("key") : found.group("member");
                if (found.group("set") != null) {
                    setHere.add(key);
                } else if (!set.contains(key)) {
                    read.add(key);
                }
            }
            set.addAll(setHere);
        }
        return List.copyOf(read);
    }

    /** The function's first parameter, and the variables that are set to it or to a copy of it. */
    private static List<String> records(String source) {
        List<String> names = new ArrayList<>(PARAMETER
                .matcher(source)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .toList());
        if (names.isEmpty()) {
            names.add("input");
        }
        String record = "(?:" + String.join("|", names) + ")";
        Pattern.compile("(?m)(\\w+)\\s*=\\s*(?:dict\\(" + record + "\\)|" + record
                        + "(?:\\.copy\\(\\))?|\\{\\s*(?:\\*\\*|\\.\\.\\.)" + record + "\\s*})\\s*(?:;|$)")
                .matcher(source)
                .results()
                .forEach(found -> names.add(found.group(1)));
        return names;
    }
}
