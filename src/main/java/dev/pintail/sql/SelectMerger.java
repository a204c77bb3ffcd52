package dev.pintail.sql;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Flattens a SELECT into the one that reads it, where that gives the same rows and is easier to read. */
final class SelectMerger {
    /** The most characters that may be repeated for the sake of one column. */
    private static final int MOST_REPEATED = 110;

    private static final int LONGEST_ITEM = 700;

    /** Where a name may stand for a parameter, and not for a column. */
    private static final Pattern SCOPE = Pattern.compile("\\blambda | -> |\\bSELECT\\b");

    private final Select inner;
    private final Select outer;
    private final SqlDialect dialect;

    /** The inner columns that are more than the input's column of the same name. */
    private final Map<String, String> computed = new HashMap<>();

    private SelectMerger(Select inner, Select outer, SqlDialect dialect) {
        this.dialect = dialect;
        this.inner = inner;
        this.outer = outer;
        inner.items().forEach((name, value) -> {
            if (!name.equals(value)) {
                computed.put(name, value);
            }
        });
    }

    /** @param gate the quoted name of the inner one's gate, if that must stay in a plain projection, as on Spark */
    static Optional<Select> merged(Select inner, Select outer, Optional<String> gate, SqlDialect dialect) {
        SelectMerger merger = new SelectMerger(inner, outer, dialect);
        boolean movesCheck = outer.kind() != Select.Kind.PROJECT
                && gate.filter(merger.computed::containsKey).isPresent();
        return !movesCheck && merger.keepsRows() && merger.keepsNames() && merger.repeatsLittle() && merger.isAccepted()
                ? merger.merged()
                : Optional.empty();
    }

    private Stream<String> outerParts() {
        return Stream.concat(outer.items().values().stream(), Stream.of(outer.clauses()));
    }

    /** What would replace the names in a part of the outer one. */
    private Stream<String> valuesIn(String part) {
        return SqlText.names(part).stream().map(computed::get).filter(Objects::nonNull);
    }

    private boolean changes(String part) {
        return valuesIn(part).findAny().isPresent();
    }

    private static boolean hasMeasures(Select select) {
        return select.kind() == Select.Kind.WINDOW || select.kind() == Select.Kind.AGGREGATE;
    }

    private boolean keepsRows() {
        if (inner.kind() == Select.Kind.OTHER || outer.kind() == Select.Kind.OTHER) {
            return false;
        } else if (hasMeasures(inner)) {
            // An aggregate without keys is one only while it has a measure.
            return outer.kind() == Select.Kind.PROJECT
                    && (!inner.clauses().isEmpty()
                            || outerParts().flatMap(this::valuesIn).anyMatch(value -> !isConstant(value)))
                    && outerParts().noneMatch(part -> changes(part) && !dialect.takesMeasures(SqlText.masked(part)));
        } else if (hasMeasures(outer)) {
            // A group's key must be spelt alike everywhere, and a constant means something else as a key.
            return valuesIn(outer.clauses()).allMatch(SqlText::isName)
                    && outerParts().flatMap(this::valuesIn).noneMatch(SelectMerger::isConstant);
        }
        return outer.kind() == Select.Kind.PROJECT || inner.kind().compareTo(outer.kind()) < 0;
    }

    private static boolean isConstant(String value) {
        return !SqlText.isName(value)
                && SqlText.names(value).isEmpty()
                && !SqlText.masked(value).matches("(?s).*(?:rowid|\\(\\*\\)).*");
    }

    /** Whether each name still means one thing. */
    private boolean keepsNames() {
        if (outerParts().anyMatch(part -> SCOPE.matcher(SqlText.masked(part)).find() && changes(part))) {
            return false;
        } else if (outer.kind() != Select.Kind.JOIN) {
            return true;
        }
        Set<String> left = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        left.addAll(inner.available());
        String rightTable = SqlText.names(outer.clauses()).get(0);
        return !left.isEmpty()
                && !computed.containsKey(rightTable)
                && !inner.from().equals(rightTable)
                && fromRight().noneMatch(left::contains)
                && computed.values().stream()
                        .noneMatch(value -> SqlText.masked(value).contains("rowid"));
    }

    private boolean isAccepted() {
        return outerParts().allMatch(part -> valuesIn(part).allMatch(value -> dialect.canSubstitute(value, part)));
    }

    private Stream<String> fromRight() {
        return outer.available().stream().filter(name -> !inner.items().containsKey(name));
    }

    private boolean repeatsLittle() {
        Map<String, Long> uses = outerParts()
                .flatMap(part -> SqlText.names(part).stream())
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        return computed.entrySet().stream()
                .allMatch(column -> SqlText.isName(column.getValue())
                        || (uses.getOrDefault(column.getKey(), 0L) - 1)
                                        * column.getValue().length()
                                <= MOST_REPEATED);
    }

    private Optional<Select> merged() {
        Map<String, String> items = new LinkedHashMap<>();
        for (Map.Entry<String, String> item : outer.items().entrySet()) {
            String value = SqlText.substituted(item.getValue(), computed);
            int longestPart = valuesIn(item.getValue())
                    .mapToInt(String::length)
                    .reduce(item.getValue().length(), Math::max);
            if (value.length() > Math.max(LONGEST_ITEM, longestPart + MOST_REPEATED)) {
                return Optional.empty();
            }
            items.put(item.getKey(), value);
        }
        return Optional.of(new Select(
                outer.kind() == Select.Kind.PROJECT ? inner.kind() : outer.kind(),
                items,
                inner.from(),
                outer.kind() == Select.Kind.JOIN
                        ? Stream.concat(inner.available().stream(), fromRight()).toList()
                        : inner.available(),
                inner.clauses() + SqlText.substituted(outer.clauses(), computed)));
    }
}
