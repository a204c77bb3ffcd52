package dev.pintail.sql.spark;

import dev.pintail.format.PartLabels;
import dev.pintail.plan.Output;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.Macros;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.ScriptParts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Parts in a Spark script: each is a folder, as any output is, which a statement that is put together as text writes. */
final class SparkParts extends ScriptParts {
    private static final int SLOTS_A_LINE = 1;

    private final SparkExport script;
    private final String folder;
    private final String stem;
    private final String view;
    private final String labels;
    private final PrintedRelation rows;

    /** Adds the view of the rows with their labels, and the checks that must pass before any output is written. */
    SparkParts(SparkExport script, Output output, String path, PrintedRelation relation, Macros macros) {
        super(output, script.dialect());
        this.script = script;
        this.folder = path.replaceFirst("[^/]*$", "");
        this.stem = path.substring(folder.length(), path.length() - extension.length());
        if (stem.matches("(?s)[._].*")) {
            throw SparkLimitation.HIDDEN_FILE.refusal();
        }
        this.view = name("_parts");
        this.labels = name("_labels");
        this.rows = new PrintedRelation(view, relation.columns(), null, List.of(), 0);
        ExprPrinter exprs = relation.exprs(dialect);
        add("CREATE OR REPLACE TEMP VIEW " + view + " AS\n" + relation.with() + "SELECT *, " + label(macros, exprs)
                + " AS " + FILE + ",\n  array(" + exprs.list(keys()) + ") AS " + VALUES + "\n"
                + relation.checkedFrom(dialect));
        add("DECLARE OR REPLACE VARIABLE " + labels + " ARRAY<STRING>");
        add("SET VARIABLE " + labels + " = (SELECT array_sort(collect_set(" + FILE + ")) FROM " + view + ")");
        add("SELECT " + error(tooMany()) + ")\nWHERE size(" + labels + ") > " + slots);
    }

    private String name(String ending) {
        return dialect.identifier(script.relations.fresh(output.step() + ending));
    }

    private void add(String sql) {
        script.add(output.step(), sql, false, null);
    }

    private String error(String message) {
        return "raise_error(" + SparkCode.text(ExportPrinter.inStep(output.step(), message));
    }

    @Override
    protected String percentEncoded(String text, String condition) {
        return "array_join(zip_with(regexp_extract_all(" + text + ", '(?s).', 0), sequence(1, length(" + text
                + ")), (c, i) -> if(\n    " + condition + ",\n    regexp_replace(hex(c), '..', '%$0'), c)), '')";
    }

    /** All that comes before a part's label in its path, and all after it. */
    private List<String> around(String start) {
        return output.parts().hive() ? List.of(start, stem + extension) : List.of(start + stem, extension);
    }

    String guardNames() {
        // Spark would work out the error before a HAVING.
        return "SELECT " + error(NAME_CLASH) + " || string(spellings))\nFROM (SELECT lower(" + FILE
                + ") AS label, collect_set(" + VALUES + ") AS spellings FROM " + view
                + " GROUP BY 1)\nWHERE size(spellings) > 1 OR exists(split(label, '/'), name -> octet_length(name) > "
                + PartLabels.LONGEST_VALUE_BYTES + ")";
    }

    /** Spark fails at a pattern that matches nothing, so the pattern also matches a hidden folder, which is written first. */
    String guardEarlier() {
        String marker = "." + stem + extension + ".parts";
        String files = name("_earlier");
        String pattern = SparkCode.exactly(folder) + "{" + SparkCode.exactly(marker) + "," + SparkCode.exactly(stem)
                + "*" + SparkCode.exactly(extension) + ",*=*}";
        String named = "/" + Pattern.quote(stem) + "(-[^/]*)?" + Pattern.quote(extension) + "(/part-[^/]*)?$";
        List<String> around = around("/");
        String leftOver = replaces()
                ? "\n  AND NOT exists(" + labels + ", label -> contains(path, " + SparkCode.text(around.get(0))
                        + " || label || " + SparkCode.text(around.get(1) + "/part-") + "))"
                : "";
        return "INSERT OVERWRITE DIRECTORY " + SparkCode.text(folder + marker)
                + " USING text SELECT '';\nCREATE OR REPLACE TEMP VIEW " + files
                + "\nUSING binaryFile OPTIONS (path " + SparkCode.text(pattern)
                + ", recursiveFileLookup true);\nSELECT " + error(EARLIER_FILE) + " || path)\nFROM "
                + files + " WHERE rlike(path, " + SparkCode.text(named) + ")" + leftOver;
    }

    /** A label has no quote or backslash, so it stays text within the statement. */
    void write() {
        SparkWriting writing = SparkWriting.of(script, written(), rows, Optional.of(FILE));
        String lines = name("_lines");
        add("CREATE OR REPLACE TEMP VIEW " + lines + " AS\n" + writing.rows());
        List<String> around = around(folder);
        String path = SparkCode.text(around.get(0)).replaceFirst("'$", "").replace("%", "%%") + "%1$s"
                + SparkCode.text(around.get(1)).substring(1).replace("%", "%%");
        String template = "INSERT OVERWRITE DIRECTORY " + path + " USING "
                + (writing.format() + " SELECT " + writing.columns() + " FROM " + lines).replace("%", "%%") + " WHERE "
                + FILE + " = '%1$s' OR " + FILE + " IS NULL " + writing.order();
        String statements = name("_writes");
        String next = name("_next");
        add("DECLARE OR REPLACE VARIABLE " + statements + " ARRAY<STRING>; DECLARE OR REPLACE VARIABLE " + next
                + " STRING");
        add("SET VARIABLE " + statements + " = transform(" + labels + ", label -> format_string(\n  "
                + SparkCode.text(template) + ", label))");
        script.add(
                output.step(),
                repeated(
                        slots,
                        SLOTS_A_LINE,
                        slot -> "SET VARIABLE " + next + " = coalesce(get(" + statements + ", " + (slot - 1)
                                + "), 'SELECT 1 LIMIT 0'); EXECUTE IMMEDIATE " + next),
                true,
                output);
    }
}
