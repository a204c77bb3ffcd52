package dev.pintail.script;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.InterpreterProtocol;
import dev.pintail.function.json.PythonJson;
import dev.pintail.function.nexla.NexlaArguments;
import dev.pintail.function.nexla.NexlaFunctions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a program may ask of Pintail: the functions of {@code nexla_fn}, on the lookups and the file that it names. */
final class HostFunctions implements NexlaArguments.Environment {
    private static final int ANSWERS_KEPT = 50_000;

    private final Function<String, Map<String, String>> tables;
    private final @Nullable Object lookups;
    private final Optional<Path> geoDatabase;
    private final Map<String, String> known = new ConcurrentHashMap<>();

    /** @param tables the rows of a table, by its handle */
    HostFunctions(@Nullable Object program, Function<String, Map<String, String>> tables) {
        this.tables = tables;
        this.lookups = PythonJson.member(program, InterpreterProtocol.LOOKUPS);
        this.geoDatabase = Optional.ofNullable(PythonJson.member(program, InterpreterProtocol.GEO_DATABASE))
                .map(path -> Path.of(path.toString()));
    }

    /**
     * The functions are pure, so each is computed once for each distinct call.
     *
     * @param call a JSON array of the function's name and its arguments
     * @return a space and the value as JSON, or {@link InterpreterProtocol#ERROR} or {@link InterpreterProtocol#STOP} and the reason
     */
    String answer(String call) {
        String answer = known.get(call);
        if (answer == null) {
            answer = computed(call);
            if (known.size() > ANSWERS_KEPT) {
                known.clear();
            }
            known.put(call, answer);
        }
        return answer;
    }

    private String computed(String call) {
        List<?> parts = PythonJson.parse(call) instanceof List<?> given && !given.isEmpty() ? given : List.of("");
        try {
            if (Zones.CALL.equals(parts.get(0))) {
                return " " + PythonJson.of(Zones.at(parts));
            }
            return " "
                    + PythonJson.of(
                            NexlaFunctions.call(String.valueOf(parts.get(0)), parts.subList(1, parts.size()), this));
        } catch (NexlaArguments.Refusal e) {
            return InterpreterProtocol.ERROR + e.getMessage();
        } catch (DiagnosticException e) {
            return InterpreterProtocol.STOP + e.diagnostics().get(0).advice();
        }
    }

    @Override
    public Map<String, String> lookup(String id) {
        Object handle = PythonJson.member(lookups, id);
        if (handle == null) {
            throw Diagnostic.invalid("There is no lookup " + Wording.quote(id) + ".")
                    .withHint("Declare it under the project's 'lookups'.")
                    .error();
        }
        return tables.apply(handle.toString());
    }

    @Override
    public Optional<Path> geoDatabase() {
        return geoDatabase;
    }
}
