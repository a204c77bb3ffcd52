package dev.pintail.step;

/** What the designer and the exports must know of a step without planning it. */
public enum StepTrait {
    /** It reads data files, so the designer stores their columns. */
    READS_FILES,
    WRITES_FILES,
    WRITES_DATABASE,
    /** It may meet a workbook, whatever its path is. */
    READS_ANY_FORMAT,
    /** It follows the errors option, though it has no rejects port. */
    FAILS_WITHOUT_REJECTS,
    CALLS_PROJECT,
    /** It joins two tables, and the designer counts the rows of each that match. */
    COUNTS_MATCHES,
    /** It has code in its options or in a file. */
    RUNS_CODE,
    /** It needs Python whatever its options are, and takes no other language. */
    USES_PYTHON
}
