package dev.pintail.engine;

import dev.pintail.diagnostic.Futures;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Encodes and compresses a block of text on another thread, while the next block is being made. */
public final class BackgroundWriter extends Writer {
    private static final int BLOCK = 1 << 18;

    private final OutputStream out;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(WorkerThreads.named("compress"));
    private final StringBuilder block = new StringBuilder();
    private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);

    public BackgroundWriter(OutputStream out) {
        this.out = out;
    }

    @Override
    public void write(char[] text, int from, int length) throws IOException {
        append(new String(text, from, length));
    }

    @Override
    public void write(String text) throws IOException {
        append(text);
    }

    @Override
    public Writer append(CharSequence text) throws IOException {
        block.append(text);
        if (block.length() >= BLOCK && !Character.isHighSurrogate(block.charAt(block.length() - 1))) {
            handOver();
        }
        return this;
    }

    private void handOver() throws IOException {
        String text = block.toString();
        block.setLength(0);
        await();
        writing = CompletableFuture.runAsync(
                () -> {
                    try {
                        out.write(text.getBytes(StandardCharsets.UTF_8));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                thread);
    }

    private void await() throws IOException {
        try {
            Futures.await(writing);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public void flush() throws IOException {
        handOver();
        await();
    }

    /** Waits for the thread, and leaves the stream open. Text that has not been flushed is dropped. */
    @Override
    public void close() {
        writing.exceptionally(thrownByFlush -> null).join();
        thread.shutdown();
    }
}
