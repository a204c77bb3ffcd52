package dev.pintail.sql.postgres;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;

/** What a PostgreSQL script cannot do though a DuckDB script can. The manual's table is made from this list. */
public enum PostgresLimitation {
    FILE_INPUT("read a file", "`read`, `currency`, and every other step that reads rows from a file"),
    FILE_OUTPUT("write a file", "`write`"),
    TEXT_ENCODINGS(
            "encode or decode base64 and URLs, or take letters apart",
            "`base64`, `unicodedata`, and the quoting and query functions of `urllib.parse`"),
    OTHER_DATABASE("use a database of another kind", "`readdb` and `writedb`"),
    TWO_DATABASES("use two databases, or two search paths", "`readdb` and `writedb`"),
    ENCODING("use a database whose encoding is not UTF-8", "`readdb` and `writedb`"),
    ARRAY_COLUMN("read an array of anything but integers, decimals, booleans, texts, dates or UUIDs", "`readdb`"),
    USER_SQL("run a query in DuckDB's SQL", "the `sql` step; put the query in `readdb`"),
    SECRET("use a secret parameter", "a parameter with `env`"),
    ROW_INDEX("find a row's index in its source", "a transform's `trackerId`"),
    NUL("hold the character U+0000 in a text", "a constant with that character"),
    NESTED_LIST("make a list of lists", "a comprehension whose items are lists"),
    CONVERSION("make this conversion between types", "a list as plain text"),
    SHA1("calculate SHA-1", "`hashlib.sha1`"),
    VARYING_PATTERN(
            "take a pattern, a format, a replacement or a time zone from a row",
            "`re.sub`, and Excel's wildcards, with an argument that is no constant"),
    EMPTY_MATCH("find all matches of a pattern that can match an empty text", "`re.sub`, `re.findall` and `re.split`"),
    PATTERN(
            "match this pattern exactly as a run does",
            "a group that is captured within a repetition of varying length, a repetition of what may be empty, or a count above 255"),
    WEEK_CODES("read a date by its week", "`convertdates` with `%U`, `%W`, `%G`, `%V`, `%u` or `%w` in its `format`"),
    FORMAT("write a number or a time in this format", "a format code that the manual does not list"),
    ZONE("use a time zone whose name has no region", "a zone such as `CET`; write `Europe/Brussels`"),
    WINDOW_IN_SELECT("give a median or a distinct count for each row as a single SELECT", "`window`; the script can");

    private final String what;
    private final String affects;

    PostgresLimitation(String what, String affects) {
        this.what = what;
        this.affects = affects;
    }

    /** Words that complete "a PostgreSQL script cannot ...". */
    public String what() {
        return what;
    }

    /** In Markdown. */
    public String affects() {
        return affects;
    }

    public Diagnostic diagnostic() {
        return Diagnostic.invalid("A PostgreSQL script cannot " + what + ".");
    }

    public DiagnosticException refusal() {
        return diagnostic().error();
    }
}
