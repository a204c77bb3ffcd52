package dev.pintail.format.encoding;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * How a file's bytes become text.
 *
 * @param marked whether they start with a byte order mark
 */
public record Encoding(Charset charset, boolean marked) {
    static final Charset WESTERN = Charset.forName("windows-1252");

    private static final int BUFFER = 1 << 16;

    public static Charset named(String name) {
        try {
            String plain = name.toLowerCase(Locale.ROOT).replace('_', '-');
            if (plain.matches("utf-?8-(sig|bom)")) {
                return StandardCharsets.UTF_8;
            } else if (plain.equals("ansi")) {
                return WESTERN;
            }
            return Charset.forName(plain.replaceFirst("^latin-", "latin").replaceFirst("^(utf-\\d+)-", "$1"));
        } catch (IllegalArgumentException e) {
            throw Diagnostic.invalid(Wording.quote(name) + " is no known encoding.")
                    .withHint("Use a name such as utf-8, utf-16 or windows-1252.")
                    .error();
        }
    }

    /**
     * What a byte order mark says, else what is given, else UTF-8 if the bytes are valid as that, else the detector's
     * choice. Asks if the detector is not sure.
     *
     * @param bytes how many are tested as UTF-8. If fewer than all, an answer of UTF-8 is provisional: where the text
     *     then fails to decode, call again with {@link Long#MAX_VALUE}. No other answer depends on it.
     */
    public static Encoding of(FileContent content, Optional<Charset> given, long bytes) {
        try (BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(content.open())
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            if (marked.hasBOM()) {
                return new Encoding(Charset.forName(marked.getBOMCharsetName()), true);
            } else if (given.isPresent()) {
                return new Encoding(given.get(), false);
            }
            return new Encoding(isUtf8(marked, bytes) ? StandardCharsets.UTF_8 : EncodingDetector.of(content), false);
        } catch (IOException e) {
            throw content.unreadable(e);
        }
    }

    private static boolean isUtf8(InputStream stream, long bytes) throws IOException {
        CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.allocate(BUFFER);
        CharBuffer out = CharBuffer.allocate(BUFFER);
        int count = BUFFER;
        for (long seen = 0; seen < bytes && count > 0; seen += count) {
            count = stream.readNBytes(in.array(), in.position(), in.remaining());
            if (utf8.decode(in.position(in.position() + count).flip(), out.clear(), count == 0)
                    .isError()) {
                return false;
            }
            in.compact();
        }
        return true;
    }

    public boolean isUtf8() {
        return charset.equals(StandardCharsets.UTF_8);
    }

    /** The text, without a byte order mark. Reading it fails at bytes that are not in this encoding. */
    public Reader open(FileContent content) throws IOException {
        PushbackReader text = new PushbackReader(new InputStreamReader(content.open(), charset.newDecoder()));
        try {
            int first = text.read();
            if (first >= 0 && first != '\ufeff') {
                text.unread(first);
            }
            return text;
        } catch (IOException e) {
            text.close();
            throw e;
        }
    }

    public DiagnosticException unreadable(FileContent content, IOException e) {
        if (!(e instanceof CharacterCodingException)) {
            return content.unreadable(e);
        }
        CharsetDecoder marking = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith("\uffff");
        try (LineNumberReader text = new LineNumberReader(new InputStreamReader(content.open(), marking))) {
            int next = 0;
            while (next >= 0 && next != '\uffff') {
                next = text.read();
            }
            return content.failure("has bytes on line " + (text.getLineNumber() + 1) + " that are not " + charset + ".")
                    .withHint("Set 'encoding', or mend that line if the file mixes two encodings.")
                    .inOption("encoding")
                    .error();
        } catch (IOException again) {
            return content.unreadable(again);
        }
    }
}
