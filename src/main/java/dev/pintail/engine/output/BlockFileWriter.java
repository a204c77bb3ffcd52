package dev.pintail.engine.output;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** A file whose blocks any thread prepares, and one at a time appends. With gzip they make one stream, as pigz's do. */
public final class BlockFileWriter implements Closeable {
    private static final byte[] GZIP_HEADER = {0x1f, (byte) 0x8b, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, (byte) 0xff};
    private static final short LAST_DEFLATE_BLOCK = 3;

    /** Much quicker than gzip's default level, for a larger file. */
    private static final int LEVEL = 2;

    private final FileChannel file;
    private final boolean gzip;
    private final CRC32 checksum = new CRC32();
    private long size;

    /** @param stored the bytes as the file will have them */
    public record Block(ByteBuffer bytes, ByteBuffer stored) {}

    public BlockFileWriter(Path path, boolean gzip) throws IOException {
        // Emptied apart, since Linux writes out all of a file when the channel that has truncated it is closed.
        this.file = FileChannel.open(Files.write(path, new byte[0]), StandardOpenOption.APPEND);
        this.gzip = gzip;
    }

    public void start() throws IOException {
        write(ByteBuffer.wrap(gzip ? GZIP_HEADER : new byte[0]));
    }

    public Block prepare(String text) {
        return prepare(ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)));
    }

    public Block prepare(ByteBuffer bytes) {
        if (!gzip || !bytes.hasRemaining()) {
            return new Block(bytes, bytes);
        }
        Deflater deflater = new Deflater(LEVEL, true);
        try {
            // Deflate adds a few bytes to each 16 kB that it cannot shorten.
            ByteBuffer stored = ByteBuffer.allocate(bytes.remaining() + bytes.remaining() / 1000 + 64);
            deflater.setInput(bytes.duplicate());
            deflater.deflate(stored, Deflater.SYNC_FLUSH);
            return new Block(bytes, stored.flip());
        } finally {
            deflater.end();
        }
    }

    public void append(Block block) throws IOException {
        if (gzip) {
            size += block.bytes.remaining();
            checksum.update(block.bytes.duplicate());
        }
        write(block.stored.duplicate());
    }

    public void finish() throws IOException {
        if (gzip) {
            ByteBuffer trailer = ByteBuffer.allocate(Short.BYTES + 2 * Integer.BYTES);
            trailer.order(ByteOrder.LITTLE_ENDIAN).putShort(LAST_DEFLATE_BLOCK);
            write(trailer.putInt((int) checksum.getValue()).putInt((int) size).flip());
        }
    }

    private void write(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            file.write(bytes);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
