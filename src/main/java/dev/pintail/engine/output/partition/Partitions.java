package dev.pintail.engine.output.partition;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.ArrayList;
import java.util.List;

/**
 * A table of the engine whose rows are sorted by partition.
 *
 * @param fields its first columns, which are written
 */
record Partitions(String table, List<Field> fields, List<Range> ranges) {
    static final int MOST_FILES = 5_000;

    /** The rows of one partition. */
    record Range(String label, long first, long rows) {
        long end() {
            return first + rows;
        }
    }

    /** The rows from one index to before another. */
    Table rows(String step, long from, long to) {
        List<Field> own = new ArrayList<>();
        List<Field> numbered = new ArrayList<>();
        for (Field field : fields) {
            Column column = Column.root(field.name(), field.type());
            own.add(new Field(field.name(), column));
            numbered.add(new Field("c" + numbered.size(), column));
        }
        Table all = Table.scan(step, new Source.Stored(table), numbered, List.of());
        Column index = all.order().keys().get(0).column();
        return all.filter(Exprs.and(Op.AT_MOST.of(from, index), Op.LESS.of(index, to)))
                .withFields(own);
    }

    static DiagnosticException tooMany() {
        return Diagnostic.failed("The rows would go to more than " + Wording.count(MOST_FILES, "file") + ".")
                .withHint("Give 'partition_by' columns with fewer values, or raise 'batch_rows'.")
                .error();
    }
}
