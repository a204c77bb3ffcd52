package dev.pintail.function.nexla;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes a MaxMind DB file, as the format's specification lays it out, that knows one IPv4 network. */
final class GeoFile {
    private static final int PREFIX_BITS = 24;
    private static final int RECORD_BITS = 32;
    private static final int SEPARATOR_BYTES = 16;

    private final ByteBuffer bytes = ByteBuffer.allocate(4096);

    private GeoFile() {}

    /** @param network its first three bytes */
    static byte[] of(int network, Map<String, ?> place) {
        GeoFile file = new GeoFile();
        for (int node = 0; node < PREFIX_BITS; node++) {
            int next = node + 1 < PREFIX_BITS ? node + 1 : PREFIX_BITS + SEPARATOR_BYTES;
            boolean right = (network >> (PREFIX_BITS - 1 - node) & 1) == 1;
            file.bytes.putInt(right ? PREFIX_BITS : next).putInt(right ? next : PREFIX_BITS);
        }
        file.bytes.put(new byte[SEPARATOR_BYTES]);
        file.put(place);
        file.bytes.put("\u00ab\u00cd\u00efMaxMind.com".getBytes(StandardCharsets.ISO_8859_1));
        file.put(Map.of(
                "binary_format_major_version",
                (short) 2,
                "binary_format_minor_version",
                (short) 0,
                "build_epoch",
                1L,
                "database_type",
                "GeoLite2-City",
                "description",
                Map.of("en", "Test"),
                "ip_version",
                (short) 4,
                "languages",
                List.of("en"),
                "node_count",
                PREFIX_BITS,
                "record_size",
                (short) RECORD_BITS));
        return Arrays.copyOf(file.bytes.array(), file.bytes.position());
    }

    private void put(Object value) {
        if (value instanceof String text) {
            head(2, text.getBytes(StandardCharsets.UTF_8).length).put(text.getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof Double number) {
            head(3, Double.BYTES).putDouble(number);
        } else if (value instanceof Short number) {
            head(5, Short.BYTES).putShort(number);
        } else if (value instanceof Integer number) {
            head(6, Integer.BYTES).putInt(number);
        } else if (value instanceof Map<?, ?> members) {
            head(7, members.size());
            members.forEach((key, member) -> List.of(key, member).forEach(this::put));
        } else if (value instanceof List<?> items) {
            head(11, items.size());
            items.forEach(this::put);
        } else {
            head(9, Long.BYTES).putLong((Long) value);
        }
    }

    /** For sizes below 29. */
    private ByteBuffer head(int type, int size) {
        return type < 8
                ? bytes.put((byte) (type << 5 | size))
                : bytes.put((byte) size).put((byte) (type - 7));
    }
}
