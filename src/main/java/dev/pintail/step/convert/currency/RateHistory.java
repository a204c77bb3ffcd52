package dev.pintail.step.convert.currency;

import dev.pintail.connector.http.Download;
import dev.pintail.diagnostic.Wording;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The European Central Bank's history of rates, kept in the user's cache and fetched again when it is old. */
record RateHistory(URI address, Path file) {
    private static final String BANK = "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-hist.zip";
    private static final Duration FRESH = Duration.ofHours(12);

    /** The system properties name a mirror, and another folder. */
    static RateHistory configured() {
        Path cache = Path.of(System.getProperty("user.home"), ".cache", "pintail");
        Path file = Path.of(System.getProperty("pintail.cache", cache.toString()), "eurofxref-hist.zip");
        return new RateHistory(URI.create(System.getProperty("pintail.rates.url", BANK)), file);
    }

    boolean isFresh() {
        return Instant.ofEpochMilli(file.toFile().lastModified()).plus(FRESH).isAfter(Instant.now());
    }

    /** The day on which the copy was fetched, if there is one. It has the rates of all earlier days. */
    Optional<LocalDate> fetched() {
        Instant modified = Instant.ofEpochMilli(file.toFile().lastModified());
        return Files.exists(file) ? Optional.of(LocalDate.ofInstant(modified, ZoneOffset.UTC)) : Optional.empty();
    }

    /** Fetches the file. If that fails, the answer says why. */
    Optional<String> refresh() {
        try {
            download();
            return Optional.empty();
        } catch (IOException e) {
            String cause = e instanceof ConnectException || e instanceof UnknownHostException
                    ? "there is no connection"
                    : Wording.cause(e);
            return Optional.of("The European Central Bank's rates cannot be downloaded: " + cause + ".");
        }
    }

    private void download() throws IOException {
        Path part = Files.createTempFile(Files.createDirectories(file.resolveSibling("")), "rates", ".part");
        try {
            Download.to(part, address);
            // A network's login page must not replace a good copy.
            new ZipFile(part.toFile()).close();
            Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (ZipException | FileNotFoundException e) {
            throw new IOException("the server did not send them", e);
        } finally {
            Files.deleteIfExists(part);
        }
    }
}
