package dev.pintail.engine.vector;

import dev.pintail.format.memory.Memory;
import dev.pintail.plan.LookupIndex;
import dev.pintail.plan.expr.Type;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The best row so far for each place of a {@link RowIndex}; see {@link LookupIndex#offer}. */
final class BestRows {
    /** A text's bytes, and in the last byte its length. That is enough for a date with a time and a zone. */
    private static final int TEXT_WORDS = 5;

    private static final long UNSET = 0;
    private static final long VALUE = 1;
    private static final long NONE = 2;

    private final int width;
    private final long descending;
    private final long last;

    /** A rank: whether its key is None, the key, and the row's position. Of two ranks, the one with the lesser words wins. */
    private final long[] rank;

    private long[] best = {};
    private @Nullable BitSet positions;

    /** Consumes the prefetch reads, so that the JIT does not remove them. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    BestRows(Type key, int flags) {
        this.width = Vector.width(key);
        this.descending = (flags & LookupIndex.DESCENDING) == 0 ? 0 : -1;
        this.last = (flags & LookupIndex.LAST) == 0 ? 0 : -1;
        this.rank = new long[2 + (width == Vector.TEXT ? TEXT_WORDS : 1)];
    }

    synchronized void offer(Vector places, Vector rows, Vector keys, Vector taken, int count) {
        int stride = rank.length;
        long most = 0;
        for (int row = 0; row < count; row++) {
            most = Math.max(most, places.getLong(row));
        }
        if ((most + 1) * stride > best.length) {
            best = Arrays.copyOf(best, Math.toIntExact(2 * (most + 1) * stride));
        }
        long sum = 0;
        for (int row = 0; row < count; row++) {
            sum += best[(int) places.getLong(row) * stride];
        }
        touched += sum;
        for (int row = 0; row < count; row++) {
            taken.set(row, Byte.BYTES, setRank(keys, row, rows.getLong(row)) ? 1 : 0);
            int at = (int) places.getLong(row) * stride;
            if (best[at] == UNSET || beats(at)) {
                for (int word = 0; word < stride; word++) {
                    best[at + word] = rank[word];
                }
            }
        }
    }

    private boolean beats(int at) {
        int word = 0;
        while (word < rank.length - 1 && rank[word] == best[at + word]) {
            word++;
        }
        return rank[word] < best[at + word];
    }

    /** False if the key is too long. */
    private boolean setRank(Vector keys, int row, long position) {
        boolean none = keys.isNull(row);
        rank[0] = (none ? NONE : VALUE) ^ last;
        rank[rank.length - 1] = position ^ last;
        if (width != Vector.TEXT) {
            rank[1] = none ? 0 : keys.get(row, width) ^ descending ^ last;
            return true;
        }
        int length = none ? 0 : Vector.length(keys.text(row));
        long bytes = none ? 0 : Vector.bytes(keys.text(row));
        for (int word = 0; word < TEXT_WORDS; word++) {
            long packed = word == TEXT_WORDS - 1 ? length & 0xff : 0;
            for (int at = word * Long.BYTES; at < Math.min(length, (word + 1) * Long.BYTES); at++) {
                packed |= (Memory.getByte(bytes + at) & 0xffL) << (Byte.SIZE * (Long.BYTES - 1 - at % Long.BYTES));
            }
            rank[1 + word] = packed ^ Long.MIN_VALUE ^ descending ^ last;
        }
        return length < TEXT_WORDS * Long.BYTES;
    }

    /** Says of each row whether it has won, once all have been offered. */
    void test(Vector rows, Vector won, int count) {
        BitSet winners = winners();
        for (int row = 0; row < count; row++) {
            won.set(row, Byte.BYTES, winners.get(Math.toIntExact(rows.getLong(row))) ? 1 : 0);
        }
    }

    private synchronized BitSet winners() {
        if (positions == null) {
            positions = new BitSet();
            for (int at = 0; at < best.length; at += rank.length) {
                if (best[at] != UNSET) {
                    positions.set(Math.toIntExact(best[at + rank.length - 1] ^ last));
                }
            }
        }
        return positions;
    }
}
