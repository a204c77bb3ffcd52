package dev.pintail.format.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintail.Sandbox;
import java.io.ByteArrayOutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick checks and conversions of a chunk's bytes, against the JDK's own. */
class ChunkDecodingTest {
    private static final int[] BYTES = {
        'a', 'a', 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xe2, 0xed, 0xef, 0xf0, 0xf4, 0xf5
    };

    private static CsvChunk chunk(byte[] bytes) {
        CsvChunk chunk = new CsvChunk();
        chunk.reserve(bytes.length, 0);
        chunk.bytes.put(0, bytes);
        chunk.length = bytes.length;
        return chunk;
    }

    @Test
    void takesExactlyWhatIsUtf8() {
        Random random = new Random(1);
        DelimiterScanner scanner = new DelimiterScanner(',', '"');
        int valid = 0;
        for (int trial = 0; trial < 20_000; trial++) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            text.writeBytes(("x".repeat(random.nextInt(130)) + "é€".repeat(trial % 100 == 0 ? 819 : random.nextInt(2)))
                    .getBytes(StandardCharsets.UTF_8));
            random.ints(1 + random.nextInt(4), 0, BYTES.length).forEach(index -> text.write(BYTES[index]));
            text.writeBytes(("y".repeat(random.nextInt(2) * 70) + "\n").getBytes(StandardCharsets.UTF_8));
            byte[] bytes = text.toByteArray();
            CsvChunk chunk = chunk(bytes);
            boolean expected =
                    Arrays.equals(new String(bytes, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8), bytes);
            assertThat(catchThrowable(() -> scanner.find(chunk.address(), chunk.length, 1)) == null)
                    .as(() -> HexFormat.of().formatHex(bytes))
                    .isEqualTo(expected);
            valid += expected ? 1 : 0;
        }
        assertThat(valid).isGreaterThan(500);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"windows-1250", "windows-1251", "windows-1252", "windows-1255", "ISO-8859-1", "ISO-8859-15"})
    void transcodesAsTheCharsetDoes(String name) {
        Charset charset = Charset.forName(name);
        SingleByteTranscoder transcoder = new SingleByteTranscoder(charset);
        Random random = new Random(1);
        for (int trial = 0; trial < 300; trial++) {
            byte[] bytes = new byte[random.nextInt(trial % 10 == 0 ? 9000 : 40)];
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] =
                        (byte) (random.nextInt(9) > 0 ? 'a' + at % 26 : bytes.length > 40 ? 0xe4 : random.nextInt(256));
            }
            CsvChunk chunk = chunk(bytes);
            String expected = new String(bytes, charset);
            Throwable failure = catchThrowable(() -> transcoder.transcode(chunk));
            if (expected.contains("\ufffd")) {
                assertThat(failure).isInstanceOf(CharacterCodingException.class);
            } else {
                assertThat(new String(chunk.copy(0, chunk.length), StandardCharsets.UTF_8))
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void lettersThatComeLateStillDecideTheEncoding(@TempDir Path folder) {
        String western = "name\n" + "Müller\n".repeat(90_000);
        String polish =
                "Łukasz Żółć\nŚwiętokrzyskie województwo\nPaweł Wiśniewski\nMałgorzata Dąbrowska\nŹródło książka część\nBiałystok Częstochowa Gdańsk\n"
                        .repeat(3);
        String after = "Müller\n".repeat(20_000);
        Sandbox sandbox = new Sandbox(folder)
                .file("in.csv", (western + polish + after).getBytes(Charset.forName("windows-1250")));
        String steps = Sandbox.afterReading("in.csv", "{\"type\": \"distinct\"}");
        assertThat(sandbox.rows(steps)).contains("Łukasz");
        byte[] mixed = (western + "M\u00c3\u00bcller\n".repeat(9) + after).getBytes(StandardCharsets.ISO_8859_1);
        assertThat(sandbox.file("in.csv", mixed).failure(1, steps)).contains("line 2");
    }
}
