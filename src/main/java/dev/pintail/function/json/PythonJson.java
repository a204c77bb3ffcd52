package dev.pintail.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON as code sees it: maps and lists that may be changed, fractions as doubles, and Python's NaN. */
public final class PythonJson {
    public static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** Loaded on first use, since code that compiles to SQL only quotes texts. */
    private static final class Mapper {
        static final ObjectMapper INSTANCE = new ObjectMapper(FACTORY)
                .registerModule(new SimpleModule()
                        .addSerializer(Double.class, new Floats())
                        .addSerializer(Temporal.class, ToStringSerializer.instance));
    }

    private static final class Floats extends JsonSerializer<Double> {
        @Override
        public void serialize(Double number, JsonGenerator out, SerializerProvider unused) throws IOException {
            out.writeNumber(floatText(number));
        }
    }

    private PythonJson() {}

    /** Compact. */
    public static String of(@Nullable Object value) {
        if (value instanceof String text) {
            return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
        }
        try {
            return Mapper.INSTANCE.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** As Python's json spells it. */
    private static String floatText(double number) {
        String shortest = com.fasterxml.jackson.core.io.NumberOutput.toString(number, true);
        if (!shortest.contains("E")) {
            return shortest;
        }
        BigDecimal exact = new BigDecimal(shortest).stripTrailingZeros();
        int exponent = exact.precision() - exact.scale() - 1;
        if (exponent >= -4 && exponent < 16) {
            return exact.setScale(Math.max(1, exact.scale())).toPlainString();
        }
        return exact.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    public static @Nullable Object parse(String json) {
        try (JsonParser parser = FACTORY.createParser(json)) {
            Object value = parser.nextToken() == null ? null : Mapper.INSTANCE.readValue(parser, Object.class);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "More text follows the closing bracket");
            }
            return value;
        } catch (IOException e) {
            JsonLocation at = e instanceof JsonProcessingException broken ? broken.getLocation() : null;
            String complaint =
                    e instanceof JsonProcessingException broken ? broken.getOriginalMessage() : Wording.cause(e);
            int line = at == null ? 0 : at.getLineNr();
            int column = at == null ? 0 : at.getColumnNr();
            throw Wording.brokenJson(Severity.INVALID, "The code", line, column, complaint)
                    .error();
        }
    }

    /** A member of a parsed object; null if it is no object or has none. */
    public static @Nullable Object member(@Nullable Object object, String key) {
        return object instanceof Map<?, ?> map ? map.get(key) : null;
    }
}
