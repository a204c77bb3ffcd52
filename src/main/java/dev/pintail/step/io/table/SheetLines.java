package dev.pintail.step.io.table;

import dev.pintail.format.workbook.SheetFile;
import dev.pintail.plan.SourceFile;
import java.util.function.LongPredicate;

/** The rows of a sheet that is read, through which a plan also finds the sheet's number formats. */
public record SheetLines(SheetFile file) implements SourceFile.Lines {
    @Override
    public void forEach(LongPredicate receiver) {
        file.rows((line, cells) -> receiver.test(line));
    }
}
