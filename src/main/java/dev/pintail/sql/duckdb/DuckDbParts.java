package dev.pintail.sql.duckdb;

import dev.pintail.format.FileFormat;
import dev.pintail.plan.Output;
import dev.pintail.plan.expr.Column;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.NameAllocator;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.SqlDialect;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The statements by which a script writes a file for each value of some columns. DuckDB's own partitions cannot be named as a
 * run names them, and SQL has no loop, so one prepared COPY is executed a fixed number of times.
 */
final class DuckDbParts {
    private static final int FEWEST_SLOTS = 24;
    private static final int SLOTS_A_LINE = 6;
    private static final int LONGEST_VALUE = 80;

    /** A run shortens a value of more bytes. */
    private static final int LONGEST_NAME_BYTES = 200;

    private static final String FILE = "pintail_file";
    private static final String VALUES = "pintail_values";

    private final Output output;
    private final String path;
    private final String extension;
    private final String table;
    private final String variable;
    private final String statement;
    private final long slots;

    /** @param path the SQL for the path that the step has */
    DuckDbParts(Output output, String path, NameAllocator names, SqlDialect dialect) {
        this.output = output;
        this.path = path;
        this.extension = output.shown().substring(FileFormat.extensionStart(output.shown()));
        this.table = dialect.identifier(names.fresh(output.step() + "_parts"));
        this.variable = names.fresh(output.step() + "_paths");
        this.statement = dialect.identifier(names.fresh("part"));
        this.slots = Math.max(FEWEST_SLOTS, 2 * output.parts().today());
    }

    /** What keeps a script from writing these parts, in words that complete "cannot write ...". */
    static Optional<String> refusal(Output output) {
        Output.Parts parts = output.parts();
        // To keep or merge earlier parts, it would have to read them.
        if (parts.hive() || parts.rows() > 0 || parts.merges() || parts.existing() == Output.Parts.Existing.KEEP) {
            return Optional.of("parts with 'batch_rows' or the hive layout, nor keep or merge earlier parts");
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

    private DuckDbFiles.Copy copy(ExprPrinter exprs) {
        Output written = output.of(output.table().withFields(output.writtenFields()));
        return DuckDbFiles.copy(written, exprs, Quoting::visibleText);
    }

    private String stem() {
        return "left(" + path + ", -" + extension.length() + ")";
    }

    /** Stores the rows with their files' paths. */
    String store(PrintedRelation relation, SqlDialect dialect) {
        ExprPrinter exprs = relation.exprs(dialect);
        List<Column> all = output.table().schema().columns();
        List<String> keys = all.subList(all.size() - output.parts().keys().size(), all.size()).stream()
                .map(exprs::print)
                .toList();
        String label = keys.stream()
                .map(key -> " || '-' || if(" + key + " = '', 'empty', left(regexp_replace(" + key
                        + ", '[^\\pL\\pN._ +-]', '_', 'g'), " + LONGEST_VALUE + "))")
                .collect(Collectors.joining());
        Map<String, String> columns = new LinkedHashMap<>(copy(exprs).columns());
        columns.put(FILE, stem() + label + " || " + Quoting.text(extension));
        columns.put(VALUES, "[" + String.join(", ", keys) + "]");
        return "CREATE TEMP TABLE " + table + " AS\n"
                + relation.query(dialect, columns, output.table().order().needed());
    }

    String listFiles(SqlDialect dialect) {
        return "SET VARIABLE " + dialect.identifier(variable) + " = (SELECT coalesce(list(DISTINCT " + FILE
                + "), []) FROM " + table + ")";
    }

    private String files() {
        return "getvariable(" + Quoting.text(variable) + ")";
    }

    /**
     * Stops before a part would take the place of another, or of an input.
     *
     * @param inputs the SQL for lists of their paths
     */
    String guardNames(Collection<String> inputs) {
        String input = inputs.stream()
                .map(list -> "\n  OR bool_or(list_contains([" + plain("f") + " FOR f IN " + list + "], " + plain(FILE)
                        + "))")
                .collect(Collectors.joining());
        return "SELECT " + error("The file for these values would be an input, another part, or too long a name: ")
                + " || list(DISTINCT " + VALUES + ")::VARCHAR)\nFROM " + table + " GROUP BY lower(nfc_normalize(" + FILE
                + "))\nHAVING count(DISTINCT " + VALUES + ") > 1 OR max(strlen(parse_filename(" + FILE + "))) > "
                + LONGEST_NAME_BYTES + input;
    }

    private static String plain(String path) {
        return "regexp_replace(" + path + ", '(^|/)(?:[.]?/)+', '\\1', 'g')";
    }

    String guardCount() {
        String none = output.parts().allowEmpty() ? "" : " OR len(" + files() + ") = 0";
        return "SELECT " + error("This script writes from 1 to " + slots + " parts. " + ExportPrinter.EXPORT_AGAIN)
                + ")\nWHERE len(" + files() + ") > " + slots + none;
    }

    /** A script cannot delete a file, nor tell whether replacing one would lose rows. */
    String guardEarlier() {
        String stem = "regexp_replace(" + stem() + ", '[*?\\[]', '[\\0]', 'g')";
        String found = "[" + stem + " || " + Quoting.text(extension) + ",\n  " + stem + " || "
                + Quoting.text("-*" + extension) + ",\n  regexp_replace(" + stem + ", '[^/]*$', '*=*/**/\\0') || "
                + Quoting.text("*" + extension) + "]";
        String leftOver = output.parts().existing() == Output.Parts.Existing.REPLACE
                ? "\nWHERE NOT list_contains([parse_filename(f) FOR f IN " + files() + "], parse_filename(file))"
                : "";
        return "SELECT " + error("Move or delete this file of an earlier run: ") + " || file)\nFROM glob(" + found + ")"
                + leftOver;
    }

    private String error(String message) {
        return "error(" + Quoting.text(ExportPrinter.inStep(output.step(), message));
    }

    /** An execution beyond the last file has no rows, and writes nothing. */
    String write(ExprPrinter exprs) {
        StringBuilder sql = new StringBuilder(
                "PREPARE " + statement + " AS COPY (SELECT * EXCLUDE (" + FILE + ", " + VALUES + ") FROM " + table
                        + " WHERE " + FILE + " = " + files() + "[$1])\nTO (coalesce(" + files() + "[$1], " + stem()
                        + " || '.unused'))\n("
                        + copy(exprs).options() + ", COMPRESSION " + DuckDbFiles.compression(output)
                        + ", WRITE_EMPTY_FILE false)");
        for (long slot = 0; slot < slots; slot++) {
            sql.append(slot % SLOTS_A_LINE == 0 ? ";\n" : "; ")
                    .append("EXECUTE ")
                    .append(statement)
                    .append('(')
                    .append(slot + 1)
                    .append(')');
        }
        return sql.toString();
    }
}
