package dev.pintail.step;

import dev.pintail.connector.file.DataFile;

/**
 * A file that a step reads by itself, such as a mapping table, and that nothing else in the run may write.
 *
 * @param rewritten whether the step writes it too
 */
public record FileUse(String step, DataFile file, boolean rewritten) {}
