package dev.pintail.script;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.function.Answers;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The interpreters of one engine. Nothing of them is loaded until one is needed. */
public final class Interpreters implements AutoCloseable {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int ANSWERS_KEPT = 200_000;
    private static final int LONGEST_KEPT = 400;
    /** Signs that an expression may give another value for the same arguments. */
    private static final Pattern IMPURE = Pattern.compile("now|today|__|\\b(?:eval|exec|globals|getattr|id|hash)\\b");

    private final Map<String, Interpreter> byLanguage = new HashMap<>();
    private final Map<List<String>, Optional<String>> known = new ConcurrentHashMap<>();

    synchronized Interpreter interpreter(String language) {
        return byLanguage.computeIfAbsent(language, unused -> new Interpreter(language, "expressions.py"));
    }

    /**
     * Runs a program of {@link Answers} on rows of arguments, each a JSON array. Analysts' values repeat, so an
     * expression that is pure is asked once for each.
     */
    public List<Optional<String>> evaluate(String program, List<String> rows, Runnable stopIfCancelled) {
        if (IMPURE.matcher(program).find()) {
            return ask(program, rows, stopIfCancelled);
        }
        Map<String, Optional<String>> answers = new HashMap<>();
        rows.forEach(row -> answers.computeIfAbsent(row, unused -> known.get(List.of(program, row))));
        List<String> open = rows.stream().filter(row -> !answers.containsKey(row)).distinct().toList();
        List<Optional<String>> fresh = open.isEmpty() ? List.of() : ask(program, open, stopIfCancelled);
        if (known.size() > ANSWERS_KEPT) {
            known.clear();
        }
        for (int i = 0; i < open.size(); i++) {
            answers.put(open.get(i), fresh.get(i));
            if (open.get(i).length() + fresh.get(i).orElse("").length() <= LONGEST_KEPT) {
                known.put(List.of(program, open.get(i)), fresh.get(i));
            }
        }
        return rows.stream().map(row -> Objects.requireNonNull(answers.get(row))).toList();
    }

    private List<Optional<String>> ask(String program, List<String> rows, Runnable stopIfCancelled) {
        return texts(interpreter("python").call(stopIfCancelled, "evaluate", program, "[" + String.join(",", rows) + "]")).stream()
                .map(answer -> answer.map(text -> StandardCharsets.UTF_8.newEncoder().canEncode(text) ? text : Answers.ERROR + "UnicodeEncodeError: the text holds half a surrogate pair"))
                .toList();
    }

    /** A JSON array of strings and nulls. */
    static List<Optional<String>> texts(String json) {
        List<Optional<String>> texts = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(json)) {
            parser.nextToken();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                texts.add(Optional.ofNullable(parser.getValueAsString()));
            }
        } catch (IOException e) {
            throw Diagnostic.failed("The code has given a value of more than 20 million characters.").error();
        }
        return texts;
    }

    @Override
    public synchronized void close() {
        byLanguage.values().forEach(Interpreter::close);
    }
}
