package dev.pintail.connector.http;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Copies what an address serves to a file. */
public final class Download {
    private static final int TIMEOUT_MILLIS = 30_000;

    private Download() {}

    public static void to(Path file, URI address) throws IOException {
        URLConnection connection = address.toURL().openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        try (InputStream body = connection.getInputStream()) {
            Files.copy(body, file, StandardCopyOption.REPLACE_EXISTING);
        }
    }
}
