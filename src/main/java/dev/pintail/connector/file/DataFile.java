package dev.pintail.connector.file;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * A file of data.
 *
 * @param shown its path as the project gives it
 */
public record DataFile(Path path, String shown) {
    public BasicFileAttributes attributes() {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw failure("is not a file.").error();
            }
            return attributes;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Changes whenever the file is written, or another is put in its place. */
    public String stamp() {
        BasicFileAttributes attributes = attributes();
        return attributes.size() + " " + attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS) + " "
                + attributes.fileKey();
    }

    /** The file whose name is this one's with more at its end. */
    public DataFile withSuffix(String suffix) {
        return new DataFile(path.resolveSibling(path.getFileName() + suffix), shown + suffix);
    }

    /** A diagnostic that starts with the file's name. */
    public Diagnostic failure(String predicate) {
        return Diagnostic.failed(Wording.quote(shown) + " " + predicate);
    }

    public Diagnostic changed() {
        return failure("changed while it was being read.").withHint("Run again once it is complete.");
    }

    DiagnosticException unreadable(IOException e) {
        String hint = null;
        if (e instanceof NoSuchFileException) {
            hint = "Pintail looked for " + path + "." + suggestSibling();
        } else if (e instanceof CharacterCodingException) {
            hint = "Save it with the encoding UTF-8.";
        }
        return failure("cannot be read: " + Wording.cause(e) + ".")
                .withHint(hint)
                .error();
    }

    private String suggestSibling() {
        String[] names = new File(path.resolveSibling("").toString()).list();
        if (names == null) {
            return "";
        }
        Arrays.sort(names);
        Optional<String> nearest = NameSuggestions.to(String.valueOf(path.getFileName()), List.of(names));
        return nearest.isEmpty() ? "" : " Did you mean " + Wording.quote(nearest.get()) + "?";
    }
}
