package dev.pintail.ui.pane;

import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Wording;
import dev.pintail.ui.control.Controls;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows what became of every line of the files that a step reads. */
final class ReceiptView extends ScrollPane {
    private static final int MOST_FILES = 50;
    private static final int MOST_LINES = 100;

    private final VBox files = new VBox(18);

    ReceiptView() {
        files.setPadding(new Insets(12));
        setContent(files);
        setFitToWidth(true);
        setId("receipt");
        show(List.of());
    }

    void show(List<Receipt> receipts) {
        files.getChildren()
                .setAll(receipts.stream().limit(MOST_FILES).map(ReceiptView::of).toList());
        if (receipts.isEmpty()) {
            addNote("A step that reads files accounts here for each of their lines.");
        } else if (receipts.size() > MOST_FILES) {
            addNote("And " + Wording.count(receipts.size() - MOST_FILES, "more file")
                    + ", which a run's report lists.");
        }
    }

    private void addNote(String text) {
        files.getChildren().add(Controls.paragraph(text, "text-muted"));
    }

    private static Node of(Receipt receipt) {
        String summary = receipt.lines().isEmpty()
                ? receipt.sentence()
                : Wording.count(receipt.lineCount(), "line") + " (" + receipt.form() + ")";
        FlowPane counts = new FlowPane(16, 4, Controls.label(summary, "text-muted"));
        receipt.lines().forEach((role, lines) -> {
            if (lines > 0) {
                String style = switch (role) {
                    case REJECTED -> "danger";
                    case DATA -> "success";
                    default -> "label";
                };
                counts.getChildren().add(Controls.label(Wording.number(lines) + " " + role.label(), style));
            }
        });
        VBox box = new VBox(8, Controls.label(receipt.file(), "text-bold"), counts);
        if (!receipt.setAside().isEmpty()) {
            Stream<List<String>> rows = receipt.setAside().stream()
                    .map(entry ->
                            List.of(Wording.number(entry.line()), entry.role().label(), Wording.oneLine(entry.text())));
            box.getChildren().add(grid(List.of("Line", "Is", "Text"), rows));
        }
        receipt.verdict().ifPresent(verdict -> {
            boolean addsUp = receipt.totals().stream().allMatch(Receipt.Total::addsUp);
            Stream<List<String>> rows = receipt.totals().stream().map(ReceiptView::cells);
            box.getChildren().add(Controls.paragraph(verdict, addsUp ? "success" : "warning"));
            box.getChildren().add(grid(List.of("Line", "Column", "Stated total", "Sum of the data", ""), rows));
        });
        return box;
    }

    private static List<String> cells(Receipt.Total total) {
        String verdict = total.addsUp() ? "adds up" : "differs";
        return List.of(Wording.number(total.line()), total.column(), total.stated(), total.sum(), verdict);
    }

    private static Node grid(List<String> heads, Stream<List<String>> rows) {
        GridPane grid = new GridPane();
        grid.setHgap(16);
        grid.setVgap(2);
        List<List<String>> all =
                Stream.concat(Stream.of(heads), rows.limit(MOST_LINES)).toList();
        for (int row = 0; row < all.size(); row++) {
            for (int column = 0; column < heads.size(); column++) {
                Label cell = Controls.label(all.get(row).get(column), row == 0 ? "text-muted" : "label");
                cell.setMinWidth(column < heads.size() - 1 ? Region.USE_PREF_SIZE : 0);
                grid.add(cell, column, row);
            }
        }
        return grid;
    }
}
