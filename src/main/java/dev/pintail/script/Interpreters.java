package dev.pintail.script;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.function.InterpreterProtocol;
import dev.pintail.function.json.PythonJson;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** The interpreters of one engine. Nothing of them is loaded until one is needed. */
public final class Interpreters implements AutoCloseable {
    private static final String PYTHON_LANGUAGE = "/com/oracle/graal/python/PythonLanguage.class";
    private static final int ANSWERS_KEPT = 200_000;
    private static final int HOSTS_KEPT = 100;
    private static final int LONGEST_KEPT = 400;
    /** Signs that an expression may give another value for the same arguments. */
    private static final Pattern IMPURE = Pattern.compile("now|today|__|\\b(?:eval|exec|globals|getattr|id|hash)\\b");

    private static final Pattern LONG_NUMBER = Pattern.compile("[0-9]{16}");

    private final Function<String, Map<String, String>> tables;
    private final Map<String, Interpreter> byLanguage = new HashMap<>();
    private final Map<String, HostFunctions> hosts = new ConcurrentHashMap<>();
    private final Map<List<String>, Optional<String>> known = new ConcurrentHashMap<>();
    private final AtomicLong runs = new AtomicLong();

    /** @param tables the rows of a lookup, by the handle that a program has for it */
    public Interpreters(Function<String, Map<String, String>> tables) {
        this.tables = tables;
    }

    private synchronized Interpreter interpreter(String language) {
        if (language.equals("python") && Interpreters.class.getResource(PYTHON_LANGUAGE) == null) {
            throw Diagnostic.failed(
                            "This data needs the Python interpreter, which was left out of this bundle. Export the bundle again with --with-python.")
                    .error();
        }
        return byLanguage.computeIfAbsent(
                language,
                unused -> language.equals("python")
                        ? new Interpreter(
                                language, "expressions.py", "mends.py", "strftime.py", "zones.py", "records.py")
                        : new Interpreter("js", "records.js"));
    }

    /** Starts Python in the background, which takes seconds, so that a later call need not wait for that. */
    public void warmUpPython() {
        interpreter("python").warmUp();
    }

    private HostFunctions host(String program) {
        if (hosts.size() > HOSTS_KEPT) {
            hosts.clear();
        }
        return hosts.computeIfAbsent(program, unused -> new HostFunctions(PythonJson.parse(program), tables));
    }

    /** In a class of its own, so that a call which needs no interpreter loads none of its classes. */
    private static final class Callback {
        static Object to(HostFunctions host) {
            return (ProxyExecutable) arguments -> host.answer(arguments[0].asString());
        }
    }

    /**
     * Runs a program of {@link InterpreterProtocol} on rows of arguments, each a JSON array. Analysts' values repeat, so an
     * expression that is pure is asked once for each.
     */
    public List<Optional<String>> evaluate(String program, List<String> rows, Runnable stopIfCancelled) {
        if (program.startsWith(InterpreterProtocol.NEXLA_PROGRAM)) {
            return rows.stream().map(host(program)::answer).map(Optional::of).toList();
        } else if (IMPURE.matcher(program).find()) {
            return ask(program, rows, stopIfCancelled);
        }
        Map<String, Optional<String>> answers = new HashMap<>();
        rows.forEach(row -> answers.computeIfAbsent(row, unused -> known.get(List.of(program, row))));
        List<String> open = rows.stream()
                .filter(row -> !answers.containsKey(row))
                .distinct()
                .toList();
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
        return rows.stream()
                .map(row -> Objects.requireNonNull(answers.get(row)))
                .toList();
    }

    private List<Optional<String>> ask(String program, List<String> rows, Runnable stopIfCancelled) {
        String batch = "[" + String.join(",", rows) + "]";
        String json =
                interpreter("python").call(stopIfCancelled, "evaluate", program, batch, Callback.to(host(program)));
        CharsetEncoder utf8 = StandardCharsets.UTF_8.newEncoder();
        List<?> answers = (List<?>) Objects.requireNonNull(PythonJson.parse(json));
        String broken = InterpreterProtocol.ERROR + "UnicodeEncodeError: the text holds half a surrogate pair";
        return answers.stream()
                .map(answer -> Optional.ofNullable((String) answer).map(text -> utf8.canEncode(text) ? text : broken))
                .toList();
    }

    /** Loads a code step's program, with state of its own. */
    public RecordCode start(String program, Runnable stopIfCancelled) {
        Object parsed = PythonJson.parse(program);
        String language = String.valueOf(PythonJson.member(parsed, "language"));
        if (language.equals("json")) {
            return new Jolt(String.valueOf(PythonJson.member(parsed, "source")), PythonJson.member(parsed, "args"));
        }
        Interpreter interpreter = interpreter(language);
        String run = String.valueOf(runs.incrementAndGet());
        Function<String, String> checked = answer -> {
            if (answer.startsWith(InterpreterProtocol.STOP)) {
                throw Diagnostic.invalid(answer.substring(1)).error();
            }
            return answer;
        };
        String unused =
                checked.apply(interpreter.call(stopIfCancelled, "start", run, program, Callback.to(host(program))));
        return new RecordCode() {
            @Override
            public String answers(List<String> rows) {
                String batch = "[" + String.join(",", rows) + "]";
                return checked.apply(
                        language.equals("python")
                                ? interpreter.call(stopIfCancelled, "answers", run, batch)
                                : interpreter.call(stopIfCancelled, "answers", run, batch, mayHoldSpecial(batch)));
            }

            @Override
            public @Nullable Object finish() {
                return PythonJson.parse(interpreter.call(stopIfCancelled, "finish", run));
            }
        };
    }

    /** Numbers that JavaScript's JSON would round or refuse. Its own search for them takes longer than most code. */
    private static boolean mayHoldSpecial(String json) {
        return json.contains("NaN")
                || json.contains("Infinity")
                || LONG_NUMBER.matcher(json).find();
    }

    @Override
    public synchronized void close() {
        // A method reference would load the interpreter's classes in every run.
        for (Interpreter interpreter : byLanguage.values()) {
            interpreter.close();
        }
    }
}
