package dev.pintail.engine.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.format.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RawMemoryTest {
    @SuppressWarnings("UnusedVariable") // Found by reflection.
    private static final class LaterVector {
        private final ByteBuffer data = ByteBuffer.allocate(0);
        private final long[] validity = {};
    }

    @Test
    void aDriverWithOtherFieldsIsRefused() {
        assertThatThrownBy(() -> new DriverFields(LaterVector.class))
                .isInstanceOf(DiagnosticException.class)
                .hasMessageContaining("LaterVector has no buffer named validity");
    }

    @Test
    void everyTestChecksBounds() {
        // Larger than any region that an earlier test may have left at this place.
        ByteBuffer buffer = Memory.allocate(200 << 20);
        long start = Memory.address(buffer);
        Memory.putLong(start + buffer.capacity() - Long.BYTES, 7);
        assertThat(buffer.getLong(buffer.capacity() - Long.BYTES)).isEqualTo(7);
        assertThatThrownBy(() -> Memory.getLong(start + buffer.capacity() - 1))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> Memory.getInt(start - 1)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void strippingEmptyTextReadsNothingBeforeIt(@TempDir Path folder) {
        Sandbox sandbox = new Sandbox(folder)
                .lines("a.csv", "k,v", 80_000, i -> "row number " + i + "," + (i % 4096 < 4000 ? "" : " x" + i));
        String steps = """
                {"type": "convertx", "field": "v", "expression": "{v}.strip()"},
                {"type": "select", "where": "{v} == 'x4000'"}""";
        assertThat(sandbox.rows(Sandbox.afterReading("a.csv", steps)))
                .isEqualTo("k, v\n\"row number 4000\", \"x4000\"\n");
    }
}
