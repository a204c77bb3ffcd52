package dev.pintail.format;

import dev.pintail.diagnostic.Receipt;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The skims of one large file. The first to end gives the receipt, so a run that reads by one needs no other. */
public final class Skimming {
    private final DelimitedFile file;
    private final CompletableFuture<Optional<Receipt>> verdict = new CompletableFuture<>();

    private final Optional<Path> copy;
    private @Nullable Skim background;

    /**
     * @param file as its start is
     * @param spare a free name for its text as UTF-8, should only its encoding or its archive keep DuckDB from it
     */
    public Skimming(DelimitedFile file, Supplier<Optional<Path>> spare) {
        this.file = file;
        TableLayout table = file.table();
        boolean fits = file.regular()
                && table.from() == 0
                && table.to() == table.names().size()
                && table.names().size() > 1
                && Marks.canFind(file.dialect());
        this.copy = fits && table.isPartial() && !file.clean() ? spare.get() : Optional.empty();
        copy.ifPresent(path -> file.copy(path, 0, Long.MAX_VALUE));
        if (!fits || !(file.clean() || copy.isPresent())) {
            verdict.complete(Optional.empty());
        }
    }

    public Optional<Path> copy() {
        return copy;
    }

    public DelimitedFile file() {
        return file;
    }

    public int width() {
        return file.table().names().size();
    }

    /** False if the start is all of the file. */
    public boolean isNeeded() {
        return file.table().isPartial();
    }

    /** Whether it is not yet known to be odd. */
    public boolean mayHold() {
        return !verdict.isDone() || verdict.join().isPresent();
    }

    public Skim open() {
        return new Skim(file, new Lines(file, copy), verdict::complete);
    }

    /** Has the receipt found in the background, for a run that reads the file in another way. */
    public void start() {
        if (!verdict.isDone()) {
            background();
        }
    }

    private synchronized Skim background() {
        if (background == null) {
            Skim skim = open();
            background = skim;
            CompletableFuture<Void> unused = CompletableFuture.runAsync(() -> skim(skim))
                    .exceptionally(fault -> {
                        verdict.completeExceptionally(fault);
                        return null;
                    });
        }
        return background;
    }

    private void skim(Skim skim) {
        try (skim) {
            Piece piece = skim.newPiece();
            for (boolean more = true; more && !verdict.isDone(); ) {
                more = skim.next(piece);
            }
        } catch (Skim.Odd told) {
            // The verdict says so.
        }
    }

    /** That of the whole file, if the rest is as clean as the start. It takes a small part of a survey's time. */
    public Optional<Receipt> receipt() {
        if (!verdict.isDone()) {
            // Rather than wait.
            skim(background());
        }
        return verdict.join();
    }
}
