package dev.pintail.format.csv;

import dev.pintail.connector.file.FileContent;
import dev.pintail.format.encoding.Encoding;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.input.ReaderInputStream;

/** Fills chunks with a text's lines, as UTF-8 or for a {@link SingleByteTranscoder}. A chunk may end at a line break within a quoted cell. */
final class ChunkReader implements Closeable {
    /** The last chunk holds at least this many lines, so that totals and footers are known before it is used. */
    static final int TAIL_LINES = 32;

    /** A line of more bytes than this exceeds the character limit in any encoding. */
    private static final int LONGEST_LINE = 4 * LenientParser.LONGEST_RECORD + 8;

    private static final int BYTE_ORDER_MARK = 0xbfbbef;

    private final ReadableByteChannel source;
    /** Bytes that have been read but are not yet in a chunk. */
    private byte[] rest = {};

    private boolean begun;
    private boolean more = true;

    ChunkReader(ReadableByteChannel utf8) {
        this.source = utf8;
    }

    static ChunkReader open(FileContent content, Encoding encoding) throws IOException {
        if (encoding.isUtf8() || SingleByteTranscoder.takes(encoding.charset())) {
            return new ChunkReader(content.channel());
        }
        ReaderInputStream.Builder utf8 = ReaderInputStream.builder().setCharset(StandardCharsets.UTF_8);
        return new ChunkReader(
                Channels.newChannel(utf8.setReader(encoding.open(content)).get()));
    }

    /** @param wanted about so many bytes, unless the lines are long */
    void fill(CsvChunk chunk, int wanted) throws IOException {
        chunk.reserve(rest.length, 0);
        chunk.bytes.put(0, rest);
        int end = rest.length;
        int cut = 0;
        for (int step = Math.max(wanted, Integer.BYTES); cut == 0 && more; step = Math.max(step, end / 2)) {
            end = read(chunk, end, end + step);
            cut = more ? beforeTail(chunk.bytes, end) : end;
        }
        rest = chunk.copy(cut, end);
        chunk.endsFile = !more;
        chunk.unterminated = cut > 0 && !isLineEnd(chunk.bytes.get(cut - 1));
        if (chunk.unterminated) {
            // The same as the line above has, so that the file's line ends stay of one kind.
            byte[] lineEnd = lineEndBefore(chunk.bytes, cut);
            chunk.bytes.put(cut, lineEnd);
            cut += lineEnd.length;
        }
        chunk.length = cut;
    }

    private int read(CsvChunk chunk, int from, int limit) throws IOException {
        chunk.reserve(limit, from);
        ByteBuffer bytes = chunk.bytes.position(from).limit(limit);
        while (more && bytes.hasRemaining()) {
            more = source.read(bytes) >= 0;
        }
        int end = bytes.position();
        bytes.clear();
        if (!begun && end >= 3 && (bytes.getInt(0) & 0xffffff) == BYTE_ORDER_MARK) {
            end -= 3;
            bytes.put(0, bytes, 3, end);
        }
        begun = true;
        return end;
    }

    private static byte[] lineEndBefore(ByteBuffer bytes, int end) {
        int place = end - 1;
        while (place >= 0 && !isLineEnd(bytes.get(place))) {
            place--;
        }
        if (place > 0 && bytes.get(place) == '\n' && bytes.get(place - 1) == '\r') {
            return new byte[] {'\r', '\n'};
        }
        return new byte[] {place < 0 ? (byte) '\n' : bytes.get(place)};
    }

    private static boolean isLineEnd(byte code) {
        return code == '\n' || code == '\r';
    }

    /** The start of the line that has {@link #TAIL_LINES} lines after it, or 0 if more must be read. */
    private static int beforeTail(ByteBuffer bytes, int end) {
        int found = 0;
        int earliest = 0;
        // The last byte may be the first half of a line end.
        for (int place = end - 1; place > 0 && found <= TAIL_LINES; place--) {
            byte before = bytes.get(place - 1);
            if (before == '\n' || (before == '\r' && bytes.get(place) != '\n')) {
                found++;
                earliest = place;
            }
        }
        if (found > TAIL_LINES || end < LONGEST_LINE) {
            return found > TAIL_LINES ? earliest : 0;
        }
        int cut = found > 0 ? earliest : end - 1;
        while (found == 0 && cut > end - Integer.BYTES && (bytes.get(cut) & 0xc0) == 0x80) {
            cut--;
        }
        return cut;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
