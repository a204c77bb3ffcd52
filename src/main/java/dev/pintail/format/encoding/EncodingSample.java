package dev.pintail.format.encoding;

import dev.pintail.connector.file.FileContent;
import dev.pintail.format.memory.Memory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;

/**
 * A file's first distinct words that are not ASCII, wherever they stand. Digits, delimiters and repeats would drown them
 * in a detector's statistics.
 *
 * @param words with one character for each byte
 */
record EncodingSample(List<String> words) {
    /** As many as the detector looks at. */
    private static final int MOST_BYTES = 1 << 14;

    private static final int BUFFER = 1 << 16;

    /** After so many words, repeats included, only parts of the file with other letters still add theirs. */
    private static final int ENOUGH_WORDS = 50_000;

    /** A lower byte is no letter, nor the second half of a double-byte character. */
    private static final int FIRST_IN_WORD = '@';

    static EncodingSample of(FileContent content) throws IOException {
        Set<String> words = new LinkedHashSet<>();
        byte[] buffer = new byte[BUFFER];
        byte[] word = new byte[MOST_BYTES];
        int length = 0;
        int highBits = 0;
        int taken = 0;
        int seen = 0;
        boolean[] known = new boolean[256];
        try (ReadableByteChannel bytes = content.channel()) {
            for (boolean more = true; more && taken < MOST_BYTES; ) {
                int count = IOUtils.read(bytes, ByteBuffer.wrap(buffer));
                more = count == BUFFER;
                if (!more) {
                    buffer[count++] = '\n';
                }
                if (seen > ENOUGH_WORDS && more && !hasNews(buffer, known)) {
                    length = 0;
                    highBits = 0;
                    continue;
                }
                for (int i = 0; i < count && taken < MOST_BYTES; i++) {
                    if ((buffer[i] & 0xff) >= FIRST_IN_WORD && length < MOST_BYTES) {
                        word[length++] = buffer[i];
                        highBits |= buffer[i];
                        known[buffer[i] & 0xff] = true;
                        continue;
                    } else if (highBits < 0 && words.add(new String(word, 0, length, StandardCharsets.ISO_8859_1))) {
                        taken += length + 1;
                    }
                    seen += highBits < 0 ? 1 : 0;
                    length = 0;
                    highBits = 0;
                }
            }
        }
        return new EncodingSample(List.copyOf(words));
    }

    /** Whether the bytes have one that no word has had, or one that starts a UTF-8 sequence before one that continues it. */
    private static boolean hasNews(byte[] buffer, boolean[] known) {
        LongBuffer words =
                ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        long pairs = 0;
        boolean allKnown = true;
        for (int i = 0; i < BUFFER / Long.BYTES; i++) {
            long word = words.get(i);
            for (long high = word & Memory.HIGH_BITS; high != 0; high &= high - 1) {
                allKnown &= known[(int) (word >>> (Long.numberOfTrailingZeros(high) - 7)) & 0xff];
                pairs |= ((word & (word << 1)) << Byte.SIZE) & word & ~(word << 1);
            }
        }
        return !allKnown || (pairs & Memory.HIGH_BITS) != 0;
    }

    /** The detector has learnt from prose, and takes a bank's Latin capitals for Chinese. So these are in lower case. */
    byte[] bytes() {
        return words.stream()
                .map(word -> isLatinCapitals(word) ? word.toLowerCase(Locale.ROOT) : word)
                .collect(Collectors.joining(" ", " ", " "))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    private static boolean isLatinCapitals(String word) {
        return word.chars().noneMatch(c -> c >= 'a' && c <= 'z')
                && word.chars().filter(c -> c >= 'A' && c <= 'Z').count() * 2 > word.length();
    }

    /** The words as text; empty if one is not valid in the charset. */
    Optional<List<String>> decoded(Charset charset) {
        return decoded(String.join(" ", words), charset).map(text -> List.of(text.split(" ")));
    }

    /** As text, those that are valid in the charset. */
    List<String> validWords(Charset charset) {
        return words.stream().flatMap(word -> decoded(word, charset).stream()).toList();
    }

    /** The ISO charsets have control characters where Windows has letters, and no text holds those. */
    private static Optional<String> decoded(String bytes, Charset charset) {
        try {
            ByteBuffer encoded = ByteBuffer.wrap(bytes.getBytes(StandardCharsets.ISO_8859_1));
            String text = charset.newDecoder().decode(encoded).toString();
            boolean controls = text.chars().anyMatch(c -> c >= 0x80 && Character.isISOControl(c));
            return controls ? Optional.empty() : Optional.of(text);
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }
}
