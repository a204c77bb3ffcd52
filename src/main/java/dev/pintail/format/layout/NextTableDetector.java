package dev.pintail.format.layout;

import dev.pintail.format.RawRecord;
import dev.pintail.format.ReadSettings;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the header of another table below the rows of one. */
final class NextTableDetector {
    private NextTableDetector() {}

    /** Whether the record may stand above a header. */
    static boolean mayBeTitle(RawRecord record) {
        return record.filled() <= 1 || record.isBlank() || record.isComment(0);
    }

    /**
     * The number of coming records that stand above the next table's header, or -1 if there is no such header.
     *
     * @param header that of the table so far
     */
    static int find(TableSection section, RawRecord header, ReadSettings settings, List<RawRecord> coming) {
        int index = 0;
        while (index < coming.size() && mayBeTitle(coming.get(index))) {
            index++;
        }
        RawRecord names = index < coming.size() ? coming.get(index) : null;
        if (names == null || !names.isNames() || names.label().endsWith(":")) {
            return -1;
        }
        List<RawRecord> between = coming.subList(0, index);
        boolean setOff = section.isAtGap() || between.stream().anyMatch(line -> line.isBlank() || line.isComment(0));
        Optional<RawRecord> row = coming.stream().skip(index + 1L).findFirst().filter(line -> !line.isBlank());
        List<Integer> numeric = section.statistics.typedColumns(section.statistics.width());
        boolean aboveValues =
                row.filter(line -> line.filled() > 1 && !line.isNames()).isPresent();
        boolean resized = (names.size() != section.width() || names.reach() > header.reach())
                && row.filter(line -> line.size() == names.size() || line.reach() == names.reach())
                        .isPresent();
        List<String> misplaced = numeric.stream()
                .map(names::text)
                .filter(text -> CellShape.of(text) == CellShape.TEXT)
                .toList();
        // One word in lower case, below a single row, is as likely a bad value as a name.
        boolean outOfPlace = !misplaced.isEmpty()
                && (section.statistics.rows() > 1
                        || misplaced.size() > 1
                        || index > 0
                        || settings.table().isPresent()
                        || !Character.isLowerCase(misplaced.get(0).charAt(0))
                        || header.texts().contains(misplaced.get(0)));
        List<RawRecord> following = coming.stream()
                .skip(index + 1L)
                .takeWhile(line -> !line.isBlank())
                .toList();
        // A name does not come again in its own column.
        boolean recurs = misplaced.size() == 1
                && index == 0
                && !resized
                && !section.repeatsHeader(names)
                && IntStream.range(0, names.size())
                        .filter(names::isFilled)
                        .anyMatch(column -> following.stream()
                                .anyMatch(below -> below.text(column).equals(names.text(column))));
        boolean found = setOff
                ? section.repeatsHeader(names)
                        || (resized && !TotalLabels.isRemark(names.label()))
                        || (aboveValues && (outOfPlace || (numeric.isEmpty() && index > 0)))
                        || (numeric.isEmpty()
                                && row.filter(line -> line.filled() > 1).isPresent()
                                && (between.stream().anyMatch(line -> !line.isBlank())
                                        || 2 * ColumnNameHeuristics.namesIn(names, header, following)
                                                >= names.filled()))
                : index > 0 && aboveValues && (resized || outOfPlace);
        // What stands right below the rows, before a blank line, still belongs to them.
        boolean own = section.isAtGap()
                || coming.get(0).isComment(0)
                || between.stream().noneMatch(RawRecord::isBlank);
        return found && own && !recurs ? index : -1;
    }
}
