package dev.pintail.step.row;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a large file with few groups, where the engine keeps the best rows in heaps. */
class TopTest {
    private static final int ROWS = 120_000;
    private static final String STEPS = Sandbox.afterReading("in.csv", """
            {"type": "convertnumbers", "fields": ["v"]},
            {"type": "top", "keys": ["k"], "by": [{"field": "v", "descending": true}], "rows": 2}, {"type": "cut", "fields": ["id"]}""");

    @TempDir
    Path folder;

    private Sandbox withLastValue(String last) {
        return new Sandbox(folder)
                .lines(
                        "in.csv",
                        "id,k,v",
                        ROWS,
                        i -> "r" + i + ",k" + i % 2 + "," + (i == ROWS - 1 ? last : i % 5 == 0 ? "" : i % 100));
    }

    @Test
    void tiesGoToTheEarlierRowsWhichKeepTheirOrder() {
        assertThat(withLastValue("500").rows(STEPS)).isEqualTo("id\n\"r98\"\n\"r99\"\n\"r198\"\n\"r119999\"\n");
    }

    @Test
    void aBadRowThatIsNotAmongThemStillStopsTheRun() {
        assertThat(withLastValue("oops").failure(1, STEPS)).contains("'oops'", "line 120001");
    }
}
