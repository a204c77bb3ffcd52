package dev.pintail.step.convert;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLConnection;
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
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** The system properties name a mirror, and another folder. */
    static RateHistory configured() {
        return new RateHistory(
                URI.create(System.getProperty("pintail.rates.url", BANK)),
                Path.of(
                        System.getProperty(
                                "pintail.cache",
                                Path.of(System.getProperty("user.home"), ".cache", "pintail")
                                        .toString()),
                        "eurofxref-hist.zip"));
    }

    boolean isFresh() {
        return Instant.ofEpochMilli(file.toFile().lastModified()).plus(FRESH).isAfter(Instant.now());
    }

    /** Fetches the file. If that fails, the answer says so: as a warning if an older copy will do, else as an error. */
    Optional<Diagnostic> refresh() {
        try {
            download();
            return Optional.empty();
        } catch (IOException e) {
            String cause = e instanceof ConnectException || e instanceof UnknownHostException
                    ? "there is no connection"
                    : Words.cause(e);
            String message = "The European Central Bank's rates cannot be downloaded: " + cause + ".";
            return Optional.of(
                    Files.exists(file)
                            ? Diagnostic.warning(message + " The copy of "
                                    + LocalDate.ofInstant(
                                            Instant.ofEpochMilli(file.toFile().lastModified()), ZoneOffset.UTC)
                                    + " is used.")
                            : Diagnostic.failed(message)
                                    .withHint("If this machine is offline, get " + address
                                            + " elsewhere and set 'rates' to that file."));
        }
    }

    private void download() throws IOException {
        Path part = Files.createTempFile(Files.createDirectories(file.resolveSibling("")), "rates", ".part");
        try {
            URLConnection connection = address.toURL().openConnection();
            connection.setConnectTimeout((int) PATIENCE.toMillis());
            connection.setReadTimeout((int) PATIENCE.toMillis());
            try (InputStream body = connection.getInputStream()) {
                Files.copy(body, part, StandardCopyOption.REPLACE_EXISTING);
            }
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
