package dev.pintail.step.convert.number;

import dev.pintail.plan.Field;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.convert.ColumnFiles;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the rows whose value a file stored as a number, in a column that also holds text. */
final class StoredNumbers {
    private StoredNumbers() {}

    static Expr inRow(ColumnFiles source) {
        Field field = source.field();
        Table table = source.table();
        List<SourceFile> files = source.files();
        if (field.type().is(Type.Kind.JSON)) {
            return Exprs.isTrue(Exprs.not(Op.STARTS_WITH.of(Exprs.cast(field.column(), Type.TEXT), "\"")));
        } else if (field.type().isNumber()) {
            return Exprs.TRUE;
        }
        for (Rel rel = table.rel(); Rels.isRowByRow(rel); rel = rel.inputs().get(0)) {
            if (rel instanceof Rel.Unnest unnest) {
                for (Definition items : unnest.items()) {
                    if (items.column().equals(field.column()) && items.value() instanceof Expr.Call list) {
                        return wasNumberItem(list, unnest.index());
                    }
                }
            }
        }
        Set<String> numbers = new HashSet<>();
        Set<String> texts = new HashSet<>();
        if (source.perRow() && files.size() > 1) {
            sortStackedFiles(table.rel(), field.column(), numbers, texts);
        }
        // Two sheets of one workbook have the same name, so a row's origin cannot tell them apart.
        numbers.removeAll(texts);
        List<SourceFile> numeric =
                files.stream().filter(file -> numbers.contains(file.shown())).toList();
        return numbers.isEmpty() ? Exprs.FALSE : source.isFrom(numeric);
    }

    private static boolean wasNumber(Expr value) {
        return value instanceof Expr.Cast cast && cast.value().type().isNumber();
    }

    /** Melting columns of numbers with one of text casts them to text. */
    private static Expr wasNumberItem(Expr.Call list, Column index) {
        List<Expr> flags = list.children().stream()
                .map(item -> Exprs.expr(wasNumber(item)))
                .toList();
        return list.op() == Op.LIST && flags.contains(Exprs.TRUE)
                ? Op.ITEM.of(Op.LIST.over(flags), index)
                : Exprs.FALSE;
    }

    /** Stacking numbers on text casts them to text. This finds the files in which they were numbers. */
    private static void sortStackedFiles(Rel rel, Column column, Set<String> numbers, Set<String> texts) {
        for (Rel node : Rels.inputsFirst(List.of(rel))) {
            if (node instanceof Rel.Union union && union.columns().contains(column)) {
                int place = union.columns().indexOf(column);
                for (int i = 0; i < union.inputs().size(); i++) {
                    sortStackedFiles(union.inputs().get(i), union.parts().get(i).get(place), numbers, texts);
                }
                return;
            }
        }
        boolean wasNumber = rel instanceof Rel.Compute compute
                && compute.definitions().stream()
                        .anyMatch(definition -> definition.column().equals(column) && wasNumber(definition.value()));
        ColumnFiles.filesOf(Rels.scans(List.of(rel))).forEach(file -> (wasNumber ? numbers : texts).add(file.shown()));
    }
}
