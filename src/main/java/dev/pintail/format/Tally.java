package dev.pintail.format;

import dev.pintail.diagnostic.Receipt;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the data rows so far hold in each column, and what they add up to with either decimal mark. */
final class Tally {
    private static final char[] MARKS = {'.', ','};

    /** Columns whose total is no sum. */
    private static final Pattern RATIO = Pattern.compile(
            "(?i).*(%|/|\\b(ctr|cpc|cpm|cpa|roas|avg|average|mean|rate|ratio|per|pro|share|frequency|position)\\b).*");

    private final List<Figures> columns = new ArrayList<>();
    private long rows;
    private long rowsAtMark;

    private static final class Figures {
        final long[] looks = new long[Look.values().length];
        final double[] sums = new double[MARKS.length];
        final double[] sumsAtMark = new double[MARKS.length];
        final Map<Class<?>, long[]> classes = new HashMap<>();
        boolean used;
        /** Spares most cells the look into the map. */
        Class<?> latestClass = Void.class;

        long[] latestCount = new long[1];
    }

    /** How a row's numbers compare with the sums. */
    record Match(int numbers, int matches) {
        boolean isAll() {
            return matches > 0 && matches == numbers;
        }
    }

    private Figures column(int index) {
        while (columns.size() <= index) {
            columns.add(new Figures());
        }
        return columns.get(index);
    }

    void add(Cells row) {
        count(row, 1);
    }

    void remove(Cells row) {
        count(row, -1);
    }

    @SuppressWarnings("EnumOrdinal") // An array, since this runs for every cell.
    private void count(Cells row, int sign) {
        rows += sign;
        for (int i = 0; i < row.size(); i++) {
            Figures column = column(i);
            String text = row.text(i);
            boolean plain = text.isEmpty() || Look.startsWithLetter(text);
            double point = plain ? Double.NaN : Look.amount(text, '.');
            double comma = plain || (text.indexOf('.') < 0 && text.indexOf(',') < 0) ? point : Look.amount(text, ',');
            boolean number = !Double.isNaN(point) || !Double.isNaN(comma);
            column.looks[(number ? Look.NUMBER : Look.ofOtherThanNumber(text)).ordinal()] += sign;
            if (number) {
                column.sums[0] += sign * point;
                column.sums[1] += sign * comma;
            }
            column.used = column.used || !text.isBlank();
            Object value = row.values().get(i);
            if (value != null) {
                if (value.getClass() != column.latestClass) {
                    column.latestClass = value.getClass();
                    column.latestCount = column.classes.computeIfAbsent(value.getClass(), unused -> new long[1]);
                }
                column.latestCount[0] += sign;
            }
        }
    }

    /** Whether nearly every row has something in the column. */
    @SuppressWarnings("EnumOrdinal")
    boolean isFilled(int index) {
        return column(index).looks[Look.EMPTY.ordinal()] <= 1 + rows / 10;
    }

    long rows() {
        return rows;
    }

    int width() {
        return columns.size();
    }

    boolean isUsed(int index) {
        return column(index).used;
    }

    Set<Class<?>> classes(int index) {
        return column(index).classes.entrySet().stream()
                .filter(count -> count.getValue()[0] > 0)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** What most of the column's cells are, not counting empty ones. */
    @SuppressWarnings("EnumOrdinal")
    Look look(int index) {
        long[] looks = column(index).looks;
        Look most = Look.EMPTY;
        for (Look look : List.of(Look.TEXT, Look.DATE, Look.NUMBER)) {
            most = looks[look.ordinal()] > (most == Look.EMPTY ? 0 : looks[most.ordinal()]) ? look : most;
        }
        return most;
    }

    /** Whether the column adds up to more than this figure, which is not zero, with every decimal mark that fits both. */
    boolean exceeds(int index, String figure) {
        boolean exceeds = false;
        for (int mark = 0; mark < MARKS.length; mark++) {
            double amount = Look.amount(figure, MARKS[mark]);
            double sum = column(index).sums[mark];
            if (amount == 0 || amount >= sum || figure.contains("%")) {
                return false;
            }
            exceeds |= amount < sum;
        }
        return exceeds;
    }

    boolean hasNumbers() {
        return IntStream.range(0, width()).anyMatch(index -> look(index) == Look.NUMBER);
    }

    /** Starts a new group of rows, as after a subtotal. */
    void mark() {
        rowsAtMark = rows;
        columns.forEach(column -> System.arraycopy(column.sums, 0, column.sumsAtMark, 0, MARKS.length));
    }

    Match match(Cells row) {
        return match(row, (column, mark) -> column.sums[mark]);
    }

    /** With the rows since the last mark. */
    Match matchGroup(Cells row) {
        return rows == rowsAtMark
                ? new Match(0, 0)
                : match(row, (column, mark) -> column.sums[mark] - column.sumsAtMark[mark]);
    }

    /** With the other rows, for a row that has been added itself. */
    Match matchOthers(Cells row) {
        return match(row, (column, mark) -> column.sums[mark] / 2);
    }

    /** Zeros prove nothing, and so do not count. */
    private Match match(Cells row, ToDoubleBiFunction<Figures, Integer> sum) {
        int numbers = 0;
        int matches = 0;
        for (int i = 0; i < row.size(); i++) {
            String text = row.text(i);
            if (Look.of(text) == Look.NUMBER
                    && Look.amount(text, '.') != 0
                    && Look.amount(text, ',') != 0
                    && !text.contains("%")) {
                Figures column = column(i);
                numbers++;
                matches += IntStream.range(0, MARKS.length)
                                .anyMatch(mark -> isClose(text, mark, sum.applyAsDouble(column, mark)))
                        ? 1
                        : 0;
            }
        }
        return new Match(numbers, matches);
    }

    /** Each row may have been rounded to the total's last digit. */
    private boolean isClose(String stated, int mark, double sum) {
        double amount = Look.amount(stated, MARKS[mark]);
        int point = stated.indexOf(MARKS[mark]);
        long decimals = point < 0
                ? 0
                : stated.substring(point).chars().filter(Character::isDigit).count();
        double rounding = decimals < 2 ? 0 : Math.pow(10, (double) -decimals) * Math.sqrt((double) rows);
        return Math.abs(amount - sum) <= rounding + Math.abs(sum) * 1e-11;
    }

    /** The figures of a total row beside the sums. A ratio's total is no sum, and is left out. */
    List<Receipt.Total> compare(Cells total, List<String> names) {
        List<Receipt.Total> figures = new ArrayList<>();
        for (int i = 0; i < Math.min(total.size(), names.size()); i++) {
            String stated = total.text(i).strip();
            double[] sums = column(i).sums;
            if (Look.of(stated) == Look.NUMBER && (look(i) == Look.NUMBER || rows == 0)) {
                int mark =
                        isClose(stated, 0, sums[0]) ? 0 : isClose(stated, 1, sums[1]) || Double.isNaN(sums[0]) ? 1 : 0;
                boolean addsUp = isClose(stated, mark, sums[mark]);
                if (Double.isFinite(sums[mark])
                        && (addsUp
                                || !RATIO.matcher(names.get(i) + " " + stated).matches())) {
                    String sum = BigDecimal.valueOf(sums[mark])
                            .round(new MathContext(13))
                            .stripTrailingZeros()
                            .toPlainString();
                    figures.add(new Receipt.Total(
                            total.line(), names.get(i), stated, sum.replace('.', MARKS[mark]), addsUp));
                }
            }
        }
        return figures;
    }
}
