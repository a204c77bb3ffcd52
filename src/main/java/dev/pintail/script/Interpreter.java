package dev.pintail.script;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Resources;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * One interpreter on a thread of its own. It starts when it is first called. Its code can reach no file, process,
 * network, environment variable or Java class.
 */
final class Interpreter implements AutoCloseable {
    private static final int POLL_MILLIS = 10;
    /** How long a call that nobody waits for may go on. Stopping it costs a new start, so a short one is left to end. */
    private static final int GRACE_MILLIS = 1500;

    private static final long STACK_BYTES = 256L << 20;

    private final String language;
    private final List<String> drivers;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> {
        Thread daemon = new Thread(null, work, "pintail-interpreter", STACK_BYTES);
        daemon.setDaemon(true);
        return daemon;
    });
    private volatile @Nullable Context context;
    private volatile @Nullable Object running;

    /** @param drivers the files that define the functions to call */
    Interpreter(String language, String... drivers) {
        this.language = language;
        this.drivers = List.of(drivers);
    }

    /**
     * Calls a function of the drivers.
     *
     * @param stopIfCancelled throws when the answer is no longer wanted
     */
    String call(Runnable stopIfCancelled, String function, Object... arguments) {
        Object call = new Object();
        Future<String> answer = thread.submit(() -> {
            Value callee = started().getBindings(language).getMember(function);
            stopIfCancelled.run();
            running = call;
            try {
                return callee.execute(arguments).asString();
            } catch (PolyglotException e) {
                // Whatever gets past the driver has left the interpreter in no state to trust.
                discard();
                stopIfCancelled.run();
                throw Diagnostic.failed(
                                e.isResourceExhausted()
                                        ? "The code has run out of memory."
                                        : "The code has tried something that it may not, or has stopped its interpreter.")
                        .error();
            } finally {
                running = null;
            }
        });
        try {
            return await(answer, stopIfCancelled);
        } finally {
            if (!answer.isDone()) {
                answer.cancel(false);
                CompletableFuture.delayedExecutor(GRACE_MILLIS, TimeUnit.MILLISECONDS)
                        .execute(() -> {
                            if (call.equals(running)) {
                                discard();
                            }
                        });
            }
        }
    }

    /** Starts it in the background, unless it has started. A failure is met again by the first call. */
    void warmUp() {
        if (context == null) {
            Future<?> unused = thread.submit(this::started);
        }
    }

    private static String await(Future<String> answer, Runnable stopIfCancelled) {
        while (true) {
            try {
                return answer.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                stopIfCancelled.run();
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
    }

    private Context started() {
        Context current = context;
        if (current == null) {
            Context.Builder builder = Context.newBuilder(language)
                    .allowExperimentalOptions(true)
                    .option("engine.WarnInterpreterOnly", "false")
                    .timeZone(ZoneOffset.UTC)
                    .in(InputStream.nullInputStream())
                    .out(OutputStream.nullOutputStream())
                    .err(OutputStream.nullOutputStream());
            // GraalPy lets a Java exception out for some bad values, such as '%d' % inf. It should fail only its row.
            current = (language.equals("python")
                            ? builder.option("python.NoSiteFlag", "true")
                                    .option("python.HashSeed", "0")
                                    .option("python.CatchAllExceptions", "true")
                            : builder.option("js.locale", "en-US"))
                    .build();
            for (String driver : drivers) {
                current.eval(Source.newBuilder(language, Resources.text(Interpreter.class, driver), driver)
                        .buildLiteral());
            }
            context = current;
        }
        return current;
    }

    /** Stops whatever is running. */
    private void discard() {
        Context old = context;
        context = null;
        try {
            if (old != null) {
                old.close(true);
            }
        } catch (PolyglotException cancelled) {
            // Closing reports the cancellation that it has caused.
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
        // Not waited for: an interpreter takes longer to close than the process that is ending needs it to.
        CompletableFuture.delayedExecutor(0, TimeUnit.MILLISECONDS).execute(this::discard);
    }
}
