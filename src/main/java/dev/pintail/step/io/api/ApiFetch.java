package dev.pintail.step.io.api;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.http.HttpSender;
import dev.pintail.connector.saved.SavedConnection;
import dev.pintail.diagnostic.Wording;
import dev.pintail.step.io.table.FetchedRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one request, shared by all plans of a run or all previews of a project. It fetches only while someone
 * waits, and goes on where it has stopped, so an edit or a second plan asks for no page again.
 */
final class ApiFetch {

    private static final int POLL_MILLIS = 50;

    /** A request outlives the preview that has started it by this long, since the next edit will want the same page. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    /** Without this, each edit in the designer would try a refused login again. */
    private static final Duration FAILURE_KEPT = Duration.ofSeconds(30);

    private static final Executor THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "pintail-api");
        thread.setDaemon(true);
        return thread;
    });

    private final ApiSource source;
    private final Pager pager;
    private final RecordsFile recordsFile;
    private final Path firstFile;
    private CompletableFuture<?> request = CompletableFuture.completedFuture(true);
    private Instant endedAt = Instant.MAX;
    private volatile Instant wantedAt = Instant.now();
    private volatile String activity;
    private volatile @Nullable FetchedRecords first;
    private volatile @Nullable FetchedRecords all;

    ApiFetch(ApiSource source, Optional<SavedConnection> connection, Supplier<Path> temporary) {
        this.source = source;
        this.recordsFile = new RecordsFile(temporary.get(), source.shown());
        this.firstFile = temporary.get();
        this.activity = "Asking " + source.shown();
        this.pager = new Pager(
                source,
                timing -> new HttpSender(connection, timing, this::stopIfUnwanted, (text, fraction) -> activity = text),
                temporary.get(),
                recordsFile);
    }

    private void stopIfUnwanted() {
        if (wantedAt.plus(GRACE).isBefore(Instant.now())) {
            throw new CancellationException();
        }
    }

    /**
     * The first page that has records, or all of them if they are there.
     *
     * @param progress throws once the caller is cancelled
     */
    FetchedRecords first(ObjDoubleConsumer<String> progress) {
        return await(() -> all != null ? all : first, progress);
    }

    FetchedRecords all(ObjDoubleConsumer<String> progress) {
        return await(() -> all, progress);
    }

    private FetchedRecords await(Supplier<@Nullable FetchedRecords> wanted, ObjDoubleConsumer<String> progress) {
        while (true) {
            FetchedRecords found = wanted.get();
            if (found != null) {
                return found;
            }
            progress.accept(activity, -1);
            wantedAt = Instant.now();
            try {
                pending(wanted).get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                // The loop reports the progress, and waits on.
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error thrown) {
                    throw thrown;
                }
                throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
    }

    /** The request that is under way, or that has failed, or else a new one. */
    private synchronized CompletableFuture<?> pending(Supplier<@Nullable FetchedRecords> wanted) {
        boolean mayStart = request.isCompletedExceptionally()
                ? pager.isResumable() && endedAt.isBefore(Instant.now().minus(FAILURE_KEPT))
                : request.isDone();
        if (mayStart && wanted.get() == null) {
            request = CompletableFuture.runAsync(this::advance, THREADS);
        }
        return request;
    }

    private void advance() {
        try {
            if (!pager.isDone()) {
                pager.advance();
            }
            activity = "Reading " + source.shown() + ": " + Wording.count(pager.pages(), "page") + ", "
                    + Wording.count(pager.records(), "record");
            if (pager.isDone()) {
                all = fetched(recordsFile.path, false);
            } else if (first == null && pager.records() > 0) {
                first = fetched(Files.copy(recordsFile.path, firstFile, StandardCopyOption.REPLACE_EXISTING), true);
            }
        } catch (CancellationException unwanted) {
            // Whoever waits next asks for this page again.
        } catch (IOException e) {
            throw recordsFile.unstored(e);
        } finally {
            synchronized (this) {
                endedAt = Instant.now();
            }
        }
    }

    private FetchedRecords fetched(Path file, boolean isPartial) {
        String form = "API, " + Wording.count(pager.pages(), "page") + ", " + Wording.count(pager.records(), "record");
        return new FetchedRecords(new DataFile(file, source.shown()), pager.records(), form, isPartial);
    }
}
