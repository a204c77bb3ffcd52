package dev.pintail.format.memory;

import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** The regions that {@link Memory} may touch. One is known until another takes its place, so a use after free may pass. */
final class MemoryBounds {
    private static final int RECENT = 8;

    /** From the start of each to its end. */
    private static final NavigableMap<Long, Long> REGIONS = new ConcurrentSkipListMap<>();

    private static final ThreadLocal<Recent> OF_THREAD = ThreadLocal.withInitial(Recent::new);

    /** A thread's latest regions: those that it has found, which spares most searches, and those that it has borrowed. */
    private static final class Recent {
        final long[] starts = new long[2 * RECENT];
        final long[] ends = new long[2 * RECENT];
        int found;
        int borrowed;
    }

    private MemoryBounds() {}

    static synchronized void add(long address, long bytes) {
        Long end = REGIONS.get(address);
        if (bytes > 0 && (end == null || end < address + bytes)) {
            REGIONS.put(address, address + bytes);
        }
        // What started within it has been freed, and would hide it from a search.
        REGIONS.subMap(address, false, address + bytes, false)
                .entrySet()
                .removeIf(old -> old.getValue() <= address + bytes);
    }

    /** For bytes that have just been allocated, so that whatever overlaps them has been freed. */
    static synchronized void addFresh(long address, long bytes) {
        Map.Entry<Long, Long> before = REGIONS.lowerEntry(address);
        if (bytes > 0 && before != null && before.getValue() > address) {
            REGIONS.put(before.getKey(), address);
        }
        REGIONS.subMap(address, address + bytes).clear();
        add(address, bytes);
    }

    static void addForNow(long address, long bytes) {
        Recent recent = OF_THREAD.get();
        int slot = RECENT + recent.borrowed;
        recent.borrowed = (recent.borrowed + 1) % RECENT;
        recent.starts[slot] = address;
        recent.ends[slot] = address + bytes;
    }

    static void require(long address, long bytes) {
        Recent recent = OF_THREAD.get();
        for (int slot = 0; slot < recent.starts.length; slot++) {
            if (recent.starts[slot] <= address && address + bytes <= recent.ends[slot]) {
                return;
            }
        }
        Map.Entry<Long, Long> region = REGIONS.floorEntry(address);
        if (bytes == 0) {
            return;
        } else if (bytes < 0 || region == null || address + bytes > region.getValue()) {
            throw new IndexOutOfBoundsException(
                    bytes + " bytes at 0x" + Long.toHexString(address) + " lie in no buffer");
        }
        recent.starts[recent.found] = region.getKey();
        recent.ends[recent.found] = region.getValue();
        recent.found = (recent.found + 1) % RECENT;
    }
}
