package dev.pintail.format.csv;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;

/** Words to look for at the start or the end of a cell, in UTF-8 bytes and in any case. It may find more than it should. */
final class KeywordMatcher {
    private static final int LOWER_CASE = 0x202020;
    private static final byte[][] NONE = {};
    private static final int FINER_BITS = 4;

    private final boolean atEnd;
    /** The number of bytes at the cell's edge that select the candidate words. No word is shorter. */
    private final int edge;

    private final byte[][][] words = new byte[1 << 12][][];

    /** Finer than the words' slots, since each false hit costs a row a closer look. */
    private final boolean[] taken = new boolean[words.length << FINER_BITS];

    KeywordMatcher(Stream<String> texts, boolean atEnd) {
        this.atEnd = atEnd;
        this.edge = atEnd ? 3 : 2;
        Arrays.fill(words, NONE);
        texts.forEach(text -> {
            add(text);
            if (!text.chars().allMatch(c -> c < 0x80)) {
                String upper = text.toUpperCase(Locale.ROOT);
                add(upper);
                add(upper.charAt(0) + text.substring(1));
            }
        });
    }

    private void add(String text) {
        byte[] word = text.getBytes(StandardCharsets.UTF_8);
        int hash = hash(ByteBuffer.wrap(Arrays.copyOf(word, word.length + 2))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt(atEnd ? word.length - edge : 0));
        taken[hash] = true;
        int slot = hash >> FINER_BITS;
        words[slot] = Arrays.copyOf(words[slot], words[slot].length + 1);
        words[slot][words[slot].length - 1] = word;
    }

    private int hash(int fourBytes) {
        return (((fourBytes | LOWER_CASE) & (atEnd ? 0xffffff : 0xffff)) * 0x9E3779B1) >>> 16;
    }

    /** A quick prefilter on the four bytes at the cell's edge. */
    boolean mayShow(int fourBytes) {
        return taken[hash(fourBytes)];
    }

    /** Whether a keyword stands at the edge of the bytes as a whole word. */
    boolean show(ByteBuffer bytes, int from, int to) {
        if (to - from < edge) {
            return false;
        }
        for (byte[] word : words[hash(bytes.getInt(atEnd ? to - edge : from)) >> FINER_BITS]) {
            int start = atEnd ? to - word.length : from;
            int end = start + word.length;
            if (word.length <= to - from
                    && matches(bytes, start, word)
                    && (atEnd
                            ? start > from && bytes.get(start - 1) == ' '
                            : !isAlphanumeric(word[word.length - 1]) || !isAlphanumeric(bytes.get(end)))) {
                return true;
            }
        }
        return false;
    }

    private static boolean matches(ByteBuffer bytes, int start, byte[] word) {
        for (int i = 0; i < word.length; i++) {
            if (((bytes.get(start + i) ^ word[i]) & ~LOWER_CASE & 0xff) != 0) {
                return false;
            }
        }
        return true;
    }

    static boolean isAlphanumeric(byte code) {
        return code > 0 && Character.isLetterOrDigit(code);
    }
}
