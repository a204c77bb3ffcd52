package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.CellRange;
import dev.pintail.plan.NameMatching;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the new columns in their order, except that a column to which the workbook refers by position stays there. */
final class ColumnLayout {
    private final ExistingSheet old;
    private final List<String> names;

    /** For each old column that the new data has, its index there. */
    private final Map<ExistingSheet.Column, Integer> matched = new HashMap<>();

    /**
     * A column of the sheet that is written.
     *
     * @param field its index in the new rows; -1 if it is calculated, or is left empty
     * @param old the column of this name that the sheet had
     */
    record Slot(String name, int field, ExistingSheet.@Nullable Column old, boolean calculated) {}

    ColumnLayout(ExistingSheet old, List<String> names) {
        this.old = old;
        this.names = names;
        for (boolean exact : List.of(true, false)) {
            for (ExistingSheet.Column column : old.columns) {
                Optional<String> name =
                        NameMatching.match(column.name, names).filter(found -> !exact || found.equals(column.name));
                if (name.isPresent() && !matched.containsValue(names.indexOf(name.get()))) {
                    matched.putIfAbsent(column, names.indexOf(name.get()));
                }
            }
        }
    }

    /** The old columns with formulas that the new data has no values for. */
    List<ExistingSheet.Column> formulaColumns() {
        return old.columns.stream()
                .filter(column -> column.hasFormulas() && !matched.containsKey(column))
                .toList();
    }

    boolean stays(ExistingSheet.Column column) {
        return matched.containsKey(column) || column.hasFormulas();
    }

    /** For a sheet on which nothing depends. */
    List<Slot> asGiven() {
        Map<Integer, ExistingSheet.Column> byField = new HashMap<>();
        matched.forEach((column, field) -> byField.put(field, column));
        return IntStream.range(0, names.size())
                .mapToObj(field -> new Slot(names.get(field), field, byField.get(field), false))
                .toList();
    }

    List<Slot> fitting(SheetUsage usage, String sheet) {
        CellRange used = old.withFooter();
        NavigableMap<Integer, Slot> fixed = new TreeMap<>();
        for (ExistingSheet.Column column : old.columns) {
            Optional<String> byPosition = usage.ofPosition(used, column.position);
            int index = column.position - used.left();
            Integer field = matched.get(column);
            Optional<String> user = usage.ofValues(used, column);
            if (field != null) {
                if (user.isPresent() && old.isCalculated(column)) {
                    throw Diagnostic.failed("The rows would replace the formulas in the column "
                                    + Wording.quote(column.name) + " of the sheet " + Wording.quote(sheet)
                                    + ", which is used by " + user.get() + ".")
                            .withHint(
                                    "Remove the column before this step to keep the formulas, or clear them in the workbook.")
                            .error();
                }
                column.needsNumbers = column.isNumeric() ? user.orElse(null) : null;
                if (byPosition.isPresent() || usage.usesAnyPosition()) {
                    fixed.put(index, new Slot(column.name, field, column, false));
                }
            } else if (old.isCalculated(column)) {
                fixed.put(index, new Slot(column.name, -1, column, true));
            } else if (column.hasFormulas()) {
                throw Diagnostic.failed(
                                "Column " + CellRange.letters(column.position) + " of the sheet " + Wording.quote(sheet)
                                        + " has formulas that are not the same in every row, so they cannot be filled down the new rows.")
                        .withHint(
                                "Fill one formula down the whole column, move the formulas to another sheet, or write a column "
                                        + Wording.quote(column.name) + ".")
                        .error();
            } else if (user.isPresent()) {
                throw missing(column, sheet, user.get());
            }
        }
        List<Slot> slots = new ArrayList<>();
        for (Slot slot : asGiven()) {
            if (fixed.values().stream().noneMatch(each -> each.field == slot.field)) {
                while (fixed.containsKey(slots.size())) {
                    slots.add(fixed.get(slots.size()));
                }
                // Formulas and pivot tables know a column by the workbook's spelling.
                slots.add(
                        slot.old == null || usage.isEmpty()
                                ? slot
                                : new Slot(slot.old.name, slot.field, slot.old, false));
            }
        }
        while (!fixed.isEmpty() && slots.size() <= fixed.lastKey()) {
            Slot slot = fixed.get(slots.size());
            slots.add(slot != null ? slot : gap(slots));
        }
        return slots;
    }

    /** An empty column that keeps the later ones in place, under the name of one that has gone. */
    private Slot gap(List<Slot> slots) {
        ExistingSheet.Column gone = old.columns.stream()
                .filter(column -> !stays(column) && slots.stream().noneMatch(slot -> column.equals(slot.old)))
                .findFirst()
                .orElseThrow();
        return new Slot(gone.name, -1, gone, false);
    }

    private DiagnosticException missing(ExistingSheet.Column column, String sheet, String user) {
        List<String> added = new ArrayList<>(names);
        matched.values().forEach(field -> added.remove(names.get(field)));
        Optional<String> similar = NameSuggestions.to(column.name, added);
        String advice = similar.isEmpty()
                ? "Add it or rename a column to it"
                : "Rename " + Wording.quote(similar.get()) + " to it";
        return Diagnostic.failed("The rows have no column " + Wording.quote(column.name) + ", which is column "
                        + CellRange.letters(column.position) + " of the sheet " + Wording.quote(sheet)
                        + " and is used by " + user + ".")
                .withHint(advice + " before this step, or change the workbook.")
                .error();
    }
}
