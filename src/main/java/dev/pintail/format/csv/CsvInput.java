package dev.pintail.format.csv;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.format.RawRecord;
import dev.pintail.format.encoding.Encoding;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One pass over the chunks of a file of delimited text. */
public final class CsvInput implements ChunkInput {
    private final FileContent content;
    private final CsvDialect dialect;
    private final int width;
    private final long uncut;
    private @Nullable ChunkReader reader;
    private long chunks;

    private byte[] unfinished = {};
    private long lines;
    private int lineEnds;
    private boolean strict = true;

    /** Whether it reads a text that has been decoded already, and not the file. */
    private boolean decoded;

    /** A chunk and the tokenizer of the thread that holds it. */
    static final class Buffer {
        final CsvChunk chunk = new CsvChunk();
        private @Nullable CsvTokenizer tokenizer;
        private @Nullable SingleByteTranscoder transcoder;

        @Nullable
        IOException unread;
        /** How many lines the latest speculative pass left unsplit, or -1 if it failed. */
        private long guessedUncut;

        private CsvTokenizer tokenizer(CsvDialect dialect) {
            if (tokenizer == null || !Objects.equals(tokenizer.dialect, dialect)) {
                tokenizer = new CsvTokenizer(chunk, dialect);
                Charset charset = dialect.encoding().charset();
                transcoder = SingleByteTranscoder.takes(charset) ? new SingleByteTranscoder(charset) : null;
            }
            return tokenizer;
        }
    }

    /**
     * @param width the number of cells that most records have
     * @param uncut so many of the first lines are each one cell
     */
    CsvInput(FileContent content, CsvDialect dialect, int width, long uncut) {
        this.content = content;
        this.dialect = dialect;
        this.width = width;
        this.uncut = uncut;
    }

    /** An input over a sample of the content's text. */
    static CsvInput of(FileContent content, CsvDialect dialect, String text) {
        CsvInput input = new CsvInput(content, dialect, 1, 0);
        input.decoded = true;
        input.reader =
                new ChunkReader(Channels.newChannel(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8))));
        return input;
    }

    /** Each line as one cell, whatever its quotes. */
    public static RawRecord.Cursor lines(FileContent content, Encoding encoding) {
        return new CsvInput(content, CsvDialect.uncut(encoding), 1, Long.MAX_VALUE).records(CsvFile.SMALL_CHUNK);
    }

    @Override
    public void read(Buffer buffer, int wanted) {
        buffer.unread = null;
        buffer.guessedUncut = chunks++ == 0 ? uncut : 0;
        try {
            reader = reader == null ? ChunkReader.open(content, dialect.encoding()) : reader;
            // A small file in one chunk keeps no thread waiting for its turn with a short second one.
            reader.fill(buffer.chunk, chunks == 1 && content.size() < 2L * wanted ? 2 * wanted : wanted);
        } catch (IOException e) {
            buffer.unread = e;
            buffer.chunk.endsFile = true;
        }
    }

    @Override
    public void guess(Buffer buffer) {
        CsvTokenizer tokenizer = buffer.tokenizer(dialect);
        try {
            if (buffer.unread == null && buffer.transcoder != null && !decoded) {
                buffer.transcoder.transcode(buffer.chunk);
            }
        } catch (CharacterCodingException e) {
            buffer.unread = e;
        }
        try {
            if (buffer.unread == null) {
                tokenizer.tokenize(width, buffer.guessedUncut);
            }
        } catch (CharacterCodingException | LenientParser.Malformed reportedBySettle) {
            buffer.guessedUncut = -1;
        }
    }

    /** Also numbers the chunk's lines. */
    @Override
    public void settle(Buffer buffer) throws IOException {
        if (buffer.unread != null) {
            throw buffer.unread;
        }
        CsvTokenizer tokenizer = buffer.tokenizer(dialect);
        buffer.chunk.firstLine = lines + 1;
        long stillUncut = Math.max(0, uncut - lines);
        if (unfinished.length > 0 || buffer.guessedUncut != stillUncut) {
            buffer.chunk.prepend(unfinished);
            try {
                tokenizer.tokenize(width, stillUncut);
            } catch (LenientParser.Malformed e) {
                throw e.in(content, lines + 1);
            }
        }

        unfinished = tokenizer.unfinished();
        lines += tokenizer.lines();
        lineEnds |= tokenizer.lineEnds();
        strict &= tokenizer.isStrict();
    }

    /** Whether what has been settled follows RFC 4180, with one kind of line end. */
    boolean isStrict() {
        return strict && Integer.bitCount(lineEnds) <= 1;
    }

    /** The line end of a strict file. */
    String lineEnd() {
        return switch (lineEnds) {
            case CsvTokenizer.CRLF -> "\r\n";
            case CsvTokenizer.CR -> "\r";
            default -> "\n";
        };
    }

    /** Gives the records one by one, on the caller's thread. */
    RawRecord.Cursor records(int chunkBytes) {
        return new RawRecord.Cursor() {
            private final Buffer buffer = new Buffer();
            private int row;
            /** Thrown once the records above it have been given. */
            private @Nullable DiagnosticException fault;

            @Override
            public @Nullable RawRecord next() {
                while (row == buffer.chunk.rows()) {
                    if (fault != null) {
                        throw fault;
                    } else if (buffer.chunk.endsFile) {
                        return null;
                    }
                    advance();
                }
                return buffer.chunk.cells(row++);
            }

            private void advance() {
                read(buffer, chunkBytes);
                guess(buffer);
                try {
                    settle(buffer);
                } catch (IOException e) {
                    throw dialect.encoding().unreadable(content, e);
                } catch (DiagnosticException e) {
                    fault = e;
                }
                row = 0;
            }

            @Override
            public void close() {
                CsvInput.this.close();
            }
        };
    }

    @Override
    public void close() {
        try {
            if (reader != null) {
                reader.close();
            }
        } catch (IOException e) {
            throw content.unreadable(e);
        }
    }
}
