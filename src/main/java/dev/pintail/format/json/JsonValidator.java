package dev.pintail.format.json;

import dev.pintail.connector.file.FileContent;
import dev.pintail.format.ReadSettings;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;

/** A pass through all records of a JSON file, in the background. */
public final class JsonValidator {
    private final FutureTask<JsonLayout> task;

    public JsonValidator(FileContent content, ReadSettings settings) {
        this.task = new FutureTask<>(() -> new JsonLayout(content, settings, Long.MAX_VALUE));
        ForkJoinPool.commonPool().execute(task);
    }

    /** Throws what the pass has thrown. If it is still queued behind other files, the caller makes it. */
    public JsonLayout await() {
        task.run();
        try {
            return task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error thrown) {
                throw thrown;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
