package dev.pintail.plan;

import java.util.List;

/**
 * What a write in replace mode may remove from a database's table.
 *
 * @param where the columns whose values choose the rows to remove; empty for all rows
 * @param recreate whether the table is dropped and made again
 * @param allowEmpty whether an input with no rows may empty the table
 */
public record ReplaceScope(List<String> where, boolean recreate, boolean allowEmpty) {}
