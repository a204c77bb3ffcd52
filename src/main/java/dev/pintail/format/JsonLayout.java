package dev.pintail.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;

/**
 * The records of a JSON file: the objects of its one array, or a series of objects.
 *
 * @param keys each key in the order first seen, with the shapes of its values
 */
public record JsonLayout(DataFile file, boolean array, Map<String, Set<Shape>> keys) {
    private static final int MOST_KEYS = 20_000;
    private static final int MOST_DIGITS = 38;
    private static final long EXACT_IN_FLOAT = 1L << 53;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    public enum Shape {
        BOOLEAN,
        /** A float could hold it too. */
        SMALL_INTEGER,
        /** Of 64 bits. */
        INTEGER,
        /** Of 38 digits. */
        LONG_INTEGER,
        FRACTION,
        TEXT,
        OTHER
    }

    private interface RecordReader {
        /** Reads the object that has just begun, and says whether to go on. */
        boolean read(JsonParser parser) throws IOException;
    }

    /** Looks at so many of the first records. */
    public static JsonLayout survey(DataFile file, long records) {
        Map<String, Set<Shape>> keys = new LinkedHashMap<>();
        long[] seen = {0};
        boolean array = read(file, parser -> {
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                Set<Shape> shapes = keys.computeIfAbsent(parser.currentName(), unused -> EnumSet.noneOf(Shape.class));
                if (parser.nextToken() != JsonToken.VALUE_NULL) {
                    shapes.add(shape(parser));
                }
                parser.skipChildren();
            }
            if (keys.size() > MOST_KEYS) {
                throw file.failure("has more than " + Words.number(MOST_KEYS) + " different keys.")
                        .error();
            }
            return ++seen[0] < records;
        });
        return new JsonLayout(file, array, keys);
    }

    private static Shape shape(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_TRUE, VALUE_FALSE -> Shape.BOOLEAN;
            case VALUE_STRING -> Shape.TEXT;
            case VALUE_NUMBER_FLOAT -> Shape.FRACTION;
            case VALUE_NUMBER_INT -> {
                if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
                    yield parser.getDecimalValue().precision() <= MOST_DIGITS ? Shape.LONG_INTEGER : Shape.OTHER;
                }
                long value = parser.getLongValue();
                yield value >= -EXACT_IN_FLOAT && value <= EXACT_IN_FLOAT ? Shape.SMALL_INTEGER : Shape.INTEGER;
            }
            default -> Shape.OTHER;
        };
    }

    /** Reports the line of each record while the receiver answers true, and fails where the JSON is broken. */
    public void lines(LongPredicate receiver) {
        read(file, parser -> {
            long line = parser.currentTokenLocation().getLineNr();
            parser.skipChildren();
            return receiver.test(line);
        });
    }

    /** Returns whether the records are in an array. */
    private static boolean read(DataFile file, RecordReader reader) {
        try (InputStream bytes = Files.newInputStream(file.path());
                JsonParser parser = FACTORY.createParser(bytes)) {
            boolean array = parser.nextToken() == JsonToken.START_ARRAY;
            JsonToken token = array ? parser.nextToken() : parser.currentToken();
            for (; token != null && token != JsonToken.END_ARRAY; token = parser.nextToken()) {
                if (token != JsonToken.START_OBJECT) {
                    throw file.failure("has a record that is not an object on line "
                                    + parser.currentTokenLocation().getLineNr() + ".")
                            .withHint("Each record must look like {\"column\": value}.")
                            .error();
                } else if (!reader.read(parser)) {
                    return array;
                }
            }
            if (array && parser.nextToken() != null) {
                throw new JsonParseException(parser, "More text follows the closing bracket");
            }
            return array;
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw Words.brokenJson(
                            Severity.FAILED,
                            Words.quote(file.shown()),
                            at == null ? 0 : at.getLineNr(),
                            at == null ? 0 : at.getColumnNr(),
                            e.getOriginalMessage())
                    .error();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
