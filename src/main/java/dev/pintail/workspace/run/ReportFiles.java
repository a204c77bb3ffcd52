package dev.pintail.workspace.run;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a report from taking the place of another file. */
public final class ReportFiles {
    private static final int START_BYTES = 100;

    private ReportFiles() {}

    /** @param start a regular expression for how an earlier report starts */
    public static void requireReplaceable(Path file, String start) {
        Path folder = file.toAbsolutePath().getParent();
        while (folder != null && !Files.exists(folder)) {
            folder = folder.getParent();
        }
        if (folder != null && !Files.isDirectory(folder)) {
            throw Diagnostic.invalid(Wording.quote(file.toString()) + " cannot be written, since "
                            + Wording.quote(folder.toString()) + " is no folder.")
                    .error();
        } else if (!Files.isRegularFile(file)) {
            return;
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            if (new String(bytes.readNBytes(START_BYTES), StandardCharsets.ISO_8859_1)
                    .matches("(?s)\\s*|" + start + ".*")) {
                return;
            }
        } catch (IOException unreadable) {
            // It is not known to be a report.
        }
        throw Diagnostic.invalid(Wording.quote(file.toString()) + " is there already, and is no report.")
                .withHint("Write the report to another file.")
                .error();
    }
}
