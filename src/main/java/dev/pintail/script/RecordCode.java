package dev.pintail.script;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A code step's program while it runs. It sees each row once, in order. */
public interface RecordCode {
    /** Between an answer's records and the reason for which its row failed. */
    char FAILED = '\u0001';

    /**
     * @param rows each a JSON array of the record and its metadata, which is null unless the code uses it
     * @return a line for each row: a JSON array of the records that it gave, and perhaps {@link #FAILED} and a reason
     */
    String answers(List<String> rows);

    /** An object with "printed", its first lines of output, and "times": how often each key held a date or a time. */
    @Nullable
    Object finish();
}
