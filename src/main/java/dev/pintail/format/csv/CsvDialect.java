package dev.pintail.format.csv;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.RawRecord;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.encoding.Encoding;
import dev.pintail.format.fixed.ColumnCuts;
import dev.pintail.format.layout.HeaderDetector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How delimited text is cut into cells.
 *
 * @param spaced whether a space follows every delimiter, and so belongs to no cell
 * @param declared whether the first line names the delimiter, as in "sep=;"
 * @param width the number of cells that most of the first records have
 */
public record CsvDialect(Encoding encoding, char delimiter, char quote, boolean spaced, boolean declared, int width) {
    /** Stands for the delimiter of a file that has one column. */
    public static final char NO_DELIMITER = '\u001f';

    /** A comma is likeliest to stand in a cell by chance, so it loses a tie. */
    private static final String CANDIDATES = "\t;|,";

    private static final Pattern SEP_LINE = Pattern.compile("\"?sep=(.)\"?[,;\t ]*", Pattern.CASE_INSENSITIVE);
    private static final int SAMPLE_CHARS = 1 << 16;
    private static final int SAMPLE_RECORDS = 200;
    private static final int SAMPLE_LINES = 300;

    /** Looks at the start of the file. */
    static CsvDialect of(FileContent content, Encoding encoding, ReadSettings settings) {
        String start = start(content, encoding, settings.skip().orElse(0L), settings.quote());
        Matcher stated = SEP_LINE.matcher(start.lines().findFirst().orElse(""));
        Optional<Character> given = settings.delimiter()
                .or(() -> stated.matches() ? Optional.of(stated.group(1).charAt(0)) : Optional.empty());
        String text = stated.matches() ? start.substring(stated.end()) : start;
        CsvDialect best =
                new CsvDialect(encoding, given.orElse(NO_DELIMITER), settings.quote(), false, stated.matches(), 1);
        List<RawRecord> sample = List.of();
        int bestFit = 0;
        for (char candidate : given.map(String::valueOf).orElse(CANDIDATES).toCharArray()) {
            if (text.indexOf(candidate) >= 0) {
                CsvDialect dialect = new CsvDialect(encoding, candidate, settings.quote(), false, stated.matches(), 1);
                List<RawRecord> records = dialect.sample(content, text);
                int fit = fit(records);
                // Reading it then says that it has too many columns.
                boolean tooWide = records.isEmpty() && countInFirstLine(text, candidate) >= LenientParser.MOST_COLUMNS;
                if (given.isPresent() || tooWide || (fit > bestFit && HeaderDetector.isTable(records, settings))) {
                    best = dialect;
                    bestFit = fit;
                    sample = records;
                }
            }
        }
        if (given.isEmpty() && settings.isHeaderUnplaced()) {
            List<String> lines = text.lines()
                    .filter(line -> !line.isBlank())
                    .limit(SAMPLE_RECORDS)
                    .toList();
            ColumnCuts.refuseColumns(content, lines, best.delimiter());
            HeaderDetector.refuseDoubtfulTitle(content, sample);
            if (best.hasOneColumn()) {
                SingleColumnCheck.refuseHiddenTable(content, lines);
            }
        }
        boolean spaced = best.isSpaced(text, sample, settings);
        int width = HeaderDetector.usualSize(sample);
        return new CsvDialect(encoding, best.delimiter, best.quote, spaced, best.declared, width);
    }

    private static long countInFirstLine(String text, char wanted) {
        return text.chars().takeWhile(c -> c != '\n').filter(c -> c == wanted).count();
    }

    /** A dialect in which each line is one cell. */
    static CsvDialect uncut(Encoding encoding) {
        return new CsvDialect(encoding, NO_DELIMITER, '"', false, false, 1);
    }

    /** The number of leading lines that are not split into cells: those that the user skips, and Excel's "sep=" line. */
    long uncut(ReadSettings settings) {
        return Math.max(settings.skip().orElse(0L), declared ? 1 : 0);
    }

    private boolean isSpaced(String text, List<RawRecord> sample, ReadSettings settings) {
        if (sample.isEmpty() || !text.contains(delimiter + " ")) {
            return false;
        }
        int usual = HeaderDetector.usualSize(sample);
        List<String> lines = text.lines().toList();
        Pattern quoted =
                Pattern.compile(Pattern.quote(String.valueOf(quote)) + ".*?" + Pattern.quote(String.valueOf(quote)));
        // The lines themselves, since a quoted cell has lost the space before it. It needs none, either.
        Supplier<Stream<String>> rows = () -> sample.stream()
                .skip(settings.isHeaderUnplaced() ? HeaderDetector.find(sample) : 0)
                .filter(record -> record.size() == usual && record.filled() > 1 && record.lines() == 1)
                .map(record ->
                        quoted.matcher(lines.get((int) record.line() - 1)).replaceAll("\0"));
        Pattern unspaced = Pattern.compile(Pattern.quote(String.valueOf(delimiter)) + "(?![ \\x00]|$|"
                + Pattern.quote(String.valueOf(delimiter)) + ")");
        return rows.get().noneMatch(unspaced.asPredicate())
                && rows.get().anyMatch(line -> line.contains(delimiter + " "));
    }

    /** Ends outside quotes, since the lines of a cell that is cut off would pass for records. */
    private static String start(FileContent content, Encoding encoding, long skip, char quote) {
        try (RawRecord.Cursor lines = CsvInput.lines(content, encoding)) {
            StringBuilder start = new StringBuilder();
            String line = textOf(lines.next());
            if (line != null && line.indexOf(0) >= 0) {
                throw content.failure("is no text, or is UTF-16 without a byte order mark.")
                        .withHint("Check its extension, or set 'encoding' to utf-16le or utf-16be.")
                        .withFix(
                                new Fix("Read it as UTF-16", "encoding", line.charAt(0) == 0 ? "utf-16be" : "utf-16le"))
                        .error();
            }
            boolean quoted = false;
            for (long seen = 0; line != null; seen++) {
                int mostChars = SAMPLE_CHARS + (quoted ? LenientParser.LONGEST_RECORD : 0);
                int mostLines = SAMPLE_LINES + (quoted ? LenientParser.MOST_LINES_IN_CELL : 0);
                if (seen >= skip + 10 && (start.length() >= mostChars || seen >= skip + mostLines)) {
                    break;
                }
                if ((seen >= skip && !(start.isEmpty() && line.isEmpty())) || (seen == 0 && isSepLine(line))) {
                    start.append(line).append('\n');
                    quoted = endsInQuotes(line, quoted, quote);
                }
                line = textOf(lines.next());
            }
            return start.toString();
        }
    }

    /** The delimiter is not known yet, so any quote opens a cell unless it follows a word, as an inch mark does. */
    private static boolean endsInQuotes(String line, boolean startsInQuotes, char quote) {
        boolean quoted = startsInQuotes;
        for (int at = line.indexOf(quote); at >= 0; at = line.indexOf(quote, at + 1)) {
            if (!quoted) {
                quoted = at == 0 || !Character.isLetterOrDigit(line.charAt(at - 1));
            } else if (at + 1 < line.length() && line.charAt(at + 1) == quote) {
                at++;
            } else {
                quoted = false;
            }
        }
        return quoted;
    }

    private static @Nullable String textOf(@Nullable RawRecord line) {
        return line == null ? null : line.text(0);
    }

    public static boolean isSepLine(String line) {
        return SEP_LINE.matcher(line).matches();
    }

    private List<RawRecord> sample(FileContent content, String text) {
        List<RawRecord> records = new ArrayList<>();
        try (RawRecord.Cursor parser = CsvInput.of(content, this, text).records(CsvFile.SMALL_CHUNK)) {
            for (RawRecord next; records.size() < SAMPLE_RECORDS && (next = parser.next()) != null; ) {
                records.add(next);
            }
        } catch (DiagnosticException cutShort) {
            // The sample may end within quotes, and a wrong delimiter makes nonsense of them.
        }
        return records;
    }

    /**
     * Scores a delimiter. Records of several cells count, twice if of the usual length, and less if they look like sentences
     * or halves of quoted cells.
     */
    private static int fit(List<RawRecord> records) {
        int usual = HeaderDetector.usualSize(records);
        boolean splitsAll = records.stream().allMatch(record -> record.size() > 1 || record.isBlank());
        return records.stream()
                .filter(record -> record.size() > 1)
                .mapToInt(record -> (int) record.lines()
                        * ((record.size() == usual ? 4 : 2)
                                - (record.isProse() && !splitsAll ? 1 : 0)
                                - (record.texts().stream().anyMatch(CsvDialect::hasHalfAQuote) ? 1 : 0)))
                .sum();
    }

    private static boolean hasHalfAQuote(String text) {
        return text.indexOf('"') >= 0 && (text.length() - text.replace("\"", "").length()) % 2 == 1;
    }

    public boolean hasOneColumn() {
        return delimiter == NO_DELIMITER;
    }

    String describe() {
        return encoding.charset() + ", "
                + switch (delimiter) {
                    case ',' -> "comma";
                    case ';' -> "semicolon";
                    case '\t' -> "tab";
                    case '|' -> "pipe";
                    case NO_DELIMITER -> "one column";
                    default -> Wording.quote(String.valueOf(delimiter));
                };
    }
}
