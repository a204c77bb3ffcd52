package dev.pintail.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.ui.grid.GridModel;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RapidEditsTest extends WindowTest {
    private static final int EDITS = 1000;
    private static final int BURST = 20;

    @Test
    void noPreviewIsStaleAndNoneIsHeldOnTo() {
        open(Sandbox.afterReading("ads.csv", """
                {"id": "mark", "type": "addfieldx", "field": "Mark", "expression": "0"}"""));
        List<String> stale = new ArrayList<>();
        List<WeakReference<Object>> shown = new ArrayList<>();
        interact(() -> designer.preview().stepPreviewProperty().addListener((property, old, look) -> {
            GridModel rows = look.orElseThrow().after().orElseThrow();
            shown.add(new WeakReference<>(rows.schema().columns().get(2)));
            if (!mark().equals(rows.row(0).orElseThrow().get(2))) {
                stale.add(mark());
            }
        }));

        Random random = new Random(1);
        for (int burst = 0; burst < EDITS / BURST; burst++) {
            int first = burst * BURST;
            onFx(() -> {
                for (int edit = first; edit < first + BURST; edit++) {
                    switch (random.nextInt(4)) {
                        case 0 -> designer.project().undo();
                        case 1 -> designer.project().redo();
                        default -> designer.project().setOption("mark", "expression", "" + edit, false);
                    }
                }
                return first;
            });
            if (burst % 5 == 0) {
                eventually(() -> assertThat(drawn("after")).last().isEqualTo("BRAND_de|4|" + mark()));
            }
        }
        settle();

        eventually(() -> assertThat(drawn("after")).last().isEqualTo("BRAND_de|4|" + mark()));
        assertThat(stale).isEmpty();
        assertThat(shown).hasSizeGreaterThan(10);
        eventually(() -> {
            System.gc();
            assertThat(shown.stream().filter(plan -> plan.get() != null)).hasSizeLessThan(5);
        });
    }

    private String mark() {
        return String.valueOf(
                designer.project().selectedStep().orElseThrow().options().get("expression"));
    }
}
