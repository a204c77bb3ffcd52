package dev.pintail.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.FileFormat;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.encoding.Encoding;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** The records of a JSON file, with their keys. */
public final class JsonLayout {
    /** As {@code records}, says that the document itself is the row. */
    public static final String TOP = ".";

    private static final int MOST_KEYS = 20_000;
    private static final int MOST_DIGITS = 38;
    private static final long EXACT_IN_FLOAT = 1L << 53;
    private static final int FIRST_BYTES = 1 << 20;
    private static final int MOST_SUGGESTED = 8;

    private final JsonRecordReader records;
    private final Map<String, Set<Shape>> keys = new LinkedHashMap<>();
    private final Map<String, long[]> uses = new HashMap<>();
    private final JsonRecordReader.Walk walk;
    private final long wanted;
    private long seen;
    private long lastLine;
    private boolean lineByLine = true;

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

    /** Looks at so many of the first records. */
    public JsonLayout(FileContent content, ReadSettings settings, long wanted) {
        String path = settings.records().filter(given -> !given.equals(TOP)).orElse("");
        this.wanted = wanted;
        long tested = wanted == Long.MAX_VALUE ? wanted : FIRST_BYTES;
        this.records = new JsonRecordReader(content, Encoding.of(content, settings.encoding(), tested), path);
        this.walk = records.walk(this::note);
        boolean oneObject = walk.documents == 1 && walk.arrays == 0;
        boolean envelope = oneObject && settings.records().isEmpty() && content.format() == FileFormat.JSON;
        List<String> paths = envelope || !walk.pathFound ? records.arraysOfObjects() : List.of();
        if (walk.documents == 0 && content.format() == FileFormat.JSON) {
            throw content.failure("is empty, where JSON was expected.").error();
        } else if (!walk.pathFound && !path.isEmpty()) {
            Diagnostic problem = content.failure("has nothing at " + Wording.quote(path) + ".");
            throw suggesting(problem.withHint(NameSuggestions.hint(path, paths)), paths)
                    .error();
        } else if (!paths.isEmpty()) {
            String likeliest = Wording.quote(paths.get(0));
            Diagnostic problem = content.failure("is one object, whose rows seem to be at " + likeliest + ".")
                    .withHint("Set 'records' to " + likeliest + ", or to " + Wording.quote(TOP)
                            + " for the object as one row.");
            throw suggesting(problem, paths)
                    .withFix(new Fix("The object is one row", "records", TOP))
                    .error();
        }
    }

    private static Diagnostic suggesting(Diagnostic problem, List<String> paths) {
        Diagnostic suggesting = problem.inOption("records");
        for (String path : paths.subList(0, Math.min(paths.size(), MOST_SUGGESTED))) {
            suggesting = suggesting.withFix(new Fix("Read " + path, "records", path));
        }
        return suggesting;
    }

    private boolean note(JsonParser parser) throws IOException {
        long line = parser.currentTokenLocation().getLineNr();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            uses.computeIfAbsent(parser.currentName(), unused -> new long[1])[0]++;
            Set<Shape> shapes = keys.computeIfAbsent(parser.currentName(), unused -> EnumSet.noneOf(Shape.class));
            if (parser.nextToken() != JsonToken.VALUE_NULL) {
                shapes.add(shape(parser));
            }
            parser.skipChildren();
            if (keys.size() > MOST_KEYS) {
                String problem = "has more than " + Wording.number(MOST_KEYS) + " different keys.";
                throw records.content().failure(problem).error();
            }
        }
        lineByLine &= line > lastLine && line == parser.currentTokenLocation().getLineNr();
        lastLine = line;
        return ++seen < wanted;
    }

    static Shape shape(JsonParser parser) throws IOException {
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

    /** Each key in the order first seen, with the shapes of its values. */
    public Map<String, Set<Shape>> keys() {
        return keys;
    }

    public boolean isInEveryRecord(String key) {
        return uses.getOrDefault(key, new long[1])[0] == seen;
    }

    public boolean isArray() {
        return walk.arrays > 0;
    }

    /** Whether each record that has been looked at has a line of its own. */
    public boolean isLineByLine() {
        return lineByLine && !isArray();
    }

    public boolean isPartial() {
        return seen >= wanted;
    }

    /** Whether DuckDB finds the same records by itself. */
    public boolean isClean() {
        boolean plainUtf8 = records.encoding().isUtf8() && !records.encoding().marked();
        boolean atTop = records.path().isEmpty() && (walk.arrays == 0 || walk.documents == 1);
        return atTop && plainUtf8 && records.content().hasPath();
    }

    /** Whether a reader that was chosen from this start of a file is also the one for all of it. */
    public boolean hasFormOf(JsonLayout whole) {
        return isClean() == whole.isClean()
                && isArray() == whole.isArray()
                && (!isLineByLine() || whole.isLineByLine());
    }

    /** Of the records that have been looked at. */
    public Receipt receipt() {
        return receipt(seen);
    }

    public Receipt receipt(long rows) {
        String form = "JSON" + (records.path().isEmpty() ? "" : ", at " + Wording.quote(records.path()));
        return Receipt.ofRecords(records.content().shown(), form, rows);
    }

    /** Reports the line of each record while the receiver answers true, and fails where the JSON is broken. */
    public void lines(LongPredicate receiver) {
        records.walk(parser -> {
            long line = parser.currentTokenLocation().getLineNr();
            parser.skipChildren();
            return receiver.test(line);
        });
    }

    /** Hands on the text of each record that has been looked at. */
    public void texts(Consumer<String> receiver) {
        long[] left = {wanted};
        records.walk(parser -> {
            receiver.accept(JsonRecordReader.text(parser));
            return --left[0] > 0;
        });
    }
}
