package dev.pintail.engine;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;

/** One column of a {@link RowIndex}, with its cells as a vector holds them. Longer texts lie beside them. */
final class IndexColumn {
    /** Texts that repeat share their bytes, which keeps them in the processor's cache. */
    private static final int MOST_SHARED = 20_000;

    /** The words of a cell after its first: none for an integer, one for a text. */
    private final int further;

    private final BitSet none = new BitSet();
    private final Map<String, byte[]> shared = new HashMap<>();
    private long[] words = new long[2];
    private byte[][] longTexts = new byte[0][];

    IndexColumn(boolean integers) {
        this.further = integers ? 0 : 1;
    }

    synchronized void store(long[] places, DuckDBReadableVector cells) {
        long[] given = Vectors.read(cells, further + 1);
        int needed = (int) Arrays.stream(places).max().orElse(0) + 1;
        words = (needed << further) <= words.length ? words : Arrays.copyOf(words, (2 * needed) << further);
        for (int row = 0; row < places.length; row++) {
            int place = (int) Math.max(0, places[row]);
            if (cells.isNull(row)) {
                none.set(place);
            } else if (further > 0 && (int) given[2 * row] > Vectors.LONGEST_INLINED) {
                longTexts = needed <= longTexts.length ? longTexts : Arrays.copyOf(longTexts, 2 * needed);
                String text = cells.getString(row);
                longTexts[place] =
                        shared.size() < MOST_SHARED ? shared.computeIfAbsent(text, IndexColumn::utf8) : utf8(text);
            } else {
                words[place << further] = given[row << further];
                words[(place << further) + further] = given[(row << further) + further];
            }
        }
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** @param places -1 gives None */
    void fetch(long[] places, DuckDBWritableVector result) {
        long[] found = gather(places);
        Vectors.write(result, found);
        if (longTexts.length > 0) {
            result.setStringUtf8Batch(0, asBytes(places, found));
        }
        boolean anyNone = !none.isEmpty();
        for (int row = 0; row < places.length; row++) {
            if (places[row] < 0 || (anyNone && none.get((int) places[row]))) {
                result.setNull(row);
            }
        }
    }

    private long[] gather(long[] places) {
        long[] found = new long[places.length << further];
        for (int row = 0; row < places.length; row++) {
            int from = (int) Math.max(0, places[row]) << further;
            found[row << further] = words[from];
            found[(row << further) + further] = words[from + further];
        }
        return found;
    }

    private byte[][] asBytes(long[] places, long[] found) {
        byte[][] texts = new byte[places.length][];
        for (int row = 0; row < places.length; row++) {
            byte[] text = places[row] >= 0 && places[row] < longTexts.length ? longTexts[(int) places[row]] : null;
            texts[row] = text != null ? text : Vectors.inlined(found[2 * row], found[2 * row + 1]);
        }
        return texts;
    }
}
