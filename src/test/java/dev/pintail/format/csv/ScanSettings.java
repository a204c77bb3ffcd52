package dev.pintail.format.csv;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Puts back the usual chunk size and threads after a test that has changed them. */
public final class ScanSettings implements AfterEachCallback {
    private static final CsvScan.Settings USUAL = CsvScan.Settings.current();

    public static void use(int chunkBytes, int threads) {
        CsvScan.Settings.use(new CsvScan.Settings(chunkBytes, threads));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        CsvScan.Settings.use(USUAL);
    }
}
