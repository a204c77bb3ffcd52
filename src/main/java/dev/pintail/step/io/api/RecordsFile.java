package dev.pintail.step.io.api;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The file that collects an API's records, one on each line. */
final class RecordsFile {
    final Path path;

    private final String source;
    private long bytes;

    /** @param source how messages name the API */
    RecordsFile(Path path, String source) {
        this.path = path;
        this.source = source;
    }

    /** Its size after the last page was appended. */
    long bytes() {
        return bytes;
    }

    void append(Page page, PageSummary summary) {
        try {
            try (Writer out = Files.newBufferedWriter(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
                page.records(record -> {
                    summary.add(record);
                    try {
                        out.write(record);
                        out.write('\n');
                    } catch (IOException e) {
                        throw unstored(e);
                    }
                });
            }
            bytes = Files.size(path);
        } catch (IOException e) {
            throw unstored(e);
        }
    }

    void truncate(long size) {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            file.truncate(size);
        } catch (IOException e) {
            throw unstored(e);
        }
    }

    DiagnosticException unstored(IOException e) {
        return Diagnostic.failed("The records of " + source + " cannot be stored: " + Wording.cause(e) + ".")
                .error();
    }
}
