package dev.pintail.step.field;

/**
 * The CSV file of a map step. Changing it keeps its delimiter and any further columns.
 *
 * @param rows each as wide as the header
 */
public record MappingFile(char delimiter, List<String> header, List<List<String>> rows) {
    public static final MappingFile EMPTY = new MappingFile(',', List.of("match", "value"), List.of());
    private static final long MOST_BYTES = 20L << 20;

    public record Entry(String match, String value) {
        /** The pattern of an entry that is written as /pattern/. */
        Optional<String> pattern() {
            return Optional.of(match).filter(text -> text.length() > 2 && text.startsWith("/") && text.endsWith("/")).map(text -> text.substring(1, text.length() - 1));
        }

        /** For exactly this cell. As a pattern if it would else be taken for one, or be run by a spreadsheet. */
        public static Entry exactly(String cell, String value) {
            boolean plain = new Entry(cell, value).pattern().isEmpty() && !cell.matches("(?s)=.*|[-+@].*[(|!].*");
            return new Entry(plain ? cell : "/" + cell.replaceAll("[\\\\.^$*+?{}\\[\\]|()]", "\\\\$0") + "/", value);
        }
    }

    /** A value that no entry matches, and how many rows have it. */
    public record Unmapped(String value, long rows) {}

    public static MappingFile read(DataFile file) {
        if (file.attributes().size() > MOST_BYTES) {
            throw file.failure("is larger than 20 MB.").withHint("For so many entries, use a join.").error();
        }
        try {
            String text = Files.readString(file.path()).replaceFirst("^\ufeff", "");
            for (char delimiter : ",;\t|".toCharArray()) {
                List<List<String>> header = records(text.lines().findFirst().orElse(""), delimiter);
                if (!header.isEmpty() && folded(header.get(0)).containsAll(EMPTY.header)) {
                    List<List<String>> records = records(text, delimiter);
                    return new MappingFile(delimiter, header.get(0), records.stream().skip(1).map(row -> fitted(file, row, header.get(0).size())).toList());
                }
            }
        } catch (IOException e) {
            throw file.failure("cannot be read: " + Words.cause(e) + ".").error();
        } catch (CsvParseException e) {
            throw file.failure("is not well formed.").withHint("Look for a quote that is not closed.").error();
        }
        throw file.failure("is no mapping table.").withHint("Its first line must be: match,value").error();
    }

    private static List<List<String>> records(String text, char delimiter) {
        return CsvReader.builder().fieldSeparator(delimiter).allowExtraFields(true).allowMissingFields(true).allowExtraCharsAfterClosingQuote(true).ofCsvRecord(text).stream().map(CsvRecord::getFields).toList();
    }

    private static List<String> fitted(DataFile file, List<String> row, int width) {
        if (row.stream().skip(width).anyMatch(cell -> !cell.isEmpty())) {
            throw file.failure("has too many cells in the entry " + Words.list(row) + ".").withHint("Put quotes around a cell that holds the delimiter.").error();
        }
        return IntStream.range(0, width).mapToObj(i -> i < row.size() ? row.get(i) : "").toList();
    }

    private static List<String> folded(List<String> names) {
        return names.stream().map(name -> name.strip().toLowerCase(Locale.ROOT)).toList();
    }

    public List<Entry> entries() {
        int match = folded(header).indexOf("match");
        int value = folded(header).indexOf("value");
        return rows.stream().map(row -> new Entry(row.get(match), row.get(value))).toList();
    }

    public MappingFile plus(List<Entry> added) {
        List<String> blank = Collections.nCopies(header.size(), "");
        return new MappingFile(delimiter, header, Stream.concat(rows.stream(), added.stream().map(entry -> filled(blank, entry))).toList());
    }

    /** With one entry replaced, or removed if there is none to put there. */
    public MappingFile with(int index, Optional<Entry> entry) {
        List<List<String>> changed = new ArrayList<>(rows);
        entry.ifPresentOrElse(present -> changed.set(index, filled(rows.get(index), present)), () -> changed.remove(index));
        return new MappingFile(delimiter, header, changed);
    }

    private List<String> filled(List<String> row, Entry entry) {
        List<String> cells = new ArrayList<>(row);
        cells.set(folded(header).indexOf("match"), entry.match());
        cells.set(folded(header).indexOf("value"), entry.value());
        return cells;
    }

    public String text() {
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().fieldSeparator(delimiter).lineDelimiter(LineDelimiter.LF).build(text)) {
            csv.writeRecord(header);
            rows.forEach(csv::writeRecord);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
