package dev.pintail.engine;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A table whose rows are found by a hash. It is filled under its lock, and then read by any number of threads. */
final class RowIndex {
    private final Map<Long, IndexColumn> columns = new ConcurrentHashMap<>();

    /** Open addressing, with each hash beside its row's place plus one. */
    private long[] slots = new long[1 << 13];

    private int size;

    IndexColumn column(long number, boolean integers) {
        return columns.computeIfAbsent(number, unused -> new IndexColumn(integers));
    }

    private int slot(long hash) {
        int mask = slots.length - 2;
        int slot = (int) hash & mask;
        while (slots[slot + 1] != 0 && slots[slot] != hash) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    /** Replaces each hash by its row's place, from 0, or by -1. */
    long[] find(long[] hashes) {
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = slots[slot(hashes[row]) + 1] - 1;
        }
        return hashes;
    }

    /** Replaces each hash by the place of a new row, or by -1 if it has a row already. */
    synchronized long[] add(long[] hashes) {
        while (size + hashes.length > slots.length / 3) {
            long[] old = slots;
            slots = new long[2 * old.length];
            for (int i = 0; i < old.length; i += 2) {
                put(old[i], old[i + 1]);
            }
        }
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = put(hashes[row], size + 1L) ? size++ : -1;
        }
        return hashes;
    }

    private boolean put(long hash, long entry) {
        int slot = slot(hash);
        boolean free = entry != 0 && slots[slot + 1] == 0;
        if (free) {
            slots[slot] = hash;
            slots[slot + 1] = entry;
        }
        return free;
    }
}
