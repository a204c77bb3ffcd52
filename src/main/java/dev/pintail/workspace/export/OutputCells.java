package dev.pintail.workspace.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Type;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The cells of a written file, one after another, as they are spelt there and with the types of their columns. */
interface OutputCells {
    /** @param column "" for a header, and for what stands between the values */
    record Cell(long row, String column, Type type, String text) {}

    /** Null after the last. */
    @Nullable
    Cell next() throws IOException;

    /** Quotes stay, since they tell an empty text from None. */
    final class Delimited implements OutputCells {
        private final Reader text;
        private final char delimiter;
        private final List<Field> fields;
        private long row;
        private int column;

        Delimited(Reader text, char delimiter, Schema schema) {
            this.text = text;
            this.delimiter = delimiter;
            this.fields = schema.fields();
        }

        @Override
        public @Nullable Cell next() throws IOException {
            StringBuilder value = new StringBuilder();
            boolean quoted = false;
            int c = text.read();
            if (c < 0) {
                return null;
            }
            while (c >= 0 && (quoted || (c != delimiter && c != '\n'))) {
                quoted ^= c == '"';
                if (quoted || c != '\r') {
                    value.append((char) c);
                }
                c = text.read();
            }
            Cell cell = row > 0 && column < fields.size()
                    ? new Cell(
                            row, fields.get(column).name(), fields.get(column).type(), value.toString())
                    : new Cell(row, "", Type.TEXT, value.toString());
            column = c == delimiter ? column + 1 : 0;
            row += c == delimiter ? 0 : 1;
            return cell;
        }
    }

    /** Each token is a cell, so spacing does not count. */
    final class JsonTokens implements OutputCells {
        private static final JsonFactory FACTORY = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();

        private final JsonParser parser;
        private final Map<String, Type> types = new HashMap<>();
        private @Nullable JsonStreamContext record;
        private long row;

        JsonTokens(Reader text, Schema schema) throws IOException {
            this.parser = FACTORY.createParser(text);
            schema.fields().forEach(field -> types.put(field.name(), field.type()));
        }

        @Override
        public @Nullable Cell next() throws IOException {
            JsonToken token = parser.nextToken();
            if (token == null) {
                return null;
            } else if (token == JsonToken.START_OBJECT && record == null) {
                record = parser.getParsingContext();
                row++;
            } else if (token == JsonToken.END_OBJECT
                    && record != null
                    && parser.getParsingContext().getNestingDepth() < record.getNestingDepth()) {
                record = null;
            }
            String column = record == null || !record.hasCurrentName() ? "" : record.getCurrentName();
            return new Cell(
                    row,
                    column,
                    token.isNumeric() ? types.getOrDefault(column, Type.TEXT) : Type.TEXT,
                    token == JsonToken.VALUE_STRING ? '"' + parser.getText() + '"' : parser.getText());
        }
    }

    /**
     * A new workbook's XML, cut at its tags.
     *
     * @param sheets in the order in which they were written
     */
    static OutputCells ofWorkbook(Path file, List<Schema> sheets) throws IOException {
        Pattern piece = Pattern.compile("<c r=\"([A-Z]+)(\\d+)\"[^>]*>|<[^>]*>|[^<]+");
        List<Map.Entry<String, String>> parts = new ArrayList<>();
        try (ZipFile workbook = new ZipFile(file.toFile())) {
            // Its other parts hold the time at which it was written.
            for (ZipEntry part : workbook.stream()
                    .filter(entry -> entry.getName().startsWith("xl/"))
                    .toList()) {
                String xml = new String(workbook.getInputStream(part).readAllBytes(), StandardCharsets.UTF_8);
                // The columns' widths follow the length of a float.
                parts.add(Map.entry(part.getName(), xml.replaceFirst("<cols>.*?</cols>", "")));
            }
        }
        Iterator<Map.Entry<String, String>> remaining = parts.iterator();
        return new OutputCells() {
            private Matcher pieces = piece.matcher("");
            private List<Field> fields = List.of();
            private long row;
            private int column;
            private boolean number;

            @Override
            public @Nullable Cell next() {
                while (!pieces.find()) {
                    if (!remaining.hasNext()) {
                        return null;
                    }
                    Map.Entry<String, String> part = remaining.next();
                    Matcher sheet =
                            Pattern.compile("xl/worksheets/sheet(\\d+)\\.xml").matcher(part.getKey());
                    int index = sheet.matches() ? Integer.parseInt(sheet.group(1)) - 1 : sheets.size();
                    fields = index < sheets.size() ? sheets.get(index).fields() : List.of();
                    pieces = piece.matcher(part.getValue());
                }
                if (pieces.group(1) != null) {
                    column = pieces.group(1).chars().reduce(0, (sum, letter) -> sum * 26 + letter - 'A' + 1) - 1;
                    row = Long.parseLong(pieces.group(2)) - 1;
                }
                boolean known = column < fields.size();
                Cell cell = new Cell(
                        row,
                        known ? fields.get(column).name() : "",
                        known && number ? fields.get(column).type() : Type.TEXT,
                        pieces.group());
                number = pieces.group().equals("<v>");
                return cell;
            }
        };
    }
}
