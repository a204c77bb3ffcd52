package dev.pintail.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class RelPrinterTest {
    /** The timeout only ends a deadlock. */
    @Test
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void samplesALargeInputThatIsAlsoJoinedToItsOwnTotals(@TempDir Path folder) {
        Sandbox sandbox = new Sandbox(folder)
                .lines("sales.csv", "day,shop,cost", 600_000, i -> "d" + i % 50 + ",s" + i % 1000 + ",1.5")
                .lines("shops.csv", "shop,land", 10, i -> "s" + i + ",DE");
        assertThat(sandbox.rows(Tables.json("""
                {'id': 'shops', 'type': 'read', 'path': 'shops.csv'}, {'id': 'sales', 'type': 'read', 'path': 'sales.csv'},
                {'id': 'known', 'type': 'join', 'right': 'shops', 'keys': ['shop'], 'how': 'inner'},
                {'id': 'days', 'type': 'aggregate', 'keys': ['day'], 'rules': [{'field': 'n', 'source': 'cost', 'function': 'count'}]},
                {'type': 'join', 'input': 'known', 'right': 'days', 'keys': ['day']},
                {'type': 'convertnumbers', 'fields': ['cost']},
                {'type': 'aggregate', 'keys': ['land'], 'rules': [{'field': 'cost', 'function': 'sum'}, {'field': 'n', 'function': 'max'}]}"""))).isEqualTo("land, cost, n\n\"DE\", 9000.0, 600\n");
    }
}
