package dev.pintail.sql;

import dev.pintail.format.FileFormat;
import dev.pintail.format.PartLabels;
import dev.pintail.plan.Output;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.LongFunction;

/**
 * The statements by which a script writes a file for each value of some columns. An engine's own partitions cannot be named
 * as a run names them, and SQL has no loop, so one statement is executed a fixed number of times.
 */
public abstract class ScriptParts {
    protected static final String FILE = "pintail_file";
    protected static final String VALUES = "pintail_values";
    protected static final String NAME_CLASH =
            "The file for these values would be an input, another part, or too long a name: ";
    protected static final String EARLIER_FILE = "Move or delete this file of an earlier run: ";
    private static final int FEWEST_SLOTS = 24;

    protected final Output output;
    protected final SqlDialect dialect;
    protected final String extension;
    protected final long slots;

    protected ScriptParts(Output output, SqlDialect dialect) {
        this.dialect = dialect;
        this.output = output;
        this.extension = output.shown().substring(FileFormat.extensionStart(output.shown()));
        this.slots = Math.max(FEWEST_SLOTS, 2 * output.parts().today());
    }

    /** What keeps a script from writing an output, in words that complete "cannot write ...". */
    public static Optional<String> refusal(Output output) {
        Output.Parts parts = output.parts();
        if (parts.keys().isEmpty()) {
            return output.refusal();
        }
        // To keep or merge earlier parts, it would have to read them.
        if (parts.rows() > 0 || parts.merges() || parts.existing() == Output.Parts.Existing.KEEP) {
            return Optional.of("parts with 'batch_rows', nor keep or merge earlier parts");
        }
        return new Output(
                        output.table(),
                        output.format(),
                        output.path(),
                        output.shown(),
                        Output.Parts.ONE_FILE,
                        output.connection())
                .refusal();
    }

    /** SQL for a text with some characters as % and hex digits. The condition knows each as c, and its place from 1 as i. */
    protected abstract String percentEncoded(String text, String condition);

    /** The output without the texts of its keys. */
    protected final Output written() {
        return output.of(output.table().withFields(output.writtenFields()));
    }

    protected final List<Column> keys() {
        List<Column> all = output.table().schema().columns();
        return all.subList(all.size() - output.parts().keys().size(), all.size());
    }

    /** SQL for what a row's keys add to the path; see {@link PartLabels}. */
    protected final String label(Macros macros, ExprPrinter exprs) {
        Column value = Column.root("cell", Type.TEXT);
        boolean hive = output.parts().hive();
        String spelling = macros.define(
                "part_name",
                "A value as a part of a path.",
                List.of(value),
                Type.TEXT,
                own -> hive ? hiveValue(value, own) : own.bare(flatValue(value)));
        StringJoiner label = new StringJoiner(" || ");
        for (int i = 0; i < keys().size(); i++) {
            String before =
                    hive ? PartLabels.hivePrefix(output.parts().keys().get(i).name()) : "-";
            label.add(exprs.print(Exprs.expr(before)) + " || " + spelling + "(" + exprs.print(keys().get(i)) + ")"
                    + (hive ? " || '/'" : ""));
        }
        return label.toString();
    }

    private static Expr flatValue(Expr value) {
        Expr safe = Op.REGEX_REPLACE_ALL.of(value, PartLabels.UNSAFE, "_");
        return Exprs.when(Op.EQUAL.of(value, ""), PartLabels.EMPTY, Op.SLICE.of(safe, 1, PartLabels.LONGEST_VALUE));
    }

    private String hiveValue(Expr value, ExprPrinter exprs) {
        String text = exprs.print(value);
        String none = exprs.print(Exprs.expr(PartLabels.HIVE_NULL));
        Column character = Column.root("c", Type.TEXT);
        String unsafe = new ExprPrinter(dialect, Map.of(character, "c"))
                .bare(Op.REGEX_SEARCH.of(character, PartLabels.HIVE_UNSAFE));

        String condition = unsafe + " OR (i = length(" + text + ") AND c IN ('.', ' ')) OR " + text + " = " + none;
        return "if(" + text + " = '', " + none + ",\n  " + percentEncoded(text, condition) + ")";
    }

    protected final boolean replaces() {
        return output.parts().existing() == Output.Parts.Existing.REPLACE;
    }

    protected final String tooMany() {
        return "This script writes at most " + slots + " parts. For more, export the project again with this data.";
    }

    /** Statements for the numbers from 1, several to a line. */
    protected static String repeated(long count, int onALine, LongFunction<String> statement) {
        StringBuilder sql = new StringBuilder(statement.apply(1));
        for (long slot = 1; slot < count; slot++) {
            sql.append(slot % onALine == 0 ? ";\n" : "; ").append(statement.apply(slot + 1));
        }
        return sql.toString();
    }
}
