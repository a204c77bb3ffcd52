package dev.pintail.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.pintail.format.csv.LineTable;
import dev.pintail.format.json.JsonLayout.Shape;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** Checks lines of JSON records against the keys and shapes that a plan expects, and finds the values of the keys in use. */
public final class JsonLineSplitter implements LineTable.Splitter {
    /** Jackson's own check for repeated keys makes a set for most objects. */
    private static final JsonFactory FACTORY = JsonRecordReader.FACTORY
            .rebuild()
            .disable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .build();

    /** An object with more keys has them looked up in a set. */
    private static final int FEW_KEYS = 24;

    /**
     * @param shapes those that its values may have
     * @param isText whether a cell is the content of a string, and not the value's JSON
     */
    public record Key(String name, Set<Shape> shapes, boolean isText) {}

    private final Key[] keys;
    private final Map<String, Integer> columns = new HashMap<>();

    public JsonLineSplitter(List<Key> keys) {
        this.keys = keys.toArray(Key[]::new);
        keys.forEach(key -> columns.put(key.name, columns.size()));
    }

    @Override
    public void split(byte[] lines, IntPredicate wanted, LineTable.Records records) throws IOException {
        try (JsonParser parser = FACTORY.createParser(lines)) {
            Lines reader = new Lines(parser, lines, wanted, records);
            while (parser.nextToken() != null) {
                reader.record();
            }
        }
    }

    private final class Lines {
        private final JsonParser parser;
        private final byte[] lines;
        private final boolean[] wanted = new boolean[keys.length];
        private final LineTable.Records records;

        /** For each column, the latest record that had it. */
        private final int[] seenIn = new int[keys.length];

        private int record;

        /** The keys so far of the objects that are open within a value. */
        private final List<String> open = new ArrayList<>();

        Lines(JsonParser parser, byte[] lines, IntPredicate isWanted, LineTable.Records records) {
            this.parser = parser;
            this.lines = lines;
            this.records = records;
            for (int column = 0; column < wanted.length; column++) {
                wanted[column] = isWanted.test(column);
            }
        }

        void record() throws IOException {
            expect(parser.isExpectedStartObjectToken());
            record++;
            int column = -1;
            for (String name; (name = parser.nextFieldName()) != null; ) {
                column = column + 1 < keys.length && keys[column + 1].name.equals(name)
                        ? column + 1
                        : columns.getOrDefault(name, -1);
                expect(column >= 0 && seenIn[column] != record);
                seenIn[column] = record;
                if (parser.nextToken() != JsonToken.VALUE_NULL) {
                    expect(keys[column].shapes.contains(JsonLayout.shape(parser)));
                    if (wanted[column]) {
                        take(column);
                    } else {
                        skipValue();
                    }
                }
            }
            records.endRecord();
        }

        private void take(int column) throws IOException {
            int from = (int) parser.currentTokenLocation().getByteOffset();
            JsonToken token = parser.currentToken();
            if (token == JsonToken.VALUE_STRING && keys[column].isText) {
                takeText(column, from + 1);
                return;
            }
            skipValue();
            int to;
            if (token.isStructStart()) {
                to = (int) parser.currentTokenLocation().getByteOffset() + 1;
            } else if (token == JsonToken.VALUE_STRING) {
                parser.finishToken();
                to = (int) parser.currentLocation().getByteOffset();
            } else {
                to = from + parser.getTextLength();
            }
            expectWholePairs(from, to);
            records.set(column, from, to);
        }

        /** Jackson takes half of a surrogate pair, which has no UTF-8. */
        private void expectWholePairs(int from, int to) throws IOException {
            int awaited = -1;
            for (int at = from; at < to; at++) {
                if (lines[at] == '\\' && lines[++at] == 'u') {
                    char unit = (char) HexFormat.fromHexDigits(new String(lines, at + 1, 4, StandardCharsets.US_ASCII));
                    expect(Character.isLowSurrogate(unit) ? awaited == at : awaited < 0);
                    awaited = Character.isHighSurrogate(unit) ? at + "u0000\\".length() : -1;
                }
            }
            expect(awaited < 0);
        }

        private void takeText(int column, int from) throws IOException {
            int end = from;
            while (end < lines.length && lines[end] != '"' && lines[end] != '\\') {
                end++;
            }
            if (end < lines.length && lines[end] == '"') {
                records.set(column, from, end);
                return;
            }
            records.set(column, parser.getText().getBytes(StandardCharsets.UTF_8));
            expectWholePairs(end, (int) parser.currentLocation().getByteOffset());
        }

        private void skipValue() throws IOException {
            if (parser.isExpectedStartArrayToken()) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    skipValue();
                }
            } else if (parser.isExpectedStartObjectToken()) {
                skipObject();
            } else if (parser.isNaN()) {
                // Jackson has more spellings for infinity than DuckDB.
                expect(!parser.getText().startsWith("+"));
            }
        }

        private void skipObject() throws IOException {
            int first = open.size();
            Set<String> many = null;
            for (String name; (name = parser.nextFieldName()) != null; ) {
                for (int i = first; i < open.size(); i++) {
                    expect(!open.get(i).equals(name));
                }
                if (open.size() - first < FEW_KEYS) {
                    open.add(name);
                } else {
                    many = many == null ? new HashSet<>() : many;
                    expect(many.add(name));
                }
                parser.nextToken();
                skipValue();
            }
            while (open.size() > first) {
                open.remove(open.size() - 1);
            }
        }

        private void expect(boolean condition) throws IOException {
            if (!condition) {
                throw new JsonParseException(parser, "unlike the first records");
            }
        }
    }
}
