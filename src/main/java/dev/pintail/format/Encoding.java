package dev.pintail.format;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Words;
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
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/**
 * How a file's bytes become text.
 *
 * @param marked whether they start with a byte order mark
 * @param doubtful whether the bytes would fit other encodings as well
 */
public record Encoding(Charset charset, boolean marked, boolean doubtful) {
    private static final Charset WESTERN = Charset.forName("windows-1252");
    private static final Encoding UTF_8 = new Encoding(StandardCharsets.UTF_8, false, false);
    private static final int BUFFER = 1 << 16;
    /** So much UTF-8 that is not all ASCII settles it. A stray byte further down is found when the text is read. */
    private static final int SURE_BYTES = 1 << 20;

    /** A word in a script that is not Latin, as it looks with one character for each byte. */
    private static final String FOREIGN_WORD = "[\\x80-\\xff]{4}";

    public static Charset named(String name) {
        try {
            String plain = name.toLowerCase(Locale.ROOT).replace('_', '-');
            return plain.matches("utf-?8-(sig|bom)")
                    ? StandardCharsets.UTF_8
                    : plain.equals("ansi")
                            ? WESTERN
                            : Charset.forName(
                                    plain.replaceFirst("^latin-", "latin").replaceFirst("^(utf-\\d+)-", "$1"));
        } catch (IllegalArgumentException e) {
            throw Diagnostic.invalid(Words.quote(name) + " is no known encoding.")
                    .withHint("Use a name such as utf-8, utf-16 or windows-1252.")
                    .error();
        }
    }

    /** What a byte order mark says, else what is given, else UTF-8 if so many bytes are that, else the detector's choice. */
    static Encoding of(Content content, Optional<Charset> given, long bytes) {
        try (BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(content.open())
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            Optional<Charset> stated = Optional.ofNullable(marked.getBOMCharsetName())
                    .map(Charset::forName)
                    .or(() -> given);
            return stated.isPresent()
                    ? new Encoding(stated.get(), marked.hasBOM(), false)
                    : unmarked(content, marked, bytes);
        } catch (IOException e) {
            throw content.unreadable(e);
        }
    }

    private static Encoding unmarked(Content content, InputStream stream, long bytes) throws IOException {
        CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.allocate(BUFFER);
        CharBuffer out = CharBuffer.allocate(BUFFER);
        boolean hadUtf8 = false;
        for (long seen = 0; seen < bytes; seen += BUFFER) {
            int count = stream.readNBytes(in.array(), in.position(), in.remaining());
            boolean broken = utf8.decode(in.position(in.position() + count).flip(), out.clear(), count == 0)
                    .isError();
            hadUtf8 |= out.position() < in.position();
            if (broken) {
                byte[] rest = Arrays.copyOfRange(in.array(), in.position(), in.limit());
                // Mostly UTF-8, with a stray byte: reading it as that fails, at the byte's line.
                boolean mixed = hadUtf8
                        || new String(rest, StandardCharsets.UTF_8).codePoints().anyMatch(c -> c >= 0xc0 && c <= 0xff);
                Encoding detected = detected(content, rest, seen + SURE_BYTES);
                return mixed && detected.charset.newEncoder().maxBytesPerChar() == 1 ? UTF_8 : detected;
            } else if (count == 0 || (hadUtf8 && seen >= SURE_BYTES)) {
                break;
            }
            in.compact();
        }
        return UTF_8;
    }

    /** The detector takes a few pound signs for Chinese, so only whole words make a file other than Western. */
    private static Encoding detected(Content content, byte[] sample, long bytes) throws IOException {
        try (InputStream stream = BoundedInputStream.builder()
                .setInputStream(content.open())
                .setMaxCount(bytes)
                .get()) {
            String name = UniversalDetector.detectCharset(stream);
            Charset found = name != null && Charset.isSupported(name) ? Charset.forName(name) : WESTERN;
            boolean foreign = Pattern.compile(FOREIGN_WORD)
                    .matcher(new String(sample, StandardCharsets.ISO_8859_1))
                    .find();
            return new Encoding(foreign ? found : WESTERN, false, name == null || !found.equals(WESTERN));
        }
    }

    boolean isUtf8() {
        return charset.equals(StandardCharsets.UTF_8);
    }

    /** The text, without a byte order mark. Reading it fails at bytes that are not in this encoding. */
    Reader open(Content content) throws IOException {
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

    DiagnosticException unreadable(Content content, IOException e) {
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

    List<Diagnostic> warnings(Content content) {
        return doubtful
                ? List.of(content.warning("is not UTF-8, and was read as " + charset + ".")
                        .withHint("If its letters look wrong, set 'encoding'.")
                        .withFix(new Fix("It is " + charset, "encoding", charset.name())))
                : List.of();
    }
}
