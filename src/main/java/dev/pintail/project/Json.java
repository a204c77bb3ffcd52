package dev.pintail.project;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.deser.BeanDeserializerFactory;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.deser.std.UntypedObjectDeserializer;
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
 * JSON as Java values that nothing may change: {@code Map}, {@code List}, {@code String}, {@code Boolean}, {@code Long},
 * {@code BigDecimal} and null. Objects keep their key order.
 */
public final class Json {
    private static final int LINE_WIDTH = 100;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(200).build())
            .build();

    /** Loaded on first use, since an ObjectMapper adds 0.06 s to the start. Reading needs none. */
    private static final class Writer {
        static final ObjectWriter ONE_LINE = new ObjectMapper().writer(new OneLine());
    }

    /** Gives a whole number as a Long if it fits, and any other as a BigDecimal. */
    private static final class ExactNumbers extends JsonParserDelegate {
        ExactNumbers(JsonParser parser) {
            super(parser);
        }

        @Override
        public Number getNumberValue() throws IOException {
            boolean fits = hasToken(JsonToken.VALUE_NUMBER_INT) && getNumberType() != NumberType.BIG_INTEGER;
            return fits ? (Number) getLongValue() : getDecimalValue();
        }

        @Override
        public NumberTypeFP getNumberTypeFP() {
            return NumberTypeFP.BIG_DECIMAL;
        }
    }

    private static final class OneLine extends MinimalPrettyPrinter {
        @Override
        public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
            out.writeRaw(": ");
        }

        @Override
        public void writeObjectEntrySeparator(JsonGenerator out) throws IOException {
            out.writeRaw(", ");
        }

        @Override
        public void writeArrayValueSeparator(JsonGenerator out) throws IOException {
            out.writeRaw(", ");
        }
    }

    private Json() {}

    public static @Nullable Object parse(String text) {
        return parse(text.getBytes(StandardCharsets.UTF_8), "The text");
    }

    /** Reads one JSON value; {@code subject} starts the message about a mistake in it. */
    public static @Nullable Object parse(byte[] content, String subject) {
        try (JsonParser parser = new ExactNumbers(FACTORY.createParser(content))) {
            if (parser.nextToken() == null) {
                throw Diagnostic.invalid(subject + " is empty, where JSON was expected.")
                        .error();
            }
            Object value = new UntypedObjectDeserializer(null, null)
                    .deserialize(parser, new DefaultDeserializationContext.Impl(BeanDeserializerFactory.instance));
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "More text follows the closing bracket");
            }
            return unmodifiable(value);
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

    private static @Nullable Object unmodifiable(@Nullable Object value) {
        if (value instanceof Map) {
            Map<String, @Nullable Object> members = members(value);
            members.replaceAll((key, member) -> unmodifiable(member));
            return Collections.unmodifiableMap(members);
        }
        return value instanceof List<?> items
                ? items.stream().map(Json::unmodifiable).toList()
                : value;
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

    /** Builds an object from alternating keys and values. */
    public static Map<String, @Nullable Object> object(@Nullable Object... members) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int i = 0; i < members.length; i += 2) {
            object.put(String.valueOf(members[i]), members[i + 1]);
        }
        return object;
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
        if (value instanceof String text) {
            return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
        }
        if (value instanceof List<?> items) {
            return items.stream().map(Json::oneLine).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value == null
                || value instanceof Number
                || value instanceof Boolean
                || Map.of().equals(value)) {
            return String.valueOf(value);
        }
        try {
            return Writer.ONE_LINE.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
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
