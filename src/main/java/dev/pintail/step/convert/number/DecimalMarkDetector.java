package dev.pintail.step.convert.number;

import dev.pintail.diagnostic.Wording;
import dev.pintail.step.convert.ColumnFiles;
import dev.pintail.step.convert.FileGroup;
import dev.pintail.step.convert.ValueCount;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the decimal mark of one column in one group of files, or asks for it.
 *
 * @param neighbours the marks that the other number columns of these files prove
 * @param stored the size of the column's values that are stored as numbers, if its type allows any
 */
record DecimalMarkDetector(
        ColumnFiles column,
        FileGroup<String> group,
        NumberEvidence evidence,
        Supplier<Set<Character>> neighbours,
        Optional<NumberEvidence.Size> stored) {
    /** So many values are not all typing errors. */
    private static final int MANY = 10;

    private static final int THOUSANDS = 3;

    /** A comma between cells rules out the decimal comma, which is why other files have semicolons. JSON has points. */
    private static Optional<Character> ofDelimiter(FileGroup<?> group) {
        if (Set.of(",", "").containsAll(group.delimiters())) {
            return Optional.of('.');
        }
        return group.delimiters().equals(Set.of(";")) ? Optional.of(',') : Optional.empty();
    }

    /** Whether values that prove a mark settle it, however many ambiguous ones there are beside them. */
    static boolean isConclusive(FileGroup<?> group, char mark, int proofs, boolean firm) {
        return ofDelimiter(group).orElse(mark) == mark ? firm || proofs >= MANY : firm && mark == '.';
    }

    private List<Character> proven() {
        return Stream.of('.', ',')
                .filter(mark -> evidence.reading(mark).proofs().any())
                .toList();
    }

    /** Whether it rests on proofs that more ambiguous values could outnumber. */
    boolean isTentative() {
        return proven().size() == 1 && !(group.isOneKind() && isConclusive(proven().get(0)));
    }

    private boolean isConclusive(char mark) {
        NumberEvidence.Reading reading = evidence.reading(mark);
        return reading.millions() || isConclusive(group, mark, reading.proofs().rows(), reading.firm());
    }

    /** Empty if no value depends on it. */
    Optional<Character> settle() {
        Optional<Character> found = find();
        if (found.isEmpty() && (evidence.ambiguous().any() || !proven().isEmpty())) {
            throw ConvertNumbers.MARK.ask(column, group, ambiguity());
        }
        return found;
    }

    /** Empty also if it is ambiguous. */
    Optional<Character> find() {
        List<Character> proven = proven();
        int ambiguous = evidence.ambiguous().rows();
        if (proven.size() > 1 || (ambiguous > 0 && !group.isOneKind())) {
            return Optional.empty();
        } else if (proven.size() == 1) {
            char mark = proven.get(0);
            boolean settled = evidence.reading(mark).proofs().rows() >= ambiguous
                    || isConclusive(mark)
                    || usual(ofDelimiter(group)).equals(Optional.of(mark));
            return settled ? Optional.of(mark) : Optional.empty();
        } else if (ambiguous == 0) {
            return Optional.empty();
        }
        // Semicolons alone do not settle it: many such files have decimal points.
        return usual(ofDelimiter(group).filter(mark -> mark == '.' && !isForeignText()))
                .filter(mark -> evidence.reading(mark).fraction().isEmpty() || !isMoney());
    }

    private Optional<Character> usual(Optional<Character> otherwise) {
        Set<Character> marks = neighbours.get();
        if (marks.isEmpty()) {
            return otherwise;
        }
        return marks.size() == 1 ? marks.stream().findFirst() : Optional.empty();
    }

    /** Text in a sheet or among stored numbers is often what a spreadsheet could not read. Only 1,200 is trusted there. */
    private boolean isForeignText() {
        boolean inSheet = group.files().stream()
                .anyMatch(file -> file.delimiter().isEmpty() && !file.header().isEmpty());
        return ((inSheet || stored.isPresent()) && evidence.point().fraction().isPresent())
                || stored.filter(size -> size.neededScale() >= THOUSANDS).isPresent();
    }

    /** Of a currency that has no thousandths: by the values' sign, or by the column's name if the amounts are round. */
    private boolean isMoney() {
        if (!evidence.currencies().isEmpty()) {
            return Currency.getAvailableCurrencies().stream()
                    .noneMatch(currency -> currency.getDefaultFractionDigits() == THOUSANDS
                            && evidence.currencies().contains(currency.getCurrencyCode()));
        }
        String name = column.field().name();
        List<String> words = List.of(name.split("\\P{L}+"));
        return evidence.round()
                && (Pattern.compile("\\p{Sc}").matcher(name).find()
                        || Currency.getAvailableCurrencies().stream()
                                .anyMatch(currency -> words.contains(currency.getCurrencyCode())));
    }

    private String ambiguity() {
        List<Character> proven = proven();
        if (proven.size() > 1) {
            ValueCount points = evidence.point().proofs();
            ValueCount commas = evidence.comma().proofs();
            boolean fewerPoints = points.rows() < commas.rows();
            return "both " + Wording.quote((fewerPoints ? commas : points).value()) + " and "
                    + column.located((fewerPoints ? points : commas).value(), group.files());
        }
        String value = evidence.ambiguous().value();
        if (proven.isEmpty()) {
            return column.located(value, group.files()) + ", which is " + bothReadings(value);
        }
        char mark = proven.get(0);
        return column.located(evidence.reading(mark).proofs().value(), group.files()) + ", which needs "
                + ConvertNumbers.MARK.way(String.valueOf(mark)).words() + ", beside "
                + Wording.count(evidence.ambiguous().rows(), "value") + " such as " + Wording.quote(value)
                + ", which is "
                + bothReadings(value);
    }

    private static String bothReadings(String value) {
        String digits = Pattern.compile(NumberText.AMBIGUOUS)
                .matcher(value)
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        String whole = digits.replaceAll("[.,]", "");
        String fraction =
                new BigDecimal(digits.replace(',', '.')).stripTrailingZeros().toPlainString();
        boolean point = digits.contains(".");
        return (point ? fraction : whole) + " with a decimal point and " + (point ? whole : fraction)
                + " with a decimal comma";
    }
}
