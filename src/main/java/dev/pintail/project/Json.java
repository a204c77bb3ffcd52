package dev.pintail.project;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * JSON as unmodifiable Java values: {@code Map}, {@code List}, {@code String}, {@code Boolean}, {@code Long},
 * {@code BigDecimal} and null. Objects keep their key order.
 */
public final class Json {
    private static final int LINE_WIDTH = 100;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(200).build())
            .build();

    private Json() {}

    public static @Nullable Object parse(String text) {
        return parse(text.getBytes(StandardCharsets.UTF_8), "The text");
    }

    /** Reads one JSON value; {@code subject} starts the message about a mistake in it. */
    public static @Nullable Object parse(byte[] content, String subject) {
        try (JsonParser parser = FACTORY.createParser(content)) {
            if (parser.nextToken() == null) {
                throw Diagnostic.invalid(subject + " is empty, where JSON was expected.")
                        .error();
            }
            Object value = value(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "More text follows the closing bracket");
            }
            return value;
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw Wording.brokenJson(
                            Severity.INVALID,
                            subject,
                            at == null ? 0 : at.getLineNr(),
                            at == null ? 0 : at.getColumnNr(),
                            e.getOriginalMessage())
                    .error();
        } catch (IOException e) {
            throw Diagnostic.invalid(subject + " cannot be read: " + Wording.cause(e) + ".")
                    .error();
        }
    }

    private static @Nullable Object value(JsonParser parser) throws IOException {
        switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    String key = parser.currentName();
                    parser.nextToken();
                    members.put(key, value(parser));
                }
                return Collections.unmodifiableMap(members);
            }
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(value(parser));
                }
                return Collections.unmodifiableList(items);
            }
            case VALUE_NUMBER_INT -> {
                boolean fits = parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
                return fits ? (Object) parser.getLongValue() : parser.getDecimalValue();
            }
            case VALUE_NUMBER_FLOAT -> {
                return parser.getDecimalValue();
            }
            case VALUE_TRUE, VALUE_FALSE -> {
                return parser.getBooleanValue();
            }
            default -> {
                return parser.getValueAsString();
            }
        }
    }

    /** The members of a JSON object, as a copy that may be changed; none if the value is no object. */
    public static Map<String, @Nullable Object> members(@Nullable Object value) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, member) -> members.put(String.valueOf(key), member));
        }
        return members;
    }

    /** The items of a JSON array, as a copy that may be changed; a lone value counts as one item. */
    public static List<@Nullable Object> items(@Nullable Object value) {
        List<@Nullable Object> items = new ArrayList<>();
        if (value instanceof List<?> list) {
            items.addAll(list);
        } else if (value != null) {
            items.add(value);
        }
        return items;
    }

    /** The object with one member set, or removed if the value is null. */
    public static Map<String, @Nullable Object> with(@Nullable Object object, String key, @Nullable Object value) {
        Map<String, @Nullable Object> members = members(object);
        if (value == null) {
            members.remove(key);
        } else {
            members.put(key, value);
        }
        return Collections.unmodifiableMap(members);
    }

    public static String oneLine(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(member -> oneLine(member.getKey()) + ": " + oneLine(member.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        } else if (value instanceof List<?> list) {
            return list.stream().map(Json::oneLine).collect(Collectors.joining(", ", "[", "]"));
        } else if (value instanceof String text) {
            return '"'
                    + new String(com.fasterxml.jackson.core.io.JsonStringEncoder.getInstance()
                            .quoteAsString(text))
                    + '"';
        }
        return String.valueOf(value);
    }

    /** Writes what fits on a line on one, so that a diff shows a short step, or one option of a long one. */
    public static String pretty(@Nullable Object value) {
        return pretty(value, "") + "\n";
    }

    private static String pretty(@Nullable Object value, String indent) {
        String line = oneLine(value);
        boolean outermost = indent.length() < 4 && line.length() > 2;
        if (!outermost && indent.length() + line.length() <= LINE_WIDTH) {
            return line;
        }
        String inner = indent + "  ";
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(member -> inner + oneLine(member.getKey()) + ": " + pretty(member.getValue(), inner))
                    .collect(Collectors.joining(",\n", "{\n", "\n" + indent + "}"));
        } else if (value instanceof List<?> list) {
            return list.stream()
                    .map(item -> inner + pretty(item, inner))
                    .collect(Collectors.joining(",\n", "[\n", "\n" + indent + "]"));
        }
        return line;
    }
}
