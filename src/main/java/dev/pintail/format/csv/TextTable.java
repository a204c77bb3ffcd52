package dev.pintail.format.csv;

import dev.pintail.diagnostic.Diagnostic;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Rows of text cells that Pintail itself reads from files, and hands to the engine chunk by chunk. */
public interface TextTable {
    int width();

    /** The total size of the files, in bytes. */
    long size();

    /** Whether a scan must unpack a file, which it does on one thread. */
    boolean isPacked();

    /** If so, each row also has the index of its file, and its index in that file. */
    boolean hasSeveralFiles();

    /** Whether a row that {@link CsvChunk#isAsWritten} has the bytes that a writer would give it, with this delimiter. */
    boolean isSpeltWith(char delimiter);

    /** The cause of the latest failed scan. The engine itself reports only that the scan failed. */
    Optional<Diagnostic> failure();

    /**
     * A scan that fails at its end unless its cursors have counted the rows that the receipts state.
     *
     * @param wanted the columns whose cells will be looked at
     */
    CsvScan open(IntPredicate wanted);
}
