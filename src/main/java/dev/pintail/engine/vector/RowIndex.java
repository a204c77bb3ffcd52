package dev.pintail.engine.vector;

import dev.pintail.format.memory.Memory;
import dev.pintail.plan.LookupIndex;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** The hash table behind a {@link LookupIndex}. Many threads may read it at once, but only one writes. */
final class RowIndex {
    /** Marks a None cell in its first word. No text has this length. */
    private static final long NONE = -1;

    private static final long PLACE = 0xffffffffL;
    private static final int CACHED_WORDS = 1 << 15;
    private static final int PAGE_BYTES = 1 << 18;

    /** A memo table must fit in the CPU cache, or recomputing the value is just as fast. */
    private static final int MOST_REMEMBERED = 1 << 17;

    private static final int MOST_REMEMBERED_BYTES = 16 << 20;

    /** A dictionary cannot be spilled to disk. */
    private static final int MOST_INTERNED = 1 << 19;

    private static final int MOST_INTERNED_BYTES = 32 << 20;

    /** The hit rate is judged after this many rows. An index that rarely hits is then bypassed. */
    private static final int TRIAL_ROWS = 16_000;

    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    /** The hash multiplier. As a constant, the JIT would rebuild it at each use. */
    private final long mixer;

    private final int keys;
    private final long allStored;

    /** The words in a row: a bit mask of the stored cells, then two words for each cell, in DuckDB's string layout. */
    private final int stride;

    /** Storage for texts too long to inline. Vectors point into it, so it never moves. */
    private final List<ByteBuffer> pages = new ArrayList<>();

    private final AtomicLong asked = new AtomicLong();
    private final AtomicLong missed = new AtomicLong();
    private volatile boolean givenUp;
    private ByteBuffer page = ByteBuffer.allocate(0);
    private long textBytes;
    private long[] rows;

    /** An open-addressing table. Each slot holds the upper half of a hash, and the row's index plus one. */
    private long[] slots = new long[1 << 12];

    private int size;

    /** Consumes the prefetch reads, so that the JIT does not remove them. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    RowIndex(LookupIndex shape) {
        this.mixer = 0x9E3779B97F4A7C15L;
        this.keys = shape.keys();
        this.allStored = (1L << shape.columns()) - 1;
        this.stride = 1 + 2 * (shape.keys() + shape.columns());
        this.rows = new long[stride];
    }

    /** Writes each key's row index, or {@link LookupIndex#ABSENT}. */
    void find(Vector[] key, Vector places, int count) {
        lock.readLock().lock();
        try {
            findAll(key, places, count);
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Adds a row for each new key and writes its index. Writes {@link LookupIndex#ABSENT} for a key that is present. */
    void enter(Vector[] key, Vector places, int count) {
        lock.writeLock().lock();
        try {
            for (int row = 0; row < count; row++) {
                places.setLong(row, add(key, row));
            }
        } finally {
            lock.writeLock().unlock();
        }
    }

    /** Writes the row index of each key whose cells are all stored. Other keys get a new row while there is room. */
    void recall(Vector[] key, Vector places, int count) {
        if (givenUp) {
            Memory.setMemory(places.data(), (long) count * Long.BYTES, (byte) LookupIndex.ABSENT);
            return;
        }
        int misses;
        boolean full;
        lock.readLock().lock();
        try {
            findAll(key, places, count);
            misses = withoutUnfinished(places, count);
            full = size >= MOST_REMEMBERED || textBytes >= MOST_REMEMBERED_BYTES;
        } finally {
            lock.readLock().unlock();
        }
        long rowsAsked = asked.addAndGet(count);
        long rowsMissed = missed.addAndGet(misses);
        if (rowsAsked > TRIAL_ROWS && rowsMissed > rowsAsked * (full ? 0.6 : 0.96)) {
            givenUp = true;
        } else if (!full && misses > 0) {
            enterMissing(key, places, count);
        }
    }

    /**
     * Writes each key's row index, and adds a row for a new key.
     *
     * @param interning whether it is a dictionary, in which a row's cell is its key, and which adds rows only while there is room
     */
    void findOrAdd(Vector[] key, Vector places, int count, boolean interning) {
        find(key, places, count);
        if (allAreFound(places, count)) {
            return;
        }
        lock.writeLock().lock();
        try {
            for (int row = 0;
                    row < count && (!interning || (size < MOST_INTERNED && textBytes < MOST_INTERNED_BYTES));
                    row++) {
                if (places.getLong(row) < 0) {
                    long added = add(key, row);
                    int place = added == LookupIndex.ABSENT
                            ? (int) slots[slot(key, row, hash(key, row))] - 1
                            : (int) LookupIndex.fresh(added);
                    if (interning) {
                        System.arraycopy(rows, place * stride + 1, rows, place * stride + 3, 2);
                    }
                    places.setLong(row, place);
                }
            }
        } finally {
            lock.writeLock().unlock();
        }
    }

    private static boolean allAreFound(Vector places, int count) {
        long any = 0;
        for (int row = 0; row < count; row++) {
            any |= places.getLong(row);
        }
        return any >= 0;
    }

    private int withoutUnfinished(Vector places, int count) {
        int misses = 0;
        for (int row = 0; row < count; row++) {
            long place = places.getLong(row);
            if (place < 0 || rows[(int) place * stride] != allStored) {
                places.setLong(row, LookupIndex.ABSENT);
                misses++;
            }
        }
        return misses;
    }

    private void enterMissing(Vector[] key, Vector places, int count) {
        lock.writeLock().lock();
        try {
            for (int row = 0; row < count && textBytes < MOST_REMEMBERED_BYTES; row++) {
                if (places.getLong(row) < 0) {
                    places.setLong(row, add(key, row));
                }
            }
        } finally {
            lock.writeLock().unlock();
        }
    }

    private void findAll(Vector[] key, Vector places, int count) {
        Memory.setMemory(places.data(), (long) count * Long.BYTES, (byte) 0);
        for (Vector part : key) {
            mixIn(part, places, count);
        }
        boolean large = size * stride > CACHED_WORDS;
        touched += large ? touchSlots(places, count) : 0;
        firstCandidates(places, count);
        touched += large ? touchRows(places, count) : 0;
        for (int part = 0; part < keys; part++) {
            confirm(key, part, places, count);
        }
    }

    /** Prefetches the slots. A branch-free loop keeps many memory reads in flight. */
    private long touchSlots(Vector hashes, int count) {
        long sum = 0;
        for (int row = 0; row < count; row++) {
            sum += slots[(int) (hashes.getLong(row) >>> Integer.SIZE) & (slots.length - 1)];
        }
        return sum;
    }

    private long touchRows(Vector places, int count) {
        long sum = 0;
        for (int row = 0; row < count; row++) {
            int start = Math.max(0, (int) places.getLong(row)) * stride;
            sum += rows[start] + rows[start + stride - 1];
        }
        return sum;
    }

    private void mixIn(Vector part, Vector hashes, int count) {
        for (int row = 0; row < count; row++) {
            hashes.setLong(row, mix(hashes.getLong(row), part, row));
        }
    }

    private long mix(long before, Vector part, int row) {
        long text = part.text(row);
        if (part.isNull(row)) {
            return mix(before, NONE);
        }
        long hash = mix(before, Memory.getLong(text));
        int length = Vector.length(text);
        long rest = Memory.getLong(text + Long.BYTES);
        if (length <= Vector.LONGEST_INLINED) {
            return mix(hash, rest);
        }
        Memory.borrow(rest, length);
        for (int at = Integer.BYTES; at < length - Long.BYTES; at += Long.BYTES) {
            hash = mix(hash, Memory.getLong(rest + at));
        }
        return mix(hash, Memory.getLong(rest + length - Long.BYTES));
    }

    private long mix(long hash, long word) {
        long mixed = hash ^ word;
        return Math.multiplyHigh(mixed, mixer) ^ (mixed * mixer);
    }

    /** Replaces each hash by the index of the first row whose hash has the same upper half. */
    private void firstCandidates(Vector hashes, int count) {
        long[] table = slots;
        int mask = table.length - 1;
        for (int row = 0; row < count; row++) {
            long hash = hashes.getLong(row);
            int slot = (int) (hash >>> Integer.SIZE) & mask;
            while (table[slot] != 0 && (table[slot] ^ hash) >>> Integer.SIZE != 0) {
                slot = (slot + 1) & mask;
            }
            hashes.setLong(row, (table[slot] & PLACE) - 1);
        }
    }

    private void confirm(Vector[] key, int part, Vector places, int count) {
        Vector texts = key[part];
        for (int row = 0; row < count; row++) {
            long place = places.getLong(row);
            if (place >= 0 && !equal((int) place * stride + 1 + 2 * part, texts, row)) {
                places.setLong(row, (slots[slot(key, row, hash(key, row))] & PLACE) - 1);
            }
        }
    }

    private boolean equal(int cell, Vector texts, int row) {
        long text = texts.text(row);
        if (texts.isNull(row)) {
            return rows[cell] == NONE;
        } else if (rows[cell] != Memory.getLong(text)) {
            return false;
        }
        int length = Vector.length(text);
        long ours = rows[cell + 1];
        long theirs = Memory.getLong(text + Long.BYTES);
        if (length <= Vector.LONGEST_INLINED) {
            return ours == theirs;
        }
        Memory.borrow(theirs, length);
        long differing = Memory.getLong(ours + length - Long.BYTES) ^ Memory.getLong(theirs + length - Long.BYTES);
        for (int at = Integer.BYTES; at < length - Long.BYTES; at += Long.BYTES) {
            differing |= Memory.getLong(ours + at) ^ Memory.getLong(theirs + at);
        }
        return differing == 0;
    }

    private long hash(Vector[] key, int row) {
        long hash = 0;
        for (Vector part : key) {
            hash = mix(hash, part, row);
        }
        return hash;
    }

    /** The slot that has the key, or else the free one where it belongs. */
    private int slot(Vector[] key, int row, long hash) {
        int mask = slots.length - 1;
        int slot = (int) (hash >>> Integer.SIZE) & mask;
        while (slots[slot] != 0
                && !((slots[slot] ^ hash) >>> Integer.SIZE == 0 && hasKey((int) slots[slot] - 1, key, row))) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean hasKey(int place, Vector[] key, int row) {
        int part = 0;
        while (part < keys && equal(place * stride + 1 + 2 * part, key[part], row)) {
            part++;
        }
        return part == keys;
    }

    private long add(Vector[] key, int row) {
        if (2 * size > slots.length) {
            rehash();
        }
        long hash = hash(key, row);
        int slot = slot(key, row, hash);
        if (slots[slot] != 0) {
            return LookupIndex.ABSENT;
        }
        int place = size++;
        slots[slot] = (hash & ~PLACE) | size;
        if (Math.multiplyExact(size, stride) > rows.length) {
            rows = Arrays.copyOf(rows, Math.multiplyExact(2, rows.length));
        }
        for (int part = 0; part < keys; part++) {
            putText(place * stride + 1 + 2 * part, key[part], row);
        }
        return LookupIndex.fresh(place);
    }

    private void rehash() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long entry : old) {
            int slot = (int) (entry >>> Integer.SIZE) & (slots.length - 1);
            while (entry != 0 && slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] |= entry;
        }
    }

    private void putText(int cell, Vector texts, int row) {
        long text = texts.text(row);
        int length = texts.isNull(row) ? 0 : Vector.length(text);
        rows[cell] = texts.isNull(row) ? NONE : Memory.getLong(text);
        rows[cell + 1] =
                length > Vector.LONGEST_INLINED ? keep(Vector.bytes(text), length) : Memory.getLong(text + Long.BYTES);
    }

    private long keep(long bytes, int length) {
        if (page.remaining() < length) {
            page = Memory.allocate(Math.max(PAGE_BYTES, length));
            pages.add(page);
        }
        long copy = Memory.address(page) + page.position();
        page.position(page.position() + length);
        textBytes += length;
        Memory.copyMemory(bytes, copy, length);
        return copy;
    }

    /**
     * Stores a cell of each fresh row. An index with no keys grows to hold any row.
     *
     * @param width the bytes of a value
     */
    void store(int column, Vector fresh, Vector values, int width, int count) {
        lock.writeLock().lock();
        try {
            for (int row = 0; row < count; row++) {
                int start = Math.toIntExact(LookupIndex.fresh(fresh.getLong(row)) * stride);
                if (start >= rows.length) {
                    rows = Arrays.copyOf(rows, Math.toIntExact((start / stride * 5L / 4 + 1) * stride));
                }
                if (start >= 0) {
                    put(start + 1 + 2 * (keys + column), values, width, row);
                    rows[start] |= 1L << column;
                }
            }
        } finally {
            lock.writeLock().unlock();
        }
    }

    private void put(int cell, Vector values, int width, int row) {
        if (width == Vector.TEXT) {
            putText(cell, values, row);
        } else {
            rows[cell] = values.isNull(row) ? NONE : 0;
            rows[cell + 1] = values.get(row, width);
        }
    }

    /** Copies a column's stored cells to the vector. An absent row gives None. */
    void fetch(int column, Vector places, Vector values, int width, int count) {
        if (givenUp && noneIsFound(places, count)) {
            values.setAllNull(count);
            return;
        }
        lock.readLock().lock();
        try {
            fetch(rows, 1 + 2 * (keys + column), places, values, width, count);
        } finally {
            lock.readLock().unlock();
        }
    }

    private static boolean noneIsFound(Vector places, int count) {
        long all = -1;
        for (int row = 0; row < count; row++) {
            all &= places.getLong(row);
        }
        return all < 0;
    }

    private void fetch(long[] words, int offset, Vector places, Vector values, int width, int count) {
        long nones = 0;
        for (int row = 0; row < count; row++) {
            // Without a branch, since None comes at random.
            long place = places.getLong(row);
            int cell = (int) (place & ~(place >> 63)) * stride + offset;
            long first = words[cell] | (place >> 63);
            nones |= (first & 0x80000000L) >>> 31 << row;
            if (width == Vector.TEXT) {
                long kept = ~((first << Integer.SIZE) >> 63);
                Memory.putLong(values.text(row), first & kept);
                Memory.putLong(values.text(row) + Long.BYTES, words[cell + 1] & kept);
            } else {
                values.set(row, width, words[cell + 1]);
            }
            if (row % Long.SIZE == Long.SIZE - 1 || row == count - 1) {
                Memory.putLong(values.validity() + (long) (row / Long.SIZE) * Long.BYTES, ~nones);
                nones = 0;
            }
        }
    }
}
