package dev.pintail.format;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Receipt.Role;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A quick pass over a large file whose start is clean, which threads share piece by piece. It passes only strictly
 * formed rows that are plainly data: no totals, footers, blank rows or second header. Whatever is odd ends it, and is
 * left to a {@link Survey}.
 */
public final class Skim implements AutoCloseable {
    /** The rest of the file is not as its start is. */
    public static final class Odd extends Exception {
        Odd() {
            super(null, null, false, false);
        }
    }

    private static final int ROWS_A_BATCH = 2048;

    private final DelimitedFile file;
    private final Consumer<Optional<Receipt>> verdict;
    private final Lines lines;
    private final Suspects suspects;

    /** So many bytes as should nearly fill the engine's last batch of rows, since a batch costs much whatever it holds. */
    private volatile int wanted = Piece.BYTES;

    private volatile double progress;

    /** The first lines of a record that the last piece did not finish. */
    private byte[] unfinished = new byte[0];

    private boolean odd;
    private long turn;
    private long bytes;
    private long rows;
    private long lineBreaksInCells;
    private long blankLines;

    /** @param verdict gets the receipt of the whole file, or nothing once it has proved odd */
    Skim(DelimitedFile file, Lines lines, Consumer<Optional<Receipt>> verdict) {
        this.file = file;
        this.verdict = verdict;
        this.lines = lines;
        this.suspects = new Suspects(file);
    }

    public Piece newPiece() {
        return new Piece(file.dialect(), file.table().names().size());
    }

    /** The share of the file that has been read. */
    public double progress() {
        return progress;
    }

    /**
     * Fills the piece with the next rows, of which there may be none. False once the file has ended. Threads find their
     * pieces' marks side by side, and take turns for all that rests on the rows above.
     */
    public boolean next(Piece piece) throws Odd {
        boolean sound = false;
        try {
            boolean filled = lines.fill(piece, wanted);
            if (filled) {
                piece.findMarks();
            }
            sound = !filled || inTurn(piece);
            if (sound) {
                return filled;
            }
        } catch (IOException | DiagnosticException e) {
            // A survey will say what is wrong, and where.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            if (!sound) {
                giveUp();
            }
        }
        throw new Odd();
    }

    private synchronized void giveUp() {
        odd = true;
        verdict.accept(Optional.empty());
        notifyAll();
    }

    private synchronized boolean inTurn(Piece piece) throws IOException, InterruptedException {
        while (!odd && turn != piece.number()) {
            wait();
        }
        if (odd || !passes(piece) || (piece.isLast() && (unfinished.length > 0 || !suspects.endsInData()))) {
            return false;
        } else if (piece.isLast()) {
            verdict.accept(Optional.of(receipt()));
        }
        long batch = Math.max(1, bytes * ROWS_A_BATCH / Math.max(1, rows));
        wanted = batch < Piece.BYTES ? (int) (Piece.BYTES / batch * batch * 99 / 100) : Piece.BYTES;
        progress = Math.min(1, (double) bytes / (double) file.content().size());
        turn++;
        notifyAll();
        return true;
    }

    private boolean passes(Piece piece) throws IOException {
        piece.prepend(unfinished);
        if (!piece.cut(rows) || (blankLines > 0 && piece.rows() > 0) || !suspects.areData(piece)) {
            return false;
        }
        unfinished = piece.rest();
        bytes += piece.startOf(piece.rows());
        rows += piece.rows();
        lineBreaksInCells += piece.lineBreaksInCells();
        blankLines += piece.blankLines();
        return unfinished.length <= Piece.LONGEST_REST;
    }

    private Receipt receipt() {
        TableLayout table = file.table();
        Receipt start = table.receipt();
        Map<Role, Long> roles = new EnumMap<>(start.lines());
        roles.put(Role.DATA, rows + lineBreaksInCells);
        roles.put(
                Role.BLANK,
                table.headerEnd()
                        - roles.getOrDefault(Role.TITLE, 0L)
                        - roles.getOrDefault(Role.HEADER, 0L)
                        + blankLines);
        return new Receipt(start.file(), start.form(), roles, rows, start.setAside(), List.of(), start.warnings());
    }

    @Override
    public void close() {
        try {
            lines.close();
        } catch (IOException e) {
            throw file.content().unreadable(e);
        }
    }
}
