package dev.pintail.format;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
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

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
    private final List<String> extensions;

    FileFormat(String extensions) {
        this.extensions = List.of(extensions.split(" "));
    }

    public static List<String> allExtensions() {
        return Stream.concat(Arrays.stream(values()).flatMap(format -> format.extensions.stream()), Stream.of("gz"))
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
        boolean gzipped = isGzipped(ending);
        String own = ending.substring(0, ending.length() - (gzipped ? GZIP.length() : 0));
        for (FileFormat format : values()) {
            if (own.startsWith(".") && format.extensions.contains(own.substring(1)) && (format.isText() || !gzipped)) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    public static FileFormat of(String path) {
        return find(path).orElseThrow(() -> unknown(path));
    }

    private static DiagnosticException unknown(String path) {
        String name = path.toLowerCase(Locale.ROOT);
        String hint = "Use one of " + Wording.list(allExtensions()) + ".";
        if (name.endsWith(".zip")) {
            hint = "The step zipload reads archives.";
        } else if (name.matches("(?s).*\\.(xls|xlsb|ods|numbers)")) {
            hint = "Save it as .xlsx.";
        }
        return Diagnostic.invalid("The name " + Wording.quote(path) + " does not end in a known format.")
                .withHint(hint)
                .error();
    }

    public boolean isDelimited() {
        return this == CSV || this == TSV;
    }

    public boolean isText() {
        return this != PARQUET && this != WORKBOOK;
    }
}
