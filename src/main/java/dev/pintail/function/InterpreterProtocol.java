package dev.pintail.function;

import dev.pintail.function.json.JsonValues;
import dev.pintail.function.json.PythonJson;
import dev.pintail.plan.expr.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * What the compiler and the interpreter agree on. A program is JSON. An answer is None, or a tag and then the value:
 * one of {@link JsonValues}' tags and JSON (but text as it is), or one of the tags here.
 */
public final class InterpreterProtocol {
    public static final String DATE = "D";
    public static final String TIMESTAMP = "T";
    /** As a decoding: an exact decimal, from its text. */
    public static final String DECIMAL = "N";
    /** The tag of an exact decimal with no places. Each further place takes the next letter. */
    public static final char FIRST_DECIMAL = 'a';
    /** Within a test: CPython would have refused a None. */
    public static final String REFUSED = "R";
    /** The row fails, for the reason that follows. */
    public static final String ERROR = "E";
    /** The run stops, for the reason that follows. */
    public static final String STOP = "M";
    /** A value that SQL cannot go on with as Python would, such as a tuple or a match. */
    public static final String OPAQUE = "X";

    /** The members of a program that name its lookups' handles and its geo database. */
    public static final String LOOKUPS = "lookups";

    public static final String GEO_DATABASE = "geoDatabase";
    /** Starts the program that calls a function of nexla_fn with no interpreter. Its answer is a space and JSON. */
    public static final String NEXLA_PROGRAM = "{\"nexla\":";

    public enum Wanted {
        TRUTH,
        /** The value exactly, or {@link #OPAQUE}. */
        OPERAND,
        /** The value as nearly as a column can hold it. */
        COLUMN
    }

    private InterpreterProtocol() {}

    /** What a program must do besides. */
    public enum Mode {
        /** Number literals are exact decimals. */
        EXACT,
        /** It answers {@link #REFUSED} where the rule for None has been applied. */
        IN_TEST
    }

    /** @param arguments each name, with its {@link #decoding} */
    public static String program(
            String source,
            Map<String, String> arguments,
            Wanted wanted,
            Set<Mode> modes,
            Map<String, String> parameters,
            Map<String, Object> environment) {
        Map<String, Object> program = new LinkedHashMap<>();
        program.put("source", source);
        program.put("arguments", arguments);
        program.put("wanted", wanted.name());
        program.put("modes", modes.stream().map(Mode::name).sorted().toList());
        program.put("parameters", source.contains("${") ? parameters : Map.of());
        program.putAll(environment);
        return PythonJson.of(program);
    }

    public static String nexlaProgram(Map<String, Object> environment) {
        Map<String, Object> program = new LinkedHashMap<>(Map.of("nexla", true));
        program.putAll(environment);
        return PythonJson.of(program);
    }

    /** How to restore a value of the type from JSON: "" for as it is. */
    public static String decoding(Type type) {
        return switch (type.kind()) {
            case DATE -> DATE;
            case TIMESTAMP -> TIMESTAMP;
            case LIST -> decoding(type.item());
            default -> "";
        };
    }

    /** Python that stops the run, for the reason in a variable. */
    public static String stopping(String variable) {
        return "_stop(" + variable + ")";
    }
}
