package dev.pintail.ui.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.ui.shell.WindowTest;
import dev.pintail.workspace.incremental.TakenFiles;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class HistoryPaneTest extends WindowTest {
    @Test
    void comparesRunsAcceptsADriftAndStartsAfresh() {
        sandbox.file("in/a.csv", "id,n\na,1\nb,2\n");
        open("""
                {"type": "read", "path": "in/*.csv", "only_new": true}, {"type": "convertnumbers", "fields": ["n"]},
                {"type": "checkdrift"}, {"type": "write", "path": "all.csv", "existing": "merge", "keys": ["id"]}""");
        interact(() -> designer.preview().pin(Optional.of("n")));
        hit("#tab-history");
        hit("#runButton");
        expectText("#history-figures", "Sum of n", "|2|3|");

        sandbox.file("in/b.csv", "id,n\nc,9\n");
        hit("#runButton");
        eventually(() ->
                assertThat(designer.run().outcomeProperty().get().failed()).isTrue());
        hit("#tab-history");
        expectText("#history-figures", "|1|2|-1 (-50%)|9|3|+6 (+200%)");
        hit("#history-accept");
        expectText("#history-runs", "Stopped, then accepted");
        hit("#runButton");
        expectText("#history", "Runs have taken 2 files");

        hit("#history-reset");
        hit("#history-forget");
        eventually(() ->
                assertThat(TakenFiles.count(designer.project().document())).isZero());
    }
}
