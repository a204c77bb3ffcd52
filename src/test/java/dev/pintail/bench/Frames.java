package dev.pintail.bench;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.shape.Rectangle;

/** Drives a scene from another thread, and times its frames up to the last pixel. */
final class Frames {
    private static final int PATIENCE_SECONDS = 600;

    private final Scene scene;

    Frames(Scene scene) {
        this.scene = scene;
    }

    static <T> T onFx(Supplier<T> work) {
        return await(CompletableFuture.supplyAsync(work, Platform::runLater));
    }

    static void run(Runnable work) {
        await(CompletableFuture.runAsync(work, Platform::runLater));
    }

    static <T> T await(CompletableFuture<T> future) {
        return future.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    static double millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e6;
    }

    /** Milliseconds from the action until a frame in which the condition holds has been painted. */
    double until(Runnable action, BooleanSupplier condition) {
        long start = System.nanoTime();
        await(onFx(() -> {
            action.run();
            return painted(condition);
        }));
        return millisSince(start);
    }

    /** Milliseconds of work for the action and its frame, without the wait for the frame to begin. */
    double cost(Runnable action) {
        long[] idle = new long[2];
        Runnable begun = () -> idle[1] = idle[1] == 0 ? System.nanoTime() : idle[1];
        double all = until(
                () -> {
                    action.run();
                    scene.addPreLayoutPulseListener(begun);
                    idle[0] = System.nanoTime();
                },
                () -> true);
        run(() -> scene.removePreLayoutPulseListener(begun));
        return all - (idle[1] - idle[0]) / 1e6;
    }

    /** Called on the JavaFX thread. */
    CompletableFuture<Boolean> painted(BooleanSupplier condition) {
        CompletableFuture<Boolean> painted = new CompletableFuture<>();
        scene.addPostLayoutPulseListener(new Runnable() {
            @Override
            public void run() {
                if (!condition.getAsBoolean()) {
                    Platform.requestNextPulse();
                    return;
                }
                scene.removePostLayoutPulseListener(this);
                Platform.runLater(() -> {
                    // A snapshot queues behind the frame on the thread that paints.
                    new Rectangle(1, 1).snapshot(null, null);
                    painted.complete(true);
                });
            }
        });
        Platform.requestNextPulse();
        return painted;
    }

    static double percentile(int percent, int times, IntToDoubleFunction measure) {
        double[] sorted =
                IntStream.range(0, times).mapToDouble(measure).sorted().toArray();
        return sorted[(int) Math.ceil(percent / 100.0 * times) - 1];
    }
}
