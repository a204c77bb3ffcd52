package dev.pintail.step.convert.currency;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a server on the loopback address, which stands in for the bank. */
class RateHistoryTest {
    private static final String STEPS = Sandbox.afterReading(
            "in.json", Tables.json("{'type': 'currency', 'field': 'v', 'source': 'USD', 'target': 'EUR'}"));

    private final AtomicInteger requests = new AtomicInteger();
    private volatile byte[] served;
    private HttpServer server;
    private Sandbox sandbox;

    @BeforeEach
    void startServer(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder).table("in.json", "v\n8\n");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.sendResponseHeaders(200, served.length);
            exchange.getResponseBody().write(served);
            exchange.close();
        });
        server.start();
        System.setProperty(
                "pintail.rates.url", "http://localhost:" + server.getAddress().getPort() + "/rates.zip");
        System.setProperty("pintail.cache", folder.resolve("cache").toString());
    }

    /** The address stays set, so that no later test can reach the bank either. */
    @AfterEach
    void stopServer() {
        server.stop(0);
        System.clearProperty("pintail.cache");
    }

    private void serveRate(String rate) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("eurofxref-hist.csv"));
            zip.write(("Date,USD,\n2026-03-09," + rate + ",\n").getBytes(StandardCharsets.UTF_8));
        }
        served = bytes.toByteArray();
    }

    private void ageTheCopy() throws IOException {
        Files.setLastModifiedTime(
                sandbox.path("cache/eurofxref-hist.zip"), FileTime.from(Instant.parse("2026-03-10T08:00:00Z")));
    }

    @Test
    void downloadsOnceAndAgainWhenStale() throws IOException {
        serveRate("2");
        assertThat(sandbox.rows(STEPS)).isEqualTo("v\n4.0\n");
        serveRate("4");
        assertThat(sandbox.rows(STEPS)).isEqualTo("v\n4.0\n");
        assertThat(requests).hasValue(1);
        ageTheCopy();
        assertThat(sandbox.rows(STEPS)).isEqualTo("v\n2.0\n");
    }

    @Test
    void keepsAGoodCopyWhenTheAnswerIsNoArchive() throws IOException {
        serveRate("2");
        sandbox.run(STEPS).succeeds();
        ageTheCopy();
        served = "<html>Please log in</html>".getBytes(StandardCharsets.UTF_8);
        assertThat(sandbox.failure(3, STEPS)).contains("The copy of 2026-03-10 may lack", "set 'rates'");
        String dated = STEPS.replace("\"target\"", "\"date_field\": \"d\", \"target\"");
        sandbox.table("in.json", "d, v\n\"2026-03-09\", 8\n");
        assertThat(sandbox.rows(dated)).isEqualTo("d, v\n\"2026-03-09\", 4.0\n");
        sandbox.table("in.json", "d, v\n\"2026-03-11\", 8\n");
        assertThat(sandbox.failure(3, dated)).contains("The copy of 2026-03-10 may lack");
    }

    @Test
    void saysWhatToDoWhenOffline() {
        server.stop(0);
        assertThat(sandbox.failure(3, STEPS)).contains("there is no connection", "offline", "set 'rates'");
    }
}
