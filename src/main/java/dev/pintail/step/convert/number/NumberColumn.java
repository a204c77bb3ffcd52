package dev.pintail.step.convert.number;

import dev.pintail.plan.SourceFile;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.convert.ColumnFiles;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * How a column is converted to numbers.
 *
 * @param forms of its text, each with the files that have it
 * @param isStored whether a row's value is stored as a number, to which no file's decimal mark applies
 */
record NumberColumn(ColumnFiles source, Map<NumberForm, List<SourceFile>> forms, Expr isStored, NumberForm ofStored) {
    Expr convert(RowBuilder row) {
        Block block = row.block();
        Supplier<Expr> number = () -> ofStored.convert(row, source.field());
        Supplier<Expr> text = () -> source.convertByFile(block, forms, form -> form.convert(row, source.field()));
        if (isStored instanceof Expr.Literal) {
            return (isStored.equals(Exprs.TRUE) ? number : text).get();
        }
        Expr stored = block.let("stored", isStored);
        return Exprs.when(
                stored, block.branch(stored, number), block.branch(block.let("written", Exprs.not(stored)), text));
    }
}
