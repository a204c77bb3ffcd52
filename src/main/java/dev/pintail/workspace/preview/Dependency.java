package dev.pintail.workspace.preview;

import dev.pintail.connector.FileVersions;

/**
 * Files on which a preview rests, as they were before it read them.
 *
 * @param isData false for a part of the project, such as its code or a mapping table
 */
public record Dependency(FileVersions files, boolean isData) {}
