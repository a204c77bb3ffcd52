package dev.pintail.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.encoding.Encoding;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Walks the records of a JSON file: the objects of an array, or a series of objects, at its top or at a path in it.
 *
 * @param path keys with dots between them; empty for the top
 */
record JsonRecordReader(FileContent content, Encoding encoding, String path) {
    private static final int LONGEST_TEXT = 64 << 20;
    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(LONGEST_TEXT)
                    .build())
            .build();

    interface Receiver {
        /** Reads the object that has just begun, and says whether to go on. */
        boolean read(JsonParser parser) throws IOException;
    }

    /** What a walk has met. */
    static final class Walk {
        int documents;
        int arrays;
        boolean pathFound;
    }

    Walk walk(Receiver receiver) {
        return parse(parser -> {
            Walk walk = new Walk();
            boolean more = true;
            while (more && parser.nextToken() != null) {
                walk.documents++;
                walk.arrays += parser.isExpectedStartArrayToken() ? 1 : 0;
                more = descend(parser, path, walk, receiver);
            }
            return walk;
        });
    }

    private boolean descend(JsonParser parser, String rest, Walk walk, Receiver receiver) throws IOException {
        boolean more = true;
        walk.pathFound |= rest.isEmpty();
        if (parser.isExpectedStartArrayToken()) {
            boolean indexed = rest.matches("\\d+(\\..*)?");
            for (long index = 0; more && parser.nextToken() != JsonToken.END_ARRAY; index++) {
                if (rest.isEmpty()) {
                    more = record(parser, receiver);
                } else if (indexed) {
                    more = member(parser, String.valueOf(index), rest, walk, receiver);
                } else {
                    more = descend(parser, rest, walk, receiver);
                }
            }
        } else if (rest.isEmpty()) {
            more = (parser.hasToken(JsonToken.VALUE_NULL) && !path.isEmpty()) || record(parser, receiver);
        } else if (parser.isExpectedStartObjectToken()) {
            while (more && parser.nextToken() == JsonToken.FIELD_NAME) {
                String key = parser.currentName();
                parser.nextToken();
                more = member(parser, key, rest, walk, receiver);
            }
        }
        return more;
    }

    private boolean member(JsonParser parser, String key, String rest, Walk walk, Receiver receiver)
            throws IOException {
        if (rest.equals(key) || rest.startsWith(key + ".")) {
            return descend(parser, rest.substring(Math.min(rest.length(), key.length() + 1)), walk, receiver);
        }
        parser.skipChildren();
        return true;
    }

    private boolean record(JsonParser parser, Receiver receiver) throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            throw content.failure("has a record that is not an object on line "
                            + parser.currentTokenLocation().getLineNr() + ".")
                    .withHint("Each record must look like {\"column\": value}.")
                    .error();
        }
        return receiver.read(parser);
    }

    /** The paths, through objects only, at which the first document has arrays of objects; the longest array first. */
    List<String> arraysOfObjects() {
        Map<String, Long> found = new LinkedHashMap<>();
        parse(parser -> {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                collect(parser, "", found);
            }
            return found;
        });
        return found.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    private static void collect(JsonParser parser, String prefix, Map<String, Long> found) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = prefix + parser.currentName();
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                collect(parser, key + ".", found);
            } else if (parser.isExpectedStartArrayToken()) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    if (parser.isExpectedStartObjectToken()) {
                        found.merge(key, 1L, Long::sum);
                    }
                    parser.skipChildren();
                }
            }
        }
    }

    /** The object that has just begun, with its numbers as they are written. */
    static String text(JsonParser parser) throws IOException {
        StringWriter text = new StringWriter();
        copy(parser, text);
        return text.toString();
    }

    static void copy(JsonParser parser, Writer text) throws IOException {
        try (JsonGenerator copy = FACTORY.createGenerator(text)) {
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                depth += token.isStructStart() ? 1 : 0;
                depth -= token.isStructEnd() ? 1 : 0;
                if (token.isNumeric()) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.copyCurrentEvent(parser);
                }
            } while (depth > 0 && parser.nextToken() != null);
        }
    }

    interface Work<T> {
        T on(JsonParser parser) throws IOException;
    }

    private <T> T parse(Work<T> work) {
        return parse(FACTORY, work);
    }

    <T> T parse(JsonFactory factory, Work<T> work) {
        try (Reader text = encoding.open(content);
                JsonParser parser = factory.createParser(text)) {
            return work.on(parser);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            int line = at == null ? 0 : at.getLineNr();
            int column = at == null ? 0 : at.getColumnNr();
            throw Wording.brokenJson(
                            Severity.FAILED, Wording.quote(content.shown()), line, column, e.getOriginalMessage())
                    .error();
        } catch (IOException e) {
            throw encoding.unreadable(content, e);
        }
    }
}
