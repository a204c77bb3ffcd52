package dev.pintail.connector.http;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.ObjDoubleConsumer;
import java.util.zip.GZIPInputStream;

/** One request and its reply, with no login, redirect or retry. */
final class Exchange implements AutoCloseable {

    private static final int MOST_ERROR_BYTES = 1 << 16;

    /** Real data seldom shrinks to a hundredth, and gzip's best is a thousandth. */
    private static final int MOST_EXPANSION = 500;

    private static final long EXPANSION_ALLOWED_UP_TO = 32 << 20;
    private static final long REPORT_EVERY_BYTES = 1 << 20;

    private final WebRequest request;
    private final HttpResponse<Flow.Publisher<List<ByteBuffer>>> response;
    private final BodyStream body;

    /** Returns once the reply's headers have arrived. */
    Exchange(WebRequest request, Duration timeout, Runnable stopIfCancelled) throws IOException {
        this.request = request;
        stopIfCancelled.run();
        this.response = await(
                HttpClients.of(request.address())
                        .sendAsync(built(request, timeout), HttpResponse.BodyHandlers.ofPublisher()),
                stopIfCancelled);
        this.body = new BodyStream(timeout, stopIfCancelled);
        response.body().subscribe(body);
    }

    private static HttpRequest built(WebRequest request, Duration timeout) {
        HttpRequest.Builder built = HttpRequest.newBuilder(request.address())
                .timeout(timeout)
                .method(
                        request.method(),
                        request.body()
                                .map(HttpRequest.BodyPublishers::ofString)
                                .orElseGet(HttpRequest.BodyPublishers::noBody))
                .header("User-Agent", "Pintail");
        request.headers().forEach((name, value) -> {
            try {
                built.setHeader(name, value);
            } catch (IllegalArgumentException e) {
                // Its message would show the value.
                throw Diagnostic.invalid("The header " + Wording.quote(name) + " cannot be sent.")
                        .withHint(
                                "A value must be plain text on one line. Host, Connection and Content-Length are set for you.")
                        .error();
            }
        });
        return built.setHeader("Accept-Encoding", "gzip").build();
    }

    private static <T> T await(CompletableFuture<T> sent, Runnable stopIfCancelled) throws IOException {
        try {
            while (true) {
                try {
                    return sent.get(BodyStream.POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException notYet) {
                    stopIfCancelled.run();
                }
            }
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            sent.cancel(true);
        }
    }

    int status() {
        return response.statusCode();
    }

    Optional<String> header(String name) {
        return response.headers().firstValue(name);
    }

    WebReply reply(URI address, long bytes) {
        return new WebReply(status(), response.headers(), address, bytes);
    }

    private InputStream decoded() throws IOException {
        String encoding = header("Content-Encoding").orElse("").strip().toLowerCase(Locale.ROOT);
        boolean empty = status() == 204 || status() == 304 || request.method().equals("HEAD") || statedBytes() == 0;
        if (empty || !encoding.matches(".*(gzip|deflate|br|zstd|compress).*")) {
            return body;
        } else if (!encoding.matches("(x-)?gzip")) {
            throw refusal("is compressed in another way than the gzip that was asked for");
        }
        return new GZIPInputStream(body, 1 << 16);
    }

    private long statedBytes() {
        return header("Content-Length")
                .filter(length -> length.matches("\\d{1,18}"))
                .map(Long::parseLong)
                .orElse(-1L);
    }

    /** Copies the whole body, or throws. A failure to write is unchecked, so that it is not taken for the network's. */
    long copyTo(OutputStream out, ObjDoubleConsumer<String> progress) throws IOException {
        long stated = request.method().equals("HEAD") ? -1 : statedBytes();
        requireWithinLimit(stated);
        InputStream in = decoded();
        byte[] buffer = new byte[1 << 16];
        long total = 0;
        long reported = 0;
        for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
            total += length;
            requireWithinLimit(total);
            if (total > EXPANSION_ALLOWED_UP_TO && total / MOST_EXPANSION > body.count()) {
                throw refusal("expands to more than " + MOST_EXPANSION + " times its compressed size");
            }
            try {
                out.write(buffer, 0, length);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            if (total - reported >= REPORT_EVERY_BYTES) {
                reported = total;
                progress.accept(
                        "Downloading " + Urls.shown(request.address()) + ": " + size(total),
                        stated > 0 ? (double) body.count() / stated : -1);
            }
        }
        // GZIPInputStream takes a failure between two members for the end.
        if (body.read() >= 0) {
            throw new IOException("bytes after the compressed data");
        }
        return total;
    }

    private void requireWithinLimit(long bytes) {
        if (bytes > request.mostBytes()) {
            throw refusal("is larger than the limit of " + size(request.mostBytes()));
        }
    }

    private static String size(long bytes) {
        return bytes >= 10L << 30 ? Wording.number(bytes >> 30) + " GB" : Wording.number(bytes >> 20) + " MB";
    }

    private DiagnosticException refusal(String predicate) {
        return Diagnostic.failed("The reply of " + Urls.shown(request.address()) + " " + predicate + ".")
                .error();
    }

    ServerError error(URI address) {
        String text;
        try {
            text = new String(decoded().readNBytes(MOST_ERROR_BYTES), StandardCharsets.UTF_8);
        } catch (IOException | DiagnosticException e) {
            // The status says enough.
            text = "";
        }
        return new ServerError(reply(address, 0), text);
    }

    @Override
    public void close() {
        body.close();
    }
}
