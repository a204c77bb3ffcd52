package dev.pintail.format;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The formats, by a file's extension. Those of text may be gzipped. */
public enum FileFormat {
    CSV("csv txt"),
    TSV("tsv tab"),
    JSON("json geojson"),
    NDJSON("ndjson jsonl"),
    PARQUET("parquet"),
    WORKBOOK("xlsx xlsm");

    private static final String GZIP = ".gz";

    private final String extensions;

    FileFormat(String extensions) {
        this.extensions = extensions;
    }

    public static List<String> allExtensions() {
        return Stream.concat(Arrays.stream(values()).flatMap(format -> format.extensions().stream()), Stream.of("gz"))
                .toList();
    }

    public static boolean isGzipped(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(GZIP);
    }

    /** Where the extension starts, with its dot: of {@code a.csv.gz} it is {@code .csv.gz}. */
    public static int extensionStart(String path) {
        return Math.max(0, path.lastIndexOf('.', path.length() - 1 - (isGzipped(path) ? GZIP.length() : 0)));
    }

    public static Optional<FileFormat> find(String path) {
        String ending = path.substring(extensionStart(path)).toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(format -> format.extensions().stream()
                        .anyMatch(own ->
                                ending.equals("." + own) || (format.isText() && ending.equals("." + own + GZIP))))
                .findFirst();
    }

    public static FileFormat of(String path) {
        String lower = path.toLowerCase(Locale.ROOT);
        String hint = lower.endsWith(".zip")
                ? "The step zipload reads archives."
                : lower.matches("(?s).*\\.(xls|xlsb|ods|numbers)")
                        ? "Save it as .xlsx."
                        : "Use one of " + Words.list(allExtensions()) + ".";
        return find(path)
                .orElseThrow(
                        () -> Diagnostic.invalid("The name " + Words.quote(path) + " does not end in a known format.")
                                .withHint(hint)
                                .error());
    }

    public boolean isDelimited() {
        return this == CSV || this == TSV;
    }

    public boolean isText() {
        return this != PARQUET && this != WORKBOOK;
    }

    private List<String> extensions() {
        return List.of(extensions.split(" "));
    }
}
