package dev.pintail.step.convert;

import dev.pintail.plan.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Files whose values are taken to be written alike: they have one delimiter and header, and the same options apply.
 *
 * @param stored the convention that an option gives them
 * @param named whether that option names these files
 */
public record FileGroup<T>(List<SourceFile> files, Optional<T> stored, boolean named) {
    public static List<Object> kind(SourceFile file) {
        return List.of(file.delimiter(), file.header());
    }

    public static <T> List<List<SourceFile>> files(List<FileGroup<T>> groups) {
        return groups.stream().map(FileGroup::files).toList();
    }

    /** False where rows of unlike files cannot be told apart, so that one value proves nothing about another. */
    public boolean isOneKind() {
        return files.stream().map(FileGroup::kind).distinct().count() <= 1;
    }

    public Set<String> delimiters() {
        return files.stream().map(SourceFile::delimiter).collect(Collectors.toSet());
    }
}
