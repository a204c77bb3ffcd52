package dev.pintail.format;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The formats, by a file's extension. */
public enum FileFormat {
    CSV("csv txt"),
    TSV("tsv"),
    JSON("json"),
    NDJSON("ndjson jsonl");

    private final String extensions;

    FileFormat(String extensions) {
        this.extensions = extensions;
    }

    public static List<String> allExtensions() {
        return Arrays.stream(values())
                .flatMap(format -> format.extensions().stream())
                .toList();
    }

    public static FileFormat of(String path) {
        String extension = path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(format -> format.extensions().contains(extension))
                .findFirst()
                .orElseThrow(
                        () -> Diagnostic.invalid("The name " + Words.quote(path) + " does not end in a known format.")
                                .withHint("Use one of " + Words.list(allExtensions()) + ".")
                                .error());
    }

    public boolean isDelimited() {
        return this == CSV || this == TSV;
    }

    private List<String> extensions() {
        return List.of(extensions.split(" "));
    }
}
