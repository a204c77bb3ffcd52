package dev.pintail.ui.grid;

import dev.pintail.diagnostic.Wording;
import dev.pintail.format.workbook.CellFormat;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.expr.Type;
import dev.pintail.workspace.inspect.ColumnChanges;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * What a grid shows about its columns beside their values.
 *
 * @param marked those that the step has made, or made others from
 * @param changes empty unless the grid shows them inline
 * @param leads those of which the first that the grid has is to be in view
 * @param sheet how the rows are written to a workbook, if the step does that
 */
public record ColumnMarks(Set<String> marked, ColumnChanges changes, List<String> leads, Optional<Output.Sheet> sheet) {
    /** Its type, and what the step has done to it. */
    String caption(Field field) {
        String type = field.type().label();
        Type was = changes.retyped().get(field.name());
        String oldName = changes.renamed().get(field.name());
        if (was != null) {
            return was.label() + " → " + type;
        } else if (oldName != null) {
            return type + " · was " + Wording.oneLine(oldName);
        } else if (isAdded(field)) {
            return type + " · new";
        }
        return sheet.map(options -> options.totals().get(field.name()))
                .map(total -> type + " · " + total.name().toLowerCase(Locale.ROOT))
                .orElse(type);
    }

    boolean isAdded(Field field) {
        return changes.added().contains(field.name());
    }

    Optional<CellFormat> format(Field field) {
        return sheet.map(options -> options.formats().get(field.name()));
    }
}
