package dev.pintail.engine;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.InterpreterProtocol;
import dev.pintail.function.json.PythonJson;
import dev.pintail.plan.CodeExecutor;
import dev.pintail.plan.expr.Type;
import dev.pintail.script.RecordCode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Notes the keys and types of all the records that code gives, so that none is dropped or forced into a type. */
final class RecordSchemaCollector {
    private static final int MOST_KEYS = 20_000;

    private final Map<String, Key> keys = new LinkedHashMap<>();
    private long rows;
    private int fewest = 1;
    private int most;
    private boolean anyFailed;

    private static final class Key {
        Type type = Type.NONE;
        long values;
        boolean beyondFloat;
    }

    /** @param lines as {@link RecordCode#answers} gives them */
    void add(String lines) {
        String records =
                lines.indexOf(RecordCode.FAILED) < 0 ? lines : lines.replaceAll(RecordCode.FAILED + "[^\n]*", "");
        anyFailed |= records.length() < lines.length();
        try (JsonParser parser = PythonJson.FACTORY.createParser(records)) {
            for (; parser.nextToken() != null; rows++) {
                int count = 0;
                for (; parser.nextToken() == JsonToken.START_OBJECT; count++) {
                    addRecord(parser);
                }
                fewest = Math.min(fewest, count);
                most = Math.max(most, count);
            }
        } catch (IOException e) {
            throw Diagnostic.failed(
                            "The code has given a record that is nested too deep, or a number that is too long.")
                    .error();
        }
        if (keys.size() > MOST_KEYS) {
            throw Diagnostic.failed(
                            "The code's records have more than " + Wording.number(MOST_KEYS) + " different keys.")
                    .error();
        }
    }

    private void addRecord(JsonParser parser) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            Key key = keys.computeIfAbsent(name, unused -> new Key());
            if (parser.nextToken() != JsonToken.VALUE_NULL) {
                Type type = type(parser, key);
                key.type = key.type.equals(type) ? type : key.type.common(type).orElse(Type.JSON);
                key.values++;
            }
            parser.skipChildren();
        }
    }

    private static Type type(JsonParser parser, Key key) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_STRING -> Type.TEXT;
            case VALUE_TRUE, VALUE_FALSE -> Type.BOOLEAN;
            case VALUE_NUMBER_FLOAT -> Type.FLOAT;
            case VALUE_NUMBER_INT -> {
                boolean wide = parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER;
                key.beyondFloat |= wide
                        || parser.getLongValue() > Type.EXACT_IN_FLOAT
                        || parser.getLongValue() < -Type.EXACT_IN_FLOAT;
                if (!wide) {
                    yield Type.INTEGER;
                }
                int digits = parser.getDecimalValue().precision();
                yield digits <= Type.MOST_DIGITS ? Type.decimal(Type.MOST_DIGITS, 0) : Type.JSON;
            }
            default -> Type.JSON;
        };
    }

    /** @param closing what {@link RecordCode#finish} gave */
    CodeExecutor.Ran ran(String handle, @Nullable Object closing) {
        Map<String, Type> columns = new LinkedHashMap<>();
        keys.forEach((name, key) -> {
            Object times = PythonJson.member(PythonJson.member(closing, "times"), name);
            long dates = PythonJson.member(times, InterpreterProtocol.DATE) instanceof Number n ? n.longValue() : 0;
            long stamps =
                    PythonJson.member(times, InterpreterProtocol.TIMESTAMP) instanceof Number n ? n.longValue() : 0;
            if (key.values > 0 && dates + stamps == key.values) {
                columns.put(name, stamps > 0 ? Type.TIMESTAMP : Type.DATE);
            } else {
                columns.put(name, key.beyondFloat && key.type.equals(Type.FLOAT) ? Type.JSON : key.type);
            }
        });
        List<String> printed = PythonJson.member(closing, "printed") instanceof List<?> lines
                ? lines.stream().map(String::valueOf).toList()
                : List.of();
        return new CodeExecutor.Ran(handle, rows, columns, fewest, most, anyFailed, printed);
    }
}
