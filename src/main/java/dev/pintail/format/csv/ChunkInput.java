package dev.pintail.format.csv;

import java.io.IOException;

/** One pass over a file's chunks. Each is read in order, split into records on any thread, and then confirmed in order. */
interface ChunkInput extends AutoCloseable {
    /** Reads the next chunk. A failure is deferred to the chunk's turn, so that the earliest one is reported. */
    void read(CsvInput.Buffer buffer, int wanted);

    /** Splits the chunk on the assumption that it starts with a record, as nearly every chunk does. */
    void guess(CsvInput.Buffer buffer);

    /** Splits the chunk again if that assumption was wrong, or throws what has been deferred. */
    void settle(CsvInput.Buffer buffer) throws IOException;

    @Override
    void close();
}
