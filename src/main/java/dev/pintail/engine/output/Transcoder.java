package dev.pintail.engine.output;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Output;
import java.io.IOException;
import java.io.LineNumberReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** Writes the engine's UTF-8 text in another encoding. A character that it lacks fails; none becomes a question mark. */
public final class Transcoder {
    private Transcoder() {}

    public static void copy(Path from, Path to, Output output) {
        Charset charset = output.foreignCharset().orElseThrow();
        try (Reader text = Files.newBufferedReader(from);
                OutputStream file = Files.newOutputStream(to);
                Writer recoded = new OutputStreamWriter(
                        output.isGzipped() ? new GZIPOutputStream(file) : file, charset.newEncoder())) {
            text.transferTo(recoded);
        } catch (CharacterCodingException e) {
            throw Diagnostic.failed(Wording.quote(output.shown()) + " cannot be written in " + charset
                            + ", which has no " + lacking(from, charset) + ".")
                    .withHint("Use utf-8, or replace the character.")
                    .inOption("encoding")
                    .error();
        } catch (IOException e) {
            throw Diagnostic.failed(Wording.quote(output.shown()) + " cannot be written: " + Wording.cause(e) + ".")
                    .error();
        }
    }

    private static String lacking(Path file, Charset charset) {
        CharsetEncoder encoder = charset.newEncoder();
        try (LineNumberReader lines = new LineNumberReader(Files.newBufferedReader(file))) {
            return lines.lines()
                    .flatMap(line -> line.codePoints().mapToObj(Character::toString))
                    .filter(character -> !encoder.canEncode(character))
                    .findFirst()
                    .map(character -> Wording.quote(character) + " (line " + lines.getLineNumber() + ")")
                    .orElseThrow();
        } catch (IOException e) {
            return "sign for one of its characters";
        }
    }
}
