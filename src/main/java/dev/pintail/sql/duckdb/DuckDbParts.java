package dev.pintail.sql.duckdb;

import dev.pintail.format.PartLabels;
import dev.pintail.plan.Output;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.Macros;
import dev.pintail.sql.NameAllocator;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.ScriptParts;
import dev.pintail.sql.SqlDialect;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Parts in a DuckDB script: a prepared COPY is executed for each. */
final class DuckDbParts extends ScriptParts {
    private static final int SLOTS_A_LINE = 6;

    private final String path;
    private final NameAllocator names;
    private final String table;
    private final String variable;

    /** @param path the SQL for the path that the step has */
    DuckDbParts(Output output, String path, NameAllocator names, SqlDialect dialect) {
        super(output, dialect);
        this.path = path;
        this.names = names;
        this.table = dialect.identifier(names.fresh(output.step() + "_parts"));
        this.variable = names.fresh(output.step() + "_paths");
    }

    @Override
    protected String percentEncoded(String text, String condition) {
        return "array_to_string(list_transform(regexp_extract_all(" + text + ", '(?s).'), lambda c, i: if(\n    "
                + condition + ",\n    regexp_replace(hex(c), '..', '%\\0', 'g'), c)), '')";
    }

    private DuckDbFiles.Copy copy(ExprPrinter exprs) {
        return DuckDbFiles.copy(written(), exprs, Quoting::visibleText);
    }

    private String stem() {
        return "left(" + path + ", -" + extension.length() + ")";
    }

    /** Stores the rows with their files' paths. */
    String store(PrintedRelation relation, Macros macros) {
        ExprPrinter exprs = relation.exprs(dialect);
        String label = label(macros, exprs);
        Map<String, String> columns = new LinkedHashMap<>(copy(exprs).columns());
        columns.put(
                FILE,
                output.parts().hive()
                        ? "regexp_replace(" + path + ", '[^/]*$', '') || " + label + " || regexp_extract(" + path
                                + ", '[^/]*$')"
                        : stem() + " || " + label + " || " + Quoting.text(extension));
        columns.put(VALUES, "[" + exprs.list(keys()) + "]");
        return "CREATE TEMP TABLE " + table + " AS\n"
                + relation.query(dialect, columns, output.table().order().needed());
    }

    String listFiles() {
        return "SET VARIABLE " + dialect.identifier(variable) + " = (SELECT coalesce(list(DISTINCT " + FILE
                + "), []) FROM " + table + ")";
    }

    String files() {
        return "getvariable(" + Quoting.text(variable) + ")";
    }

    /**
     * Stops before a part would take the place of another, or of an input.
     *
     * @param inputs the SQL for the list of their paths
     */
    String guardNames(String inputs) {
        String input = "\n  OR bool_or(list_contains([" + DuckDbFiles.plain("f") + " FOR f IN " + inputs + "], "
                + DuckDbFiles.plain(FILE) + "))";
        return "SELECT " + error(NAME_CLASH) + " || list(DISTINCT " + VALUES + ")::VARCHAR)\nFROM " + table
                + " GROUP BY lower(nfc_normalize(" + FILE + "))\nHAVING count(DISTINCT " + VALUES
                + ") > 1 OR max(list_max([strlen(name) FOR name IN parse_path(" + FILE + ")])) > "
                + PartLabels.LONGEST_VALUE_BYTES + input;
    }

    String guardCount() {
        return "SELECT " + error(tooMany()) + ")\nWHERE " + "len(" + files() + ") > " + slots;
    }

    /** A script cannot delete a file, nor tell whether replacing one would lose rows. */
    String guardEarlier() {
        String stem = DuckDbFiles.escaping(stem());
        String found = "[" + stem + " || " + Quoting.text(extension) + ",\n  " + stem + " || "
                + Quoting.text("-*" + extension) + ",\n  regexp_replace(" + stem + ", '[^/]*$', '*=*/**/\\0') || "
                + Quoting.text("*" + extension) + "]";
        String leftOver = replaces()
                ? "\nWHERE NOT list_contains([" + DuckDbFiles.plain("f") + " FOR f IN " + files() + "],\n  "
                        + DuckDbFiles.plain("replace(file, '\\', '/')") + ")"
                : "";
        return "SELECT " + error(EARLIER_FILE) + " || file)\nFROM glob(" + found + ")" + leftOver;
    }

    private String error(String message) {
        return "error(" + Quoting.text(ExportPrinter.inStep(output.step(), message));
    }

    /** DuckDB makes one level of folders at a time. */
    String makeFolders() {
        int depth = keys().size();
        String folders = names.fresh(output.step() + "_folders");
        String statement = dialect.identifier(names.fresh("folder"));
        String parents = IntStream.rangeClosed(1, depth)
                .mapToObj(levels -> "regexp_replace(f, '(/[^/]*){" + levels + "}$', '')")
                .collect(Collectors.joining(", "));
        return "SET VARIABLE " + dialect.identifier(folders) + " = list_sort(list_distinct(flatten(\n  [[" + parents
                + "] FOR f IN " + files()
                + "])));\nPREPARE " + statement + " AS\n"
                + DuckDbFiles.makeFolder("(coalesce(getvariable(" + Quoting.text(folders) + ")[$1], '.'))") + ";\n"
                + executions(statement, slots * depth);
    }

    /** An execution beyond the last file has no rows, and writes nothing. */
    String write(ExprPrinter exprs) {
        String statement = dialect.identifier(names.fresh("part"));
        return "PREPARE " + statement + " AS COPY (SELECT * EXCLUDE (" + FILE + ", " + VALUES + ") FROM " + table
                + " WHERE " + FILE + " = " + files()
                + "[$1])\nTO (coalesce(" + files() + "[$1], " + stem() + " || '.unused'))\n("
                + copy(exprs).options() + ", COMPRESSION "
                + DuckDbFiles.compression(output) + ", WRITE_EMPTY_FILE false);\n" + executions(statement, slots);
    }

    static String executions(String statement, long count) {
        return repeated(count, SLOTS_A_LINE, slot -> "EXECUTE " + statement + "(" + slot + ")");
    }
}
