package dev.pintail.ui.pane;

import dev.pintail.diagnostic.Wording;
import dev.pintail.step.catalog.Steps;
import dev.pintail.ui.canvas.NodeView;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.grid.GridPainter;
import dev.pintail.ui.model.AsyncQuery;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.workspace.edit.StepCaption;
import dev.pintail.workspace.inspect.RowTrace;
import dev.pintail.workspace.preview.RowReference;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** One row's way through the project, a step at a time. */
final class TracePane extends ScrollPane {
    private final DesignerModel designer;
    private final AsyncQuery<RowTrace> trace;
    private final VBox stops = Controls.styled(new VBox(), "trace");

    TracePane(DesignerModel designer) {
        this.designer = designer;
        this.trace = designer.queryAboutRow();
        setId("trace");
        setContent(stops);
        setFitToWidth(true);
        trace.onChange(this::fill);
        designer.preview().topicProperty().addListener((property, old, topic) -> {
            if (!trace.isAsked()) {
                fill();
            }
        });
        fill();
    }

    void follow(RowReference row, String column) {
        trace.ask(subject -> Optional.of(subject.previewAll().trace(row, Optional.of(column))));
        fill();
    }

    private void fill() {
        String whyNone = trace.placeholder(
                "Right-click a cell under Data and choose \"Trace this cell\", to see the lines and columns that it came from and where its row goes.",
                "Going through all rows…");
        stops.getChildren()
                .setAll(trace.answerProperty()
                        .get()
                        .map(found -> found.stops().stream().map(this::stop).toList())
                        .orElseGet(() -> List.of(Controls.paragraph(whyNone, "muted"))));
    }

    private Node stop(RowTrace.Stop stop) {
        Hyperlink name =
                new Hyperlink(StepCaption.of(stop.port(), designer.project().project()));
        name.setMnemonicParsing(false);
        name.setWrapText(true);
        designer.project()
                .project()
                .step(stop.port().step())
                .flatMap(step -> Steps.named(step.type()))
                .ifPresent(type -> name.setGraphic(NodeView.icon(type)));
        name.setOnAction(event -> designer.project().select(Optional.of(stop.port())));
        Label summary =
                Controls.paragraph(stop.summary(), "trace-summary", stop.fate().isEmpty() ? "muted" : "ended");
        GridPane table = Controls.styled(new GridPane(), "trace-rows");
        for (int column = 0; column < stop.columns().size(); column++) {
            String heading = stop.columns().get(column);
            String role = stop.feeding().contains(heading) ? "feeding" : "plain";
            table.add(cell(Wording.oneLine(heading), "trace-name", role), column, 0);
            for (int row = 0; row < stop.first().size(); row++) {
                String value = stop.first().get(row).get(column);
                String style = value == null ? "absent" : "trace-value";
                table.add(cell(GridPainter.spelt(value), style, role), column, row + 1);
            }
        }
        ScrollPane rows = Controls.growing(new ScrollPane(table));
        rows.setVbarPolicy(ScrollBarPolicy.NEVER);
        rows.setPrefViewportWidth(0);
        return Controls.styled(new HBox(Controls.styled(new VBox(name, summary), "trace-step"), rows), "trace-stop");
    }

    private static Label cell(String text, String... styles) {
        Label cell = Controls.label(text, styles);
        cell.setMaxWidth(Double.MAX_VALUE);
        return cell;
    }
}
