package dev.pintail.format.workbook;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.CellRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The cells of a sheet that lack their value, and its hidden rows. They matter only among the data. */
final class SheetChecks {
    private final Map<SheetRows.Missing, List<Place>> missing = new EnumMap<>(SheetRows.Missing.class);
    private final BitSet hidden = new BitSet();

    /** So many cells of one row, of which the first is in this column. */
    private record Place(int row, int column, int cells) {}

    void note(SheetRows.Row row, CellRange range) {
        if (row.hidden()) {
            hidden.set(row.number());
        }
        for (int column = range.left(); column < Math.min(row.values().size(), range.right() + 1); column++) {
            if (row.get(column) instanceof SheetRows.Missing kind) {
                List<Place> places = missing.computeIfAbsent(kind, unused -> new ArrayList<>());
                Place last = places.isEmpty() ? null : places.get(places.size() - 1);
                if (last != null && last.row == row.number()) {
                    places.set(places.size() - 1, new Place(last.row, last.column, last.cells + 1));
                } else {
                    places.add(new Place(row.number(), column, 1));
                }
            }
        }
    }

    boolean isEmpty() {
        return missing.isEmpty() && hidden.isEmpty();
    }

    /** @param strict whether a formula with no result fails the file: a spreadsheet would show a value there */
    List<Diagnostic> about(FileContent content, BitSet dataRows, boolean strict) {
        List<Diagnostic> found = new ArrayList<>();
        Optional<String> formulas = among(dataRows, SheetRows.Missing.RESULT, "formula")
                .map(some -> "has " + some + " saved without a result");
        if (formulas.isPresent() && strict) {
            throw content.failure(formulas.get() + ".")
                    .withHint("Open it in a spreadsheet and save it, which stores the results."
                            + " Or set 'errors' to raise to read such cells as None.")
                    .withFix(new Fix("Read them as None", "errors", "raise"))
                    .error();
        }
        formulas.ifPresent(text -> found.add(content.warning(text + ", read as None.")));
        among(dataRows, SheetRows.Missing.ERROR, "cell")
                .ifPresent(some -> found.add(content.warning("has " + some + " with an error, read as None.")));
        int[] unseen = hidden.stream().filter(dataRows::get).toArray();
        if (unseen.length > 0) {
            found.add(Diagnostic.note(Wording.quote(content.shown()) + " has "
                    + some(unseen.length, "hidden row", "row " + unseen[0]) + ", read like the others."));
        }
        return found;
    }

    private Optional<String> among(BitSet dataRows, SheetRows.Missing kind, String noun) {
        List<Place> places = missing.getOrDefault(kind, List.of()).stream()
                .filter(place -> dataRows.get(place.row))
                .toList();
        if (places.isEmpty()) {
            return Optional.empty();
        }
        long count = places.stream().mapToLong(Place::cells).sum();
        return Optional.of(some(count, noun, CellRange.address(places.get(0).column, places.get(0).row)));
    }

    private static String some(long count, String noun, String first) {
        return Wording.count(count, noun) + (count == 1 ? " (" : " (the first is ") + first + ")";
    }
}
