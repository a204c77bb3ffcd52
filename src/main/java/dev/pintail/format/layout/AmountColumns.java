package dev.pintail.format.layout;

import dev.pintail.format.RawRecord;
import dev.pintail.format.csv.CsvChunk;
import dev.pintail.format.csv.DigitParser;
import dev.pintail.format.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns of a table that may be added up, and those that tell its rows apart, as its first rows show. The amounts
 * only help to find totals; no value is converted here.
 */
final class AmountColumns {
    private static final Set<String> RATIO_WORDS =
            Set.of("ctr cpc cpm cpa roas avg average mean median rate ratio per pro share percent frequency position"
                    .split(" ", -1));
    private static final Set<String> KEY_WORDS = Set.of(
            "id ids no nr num number nummer code zip plz postcode sku ean ref reference order invoice".split(" ", -1));
    private static final Set<String> ADDITIVE_NAMES =
            Set.of("clicks impressions cost spend amount revenue sales sessions".split(" ", -1));
    private static final int MOST_DECIMALS = 6;
    private static final int LONGEST_AMOUNT = 40;
    private static final int GROUP = 3;
    private static final double[] POWERS = IntStream.rangeClosed(0, LONGEST_AMOUNT)
            .mapToDouble(i -> Math.pow(10, i))
            .toArray();

    /**
     * @param mark the decimal mark, or 0 if the first rows show none
     * @param unit the value of the last decimal place
     * @param ratio whether its name says that its total is no sum
     * @param empty whether the first rows have nothing in it
     */
    record Amount(int column, char mark, double unit, boolean ratio, boolean empty) {}

    private final List<RawRecord> sample;
    final List<Amount> amounts = new ArrayList<>();
    /** The first and last columns that probably hold amounts. A total row may fill only one of them. */
    final int[] outer;
    /** The one or two columns most likely to hold amounts. Any total row must match their sums. */
    final int[] leading;

    private final BitSet keys = new BitSet();

    /** Up to two distinct sample values for each key column. */
    private final Map<Integer, List<String>> firstKeys = new ConcurrentHashMap<>();

    private final ByteBuffer scratch = Memory.allocate(GROUP * LONGEST_AMOUNT + Long.BYTES);

    /** @param rows some that follow the header */
    AmountColumns(List<String> header, List<RawRecord> rows, int width) {
        this.sample = rows;
        for (int column = 0; column < width; column++) {
            classify(column, column < header.size() ? header.get(column) : "");
        }
        this.outer = findOuter();
        this.leading = findLeading(header);
    }

    private void classify(int column, String name) {
        List<String> numbers = new ArrayList<>();
        int dates = 0;
        int texts = 0;
        boolean stored = false;
        for (RawRecord row : sample) {
            switch (row.shape(column)) {
                case NUMBER -> {
                    numbers.add(row.text(column).strip());
                    stored |= row.values().get(column) instanceof Number;
                }
                case DATE -> dates++;
                case TEXT -> texts++;
                case EMPTY -> {}
            }
        }
        List<String> words = ColumnNameHeuristics.words(name);
        if (dates > Math.max(numbers.size(), texts)) {
            // A duration, such as 0:00:21, tells no row from another.
            keys.set(column, sample.stream().anyMatch(row -> isDay(row.text(column))));
        } else if (numbers.size() >= texts && !numbers.isEmpty() && areKeys(column, words, numbers)) {
            keys.set(column);
        } else if (texts > numbers.size() || (numbers.isEmpty() && isKeyName(words))) {
            keys.set(column, isKeyName(words));
        } else if (numbers.stream().noneMatch(number -> number.contains("%"))) {
            char mark = stored ? '.' : mark(numbers);
            int decimals = 0;
            for (String number : numbers) {
                decimals = Math.max(decimals, decimals(number, mark));
            }
            boolean ratio = isRatioName(name);
            amounts.add(
                    new Amount(column, mark, 1 / POWERS[Math.min(decimals, MOST_DECIMALS)], ratio, numbers.isEmpty()));
        }
    }

    private static boolean isDay(String text) {
        return CellShape.of(text) == CellShape.DATE
                && (text.indexOf(':') < 0 || text.strip().length() > "000:00:00".length());
    }

    static boolean isRatioName(String name) {
        return name.contains("%")
                || name.contains("/")
                || ColumnNameHeuristics.words(name).stream().anyMatch(RATIO_WORDS::contains);
    }

    static boolean isKeyName(List<String> words) {
        return !words.isEmpty()
                && KEY_WORDS.contains(words.get(words.size() - 1).toLowerCase(Locale.ROOT));
    }

    /** Whether the column holds keys: years, or whole numbers that are named or shaped like ids. */
    private static boolean areKeys(int column, List<String> words, List<String> numbers) {
        for (String number : numbers) {
            if (number.length() > 18 || !number.chars().allMatch(c -> c >= '0' && c <= '9')) {
                return false;
            }
        }
        boolean distinct = new HashSet<>(numbers).size() == numbers.size();
        boolean alike = numbers.size() > 2
                && numbers.stream()
                        .allMatch(number -> number.length() == numbers.get(0).length());
        boolean counting = numbers.size() > (column == 0 ? 1 : 3)
                && IntStream.range(1, numbers.size())
                        .allMatch(i -> Long.parseLong(numbers.get(i)) == Long.parseLong(numbers.get(i - 1)) + 1);
        return numbers.stream().allMatch(RawRecord::isYear)
                || counting
                || (isKeyName(words) && (words.size() > 1 || distinct || alike) && !words.equals(List.of("number")))
                || numbers.stream().anyMatch(number -> number.length() > 1 && number.startsWith("0"))
                || (column == 0 && alike && numbers.get(0).length() > GROUP);
    }

    /** The decimal mark, taken from a number that only one mark can explain. */
    private static char mark(List<String> numbers) {
        for (String number : numbers) {
            boolean point = !Double.isNaN(CellShape.amount(number, '.'));
            if (point == Double.isNaN(CellShape.amount(number, ','))) {
                return point ? '.' : ',';
            }
        }
        return 0;
    }

    private static int decimals(String number, char mark) {
        int place = number.lastIndexOf(mark);
        int end = place + 1;
        while (place >= 0 && end < number.length() && Character.isDigit(number.charAt(end))) {
            end++;
        }
        return end - place - 1;
    }

    private int[] findLeading(List<String> header) {
        for (int i = 0; i < amounts.size(); i++) {
            Amount amount = amounts.get(i);
            int index = i;
            if (amount.column < header.size()
                    && ADDITIVE_NAMES.contains(header.get(amount.column).strip().toLowerCase(Locale.ROOT))
                    && 2 * sample.stream().filter(row -> of(row)[index] > 0).count() > sample.size()) {
                return new int[] {i};
            }
        }
        return outer;
    }

    private int[] findOuter() {
        int[] filled = IntStream.range(0, amounts.size())
                .filter(i -> !amounts.get(i).empty)
                .toArray();
        int[] sure = IntStream.of(filled).filter(i -> !amounts.get(i).ratio).toArray();
        int[] among = sure.length > 0 ? sure : filled;
        return among.length <= 2 ? among : new int[] {among[0], among[among.length - 1]};
    }

    /** Whether the row has an id, a year or a date. */
    boolean isKeyed(RawRecord row) {
        return keys.stream().anyMatch(column -> isKey(row.text(column)));
    }

    /** Whether the row has an id, year or date that is not common to all rows. */
    boolean hasOwnKey(RawRecord row) {
        for (int column = keys.nextSetBit(0); column >= 0; column = keys.nextSetBit(column + 1)) {
            if (isKey(row.text(column)) && hasAnotherKey(column, row.text(column))) {
                return true;
            }
        }
        return false;
    }

    private boolean hasAnotherKey(int column, String key) {
        List<String> some = firstKeys.computeIfAbsent(column, unused -> {
            Stream<String> texts = sample.stream().map(row -> row.text(column));
            return texts.filter(AmountColumns::isKey).distinct().limit(2).toList();
        });
        return some.size() > 1 || (some.size() == 1 && !some.contains(key));
    }

    /** Whether its ids and dates are those of another row, as a day's total has the day of the rows above it. */
    boolean hasKeysOf(RawRecord row, RawRecord other) {
        return keys.stream()
                .allMatch(column -> !isKey(row.text(column)) || row.text(column).equals(other.text(column)));
    }

    private static boolean isKey(String text) {
        return text.chars().anyMatch(Character::isDigit) && TotalLabels.total(text.strip()) == TotalLabels.Total.NONE;
    }

    /** The row's amounts. A cell with no digit counts as 0. */
    synchronized double[] of(RawRecord row) {
        double[] values = new double[amounts.size()];
        for (int i = 0; i < values.length; i++) {
            Amount amount = amounts.get(i);
            String text = row.text(amount.column);
            if (!text.isEmpty() && row.values().get(amount.column) instanceof Number number) {
                values[i] = number.doubleValue();
            } else if (!text.isEmpty() && text.length() <= LONGEST_AMOUNT) {
                byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                scratch.put(0, bytes);
                values[i] = parse(Memory.address(scratch), bytes.length, amount.mark);
            }
        }
        return values;
    }

    /** Reads one of the amounts from some rows of a chunk. */
    void read(int index, CsvChunk chunk, int from, int count, long[] spans, double[] values) {
        Amount amount = amounts.get(index);
        chunk.locate(amount.column, from, count, spans);
        long text = chunk.address();
        for (int row = amount.mark == 0 ? readWhole(text, spans, values, count) : 0; row < count; row++) {
            values[row] = parse(text + CsvChunk.start(spans[row]), CsvChunk.length(spans[row]), amount.mark);
        }
    }

    /** Returns how many cells, from the first on, are up to eight digits and nothing else. */
    private static int readWhole(long text, long[] spans, double[] values, int count) {
        for (int row = 0; row < count; row++) {
            int length = CsvChunk.length(spans[row]);
            long digits = DigitParser.of(Memory.getLong(text + CsvChunk.start(spans[row])), length);
            if ((digits | (length - 1) | (Long.BYTES - length)) < 0) {
                return row;
            }
            values[row] = (double) digits;
        }
        return count;
    }

    /** Short and plain numbers take no branch that depends on their length. */
    private static double parse(long text, int length, char mark) {
        if (length == 0 || length > Long.BYTES) {
            return length > LONGEST_AMOUNT ? 0 : parseEach(text, length, mark);
        }
        long word = Memory.getLong(text);
        int whole = DigitParser.before(word, length, Memory.ONES * mark);
        long digits = DigitParser.without(word, length, whole);
        return digits < 0 ? parseEach(text, length, mark) : (double) digits / POWERS[Math.max(0, length - whole - 1)];
    }

    /** Takes the last point or comma as the decimal mark, unless three digits follow it and the column uses the other. */
    private static double parseEach(long text, int length, char mark) {
        double digits = 0;
        int decimals = 0;
        int separator = 0;
        boolean negative = false;
        for (int at = 0; at < length; at++) {
            int code = Memory.getByte(text + at) & 0xff;
            if (code >= '0' && code <= '9') {
                digits = digits * 10 + (code - '0');
                decimals++;
            } else if (code == '.' || code == ',') {
                separator = code;
                decimals = 0;
            } else if (code == '-' || code == '(' || (code == 0x92 && at > 1)) {
                // 0x92 ends the minus sign in UTF-8. A dash right after the mark stands for no cents.
                negative |= separator == 0 || decimals > 0 || digits == 0;
            }
        }
        boolean fraction = separator != 0 && (decimals != GROUP || separator == mark);
        return (negative ? -digits : digits) / POWERS[fraction ? decimals : 0];
    }
}
