package dev.pintail.step.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZipNamesTest {
    @TempDir
    Path folder;

    /** Each character of a name is one byte of it, with no flag. "twin" becomes "same", which Java would refuse to write twice. */
    private Sandbox archive(String... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes, StandardCharsets.ISO_8859_1)) {
            for (int i = 0; i < members.length; i += 2) {
                zip.putNextEntry(new ZipEntry(members[i]));
                zip.write(members[i + 1].getBytes(StandardCharsets.UTF_8));
            }
        }
        return new Sandbox(folder)
                .file(
                        "a.zip",
                        bytes.toString(StandardCharsets.ISO_8859_1)
                                .replace("twin", "same")
                                .getBytes(StandardCharsets.ISO_8859_1));
    }

    private static String load(String options) {
        return Tables.json("{'type': 'zipload', 'path': 'a.zip'" + options + "}");
    }

    @Test
    void aBackslashInThePatternPartsFolders() throws IOException {
        assertThat(archive("d/a.csv", "k\n1\n", "b.csv", "k\n2\n").rows(load(", 'members': 'd\\\\*.csv'")))
                .isEqualTo("k\n\"1\"\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "IBM437"})
    void aNameWithoutTheFlagIsRead(String encoding) throws IOException {
        Sandbox sandbox = archive(new String("März.csv".getBytes(encoding), StandardCharsets.ISO_8859_1), "k\n1\n");
        assertThat(sandbox.rows(load(", 'members': 'Mär*', 'filename_field': 'file'")))
                .isEqualTo("k, file\n\"1\", \"a.zip/März.csv\"\n");
    }

    @Test
    void twoMembersOfOneNameAreAskedAbout() throws IOException {
        Sandbox sandbox = archive("same.csv", "k\n1\n", "twin.csv", "k\n2\n3\n");
        assertThat(sandbox.failure(1, load(""))).contains("two different members named 'same.csv'", "'repeated'");
        assertThat(sandbox.rows(load(", 'repeated': 'last'"))).isEqualTo("k\n\"2\"\n\"3\"\n");
        assertThat(sandbox.rows(load(", 'repeated': 'all'"))).isEqualTo("k\n\"1\"\n\"2\"\n\"3\"\n");
    }

    @Test
    void aMemberThatWasAddedTwiceCountsOnce() throws IOException {
        assertThat(archive("same.csv", "k\n1\n", "twin.csv", "k\n1\n").rows(load("")))
                .isEqualTo("k\n\"1\"\n");
    }
}
