package dev.pintail.step;

/** What the designer and the exports must know of a step without planning it. */
public enum StepTrait {
    /** A condition that orders a blank cell is undecided, and gives a blank result. */
    LEAVES_BLANKS_UNDECIDED,
    /** It reads data files, so the designer stores their columns. */
    READS_FILES,
    WRITES_FILES,
    WRITES_DATABASE,
    /** It may meet a workbook, whatever its path is. */
    READS_ANY_FORMAT,
    /** It follows the errors option, though it has no rejects port. */
    FAILS_WITHOUT_REJECTS,
    /** It is there to stop a run, so it has a purpose even if nothing takes its rows. */
    CHECKS,
    /** Another step does the same, so the palette shows it only when its exact name is typed. */
    UNLISTED,
    CALLS_PROJECT,
    /** It joins two tables, and the designer counts the rows of each that match. */
    COUNTS_MATCHES,
    /** It has code in its options or in a file. */
    RUNS_CODE,
    /** It needs Python whatever its options are, and takes no other language. */
    USES_PYTHON
}
