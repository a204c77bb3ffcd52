package dev.pintail.connector.jdbc;

import dev.pintail.diagnostic.Wording;

/**
 * What a write did to a table's rows.
 *
 * @param updated the rows whose keys the table had already, whether or not their values differ
 */
public record RowChanges(long inserted, long updated, long deleted) {
    /** Such as "2 inserted, 1 updated". */
    public String summary() {
        return Wording.number(inserted) + " inserted"
                + (updated > 0 ? ", " + Wording.number(updated) + " updated" : "")
                + (deleted > 0 ? ", " + Wording.number(deleted) + " deleted" : "");
    }
}
