package dev.pintail.connector.http;

import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/** The clients that all requests share. They follow no redirect, so a request keeps its scheme. */
final class HttpClients {
    static final Duration CONNECT_TIME = Duration.ofSeconds(15);

    static {
        // With the default of 16 kB, a quick download spends most of its time between threads.
        System.getProperties().putIfAbsent("jdk.httpclient.bufsize", String.valueOf(1 << 18));
        // Java would wait 0.3 s at its exit for a client's thread, and Java 17 cannot close a client.
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().matches("HttpClient-.*-SelectorManager"))
                        .forEach(Thread::interrupt)));
    }

    private static final class Secure {
        static final HttpClient CLIENT = builder().build();
    }

    /** Loading TLS and the certificates takes 0.2 s. This client has neither. */
    private static final class Plain {
        static final HttpClient CLIENT = builder()
                .sslContext(new SSLContext(null, null, "none") {})
                .sslParameters(new SSLParameters())
                .build();
    }

    private HttpClients() {}

    static HttpClient of(URI address) {
        return "http".equals(address.getScheme()) ? Plain.CLIENT : Secure.CLIENT;
    }

    private static HttpClient.Builder builder() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .proxy(new Proxies(System.getenv()))
                .connectTimeout(CONNECT_TIME);
    }
}
