package dev.pintail.format;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Deals a file's lines out to pieces, from the first below the header. A line break may still lie within a cell. */
final class Lines implements Closeable {
    private final DelimitedFile file;
    private final Optional<Path> copy;

    /** The start of a line, left over from the last piece. */
    private ByteBuffer rest = ByteBuffer.allocate(0);

    private @Nullable ReadableByteChannel channel;
    private boolean more = true;
    private boolean crlf;
    private long pieces;

    /** @param copy to be read in place of the file */
    Lines(DelimitedFile file, Optional<Path> copy) {
        this.file = file;
        this.copy = copy;
    }

    /**
     * False once the file has ended.
     *
     * @param wanted bytes, unless a line is longer
     * @throws IOException also if a line fits in no piece
     */
    synchronized boolean fill(Piece piece, int wanted) throws IOException {
        if (!more) {
            return false;
        }
        ByteBuffer bytes = piece.bytes;
        int end = read(bytes.clear().put(rest), wanted);
        int lines = afterLastLine(bytes, end);
        if (lines == 0) {
            end = read(bytes.position(end), Piece.BYTES);
            lines = afterLastLine(bytes, end);
        }
        int start = pieces == 0 ? belowHeader(bytes, end) : 0;
        if (!more && lines < end) {
            bytes.position(end).put((crlf ? "\r\n" : "\n").getBytes(StandardCharsets.UTF_8));
            end = bytes.position();
            lines = end;
        } else if (more && lines == 0) {
            throw new IOException("a line is too long");
        }
        rest = ByteBuffer.allocate(end - lines)
                .put(bytes.slice(lines, end - lines))
                .flip();
        piece.hold(pieces++, start, lines, crlf, !more);
        return true;
    }

    private int read(ByteBuffer bytes, int limit) throws IOException {
        ReadableByteChannel source = channel != null
                ? channel
                : copy.isPresent()
                        ? new MappedChannel(copy.get())
                        : file.content().channel();
        channel = source;
        bytes.limit(Math.max(limit, bytes.position()));
        while (more && bytes.hasRemaining()) {
            more = source.read(bytes) >= 0;
        }
        int end = bytes.position();
        bytes.clear();
        return end;
    }

    private static int afterLastLine(ByteBuffer bytes, int end) {
        int after = end;
        while (after > 0 && bytes.get(after - 1) != '\n') {
            after--;
        }
        return after;
    }

    /** Also notes how lines end. */
    private int belowHeader(ByteBuffer bytes, int end) throws IOException {
        long above = file.table().headerEnd();
        int start = 0;
        for (; above > 0 && start < end; start++) {
            above -= bytes.get(start) == '\n' ? 1 : 0;
        }
        if (above > 0) {
            throw new IOException("the header does not end in a line feed, or not soon");
        }
        int feed = Math.max(0, start - 1);
        while (feed < end && bytes.get(feed) != '\n') {
            feed++;
        }
        crlf = feed > 0 && bytes.get(feed - 1) == '\r';
        return start;
    }

    @Override
    public synchronized void close() throws IOException {
        more = false;
        if (channel != null) {
            channel.close();
        }
    }
}
