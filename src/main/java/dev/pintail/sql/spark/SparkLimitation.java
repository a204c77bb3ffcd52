package dev.pintail.sql.spark;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;

/** What a Spark script cannot do though a DuckDB script can. The manual's table is made from this list. */
public enum SparkLimitation {
    USER_SQL("run a query in DuckDB's SQL", "the `sql` step"),
    TEXT_ENCODINGS(
            "encode or decode base64 and URLs, or take letters apart",
            "`base64`, `unicodedata`, and the quoting and query functions of `urllib.parse`"),
    NESTED_PARQUET("read or write nested values in Parquet", "`read` and `write`"),
    PARQUET_TYPE("read a Parquet column of a time of day, an interval or bytes", "`read`"),
    PARQUET_NAME("name a Parquet column with a semicolon, a control character or ${", "`read` and `write`"),
    HIDDEN_FILE(
            "read a file, or write parts, whose name starts with a dot or an underscore",
            "`read`, and `write` with `partition_by`"),
    FILE_FACTS(
            "find a file's title lines, when it was written, or a row's index in it",
            "`meta['title_lines']`, `meta['created']`, and a transform's `ingestTime` and `trackerId`"),
    WEEK_CODES("read a date by its week", "`convertdates` with `%U`, `%W`, `%G`, `%V`, `%u` or `%w` in its `format`"),
    EXPONENT("format a number with an exponent", "the format `e` in `format`, f-strings and `%`"),
    MANY_PLACES("round to more than 18 places", "`round`, and the format `f`"),
    VARYING_PATTERN(
            "take a pattern, a format or a replacement from a row", "`re.sub` with a replacement that is no constant"),
    CONVERSION("make this conversion between types", "a list as plain text");

    private final String what;
    private final String affects;

    SparkLimitation(String what, String affects) {
        this.what = what;
        this.affects = affects;
    }

    /** Words that complete "a Spark script cannot ...". */
    public String what() {
        return what;
    }

    /** In Markdown. */
    public String affects() {
        return affects;
    }

    DiagnosticException refusal() {
        return Diagnostic.invalid("A Spark script cannot " + what + ".").error();
    }
}
