package dev.pintail.format.csv;

import dev.pintail.format.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Turns a chunk of a single-byte encoding into UTF-8, on the thread that holds it. A Reader would keep that on one thread. */
final class SingleByteTranscoder {
    private static final int LONGEST = 3;
    private static final int BYTES_A_CALL = 4096;

    /** For each byte, its UTF-8 with the length in the top byte; 0 if the charset has no such character. */
    private final int[] encoded = new int[256];

    private ByteBuffer target = Memory.allocate(0);
    private long next;

    SingleByteTranscoder(Charset charset) {
        for (int code = 0; code < encoded.length; code++) {
            String character = new String(new byte[] {(byte) code}, charset);
            byte[] utf8 = character.getBytes(StandardCharsets.UTF_8);
            int bytes = ByteBuffer.wrap(Arrays.copyOf(utf8, Integer.BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getInt();
            encoded[code] = character.equals("\ufffd") ? 0 : bytes | (utf8.length << 24);
        }
    }

    /** Whether the charset has one byte for each character, and ASCII's in their places. */
    static boolean takes(Charset charset) {
        return charset.name().matches("windows-125[0-8]|ISO-8859-[0-9]+");
    }

    void transcode(CsvChunk chunk) throws CharacterCodingException {
        if (target.capacity() < LONGEST * chunk.length + Long.BYTES) {
            target = Memory.allocate((LONGEST + 1) * chunk.length + Long.BYTES);
        }
        long start = Memory.address(target);
        next = start;
        // The bytes that a word has beyond the end must count as ASCII.
        Memory.putLong(chunk.address() + chunk.length, 0);
        long from = chunk.address();
        long end = from + chunk.length;
        while (from < end) {
            from = copy(from, Math.min(end, from + BYTES_A_CALL));
        }
        chunk.length = (int) (next - start - (from - end));
        chunk.reserve(chunk.length, 0);
        Memory.copyMemory(start, chunk.address(), chunk.length);
    }

    /** Returns where it has stopped, which may be up to a word past the end. */
    private long copy(long start, long end) throws CharacterCodingException {
        long from = start;
        long to = next;
        while (from < end) {
            long word = Memory.getLong(from);
            Memory.putLong(to, word);
            if ((word & Memory.HIGH_BITS) == 0) {
                from += Long.BYTES;
                to += Long.BYTES;
                continue;
            }
            int ascii = Long.numberOfTrailingZeros(word & Memory.HIGH_BITS) >>> 3;
            int character = encoded[(int) (word >>> (Byte.SIZE * ascii)) & 0xff];
            if (character == 0) {
                throw new CharacterCodingException();
            }
            Memory.putInt(to + ascii, character);
            from += ascii + 1;
            to += ascii + (character >>> 24);
        }
        next = to;
        return from;
    }
}
