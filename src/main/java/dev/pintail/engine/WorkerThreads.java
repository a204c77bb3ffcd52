package dev.pintail.engine;

import dev.pintail.diagnostic.Futures;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Threads for planning and querying, which both recurse as deep as a pipeline is long. */
public final class WorkerThreads {
    private static final long STACK_BYTES = 512L << 20;

    private static final int WAIT_MILLIS = 10;

    private WorkerThreads() {}

    public static ThreadFactory named(String name) {
        return work -> {
            Thread thread = new Thread(null, work, "pintail-" + name, STACK_BYTES);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** As {@link Futures#await}, with something to do every few milliseconds, which may end the wait by throwing. */
    public static <T> T await(CompletableFuture<T> future, Runnable meanwhile) {
        while (!future.isDone()) {
            meanwhile.run();
            future.handle((result, failure) -> true)
                    .completeOnTimeout(false, WAIT_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
        }
        return Futures.await(future);
    }

    public static <T> CompletableFuture<T> start(String name, Supplier<T> work) {
        return CompletableFuture.supplyAsync(
                work, task -> named(name).newThread(task).start());
    }

    /** Runs the work on several threads at once, and waits for all of them. */
    public static void onEach(String name, int threads, Runnable work) {
        CompletableFuture<?>[] workers = new CompletableFuture<?>[threads];
        Arrays.setAll(
                workers,
                unused -> CompletableFuture.runAsync(
                        work, task -> named(name).newThread(task).start()));
        Futures.await(CompletableFuture.allOf(workers));
    }
}
