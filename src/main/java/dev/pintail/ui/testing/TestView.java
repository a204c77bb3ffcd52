package dev.pintail.ui.testing;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.shell.Shell;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows how the project's outputs differ from those of its recorded test. */
public final class TestView extends VBox {
    private final Label headline = Controls.paragraph("");
    private final Label messages = Controls.paragraph("", "muted");
    private final TableView<TestModel.Line> table = new TableView<>();
    private final Button record;
    private final Button accept;
    private final Button run;

    private TestView(TestModel model) {
        this.record = Controls.button("", model::record);
        this.accept = Controls.button("Accept the changes", model::accept);
        this.run = Controls.styled(Controls.button("Run the test", model::run), Styles.ACCENT);
        setId("project-test");
        getStylesheets().add(String.valueOf(TestView.class.getResource("test.css")));
        headline.setId("test-headline");
        messages.setId("test-messages");
        record.setId("test-record");
        accept.setId("test-accept");
        run.setId("test-run");
        Controls.describe(
                record, "Keeps a small version of today's inputs, and the outputs for them, beside the project");
        Controls.describe(accept, "Keeps the recorded inputs, and expects these outputs from now on");
        table.setId("test-differences");
        table.setAccessibleText("Differences from the recorded outputs");
        table.getStyleClass().add(Styles.DENSE);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        addColumn("Output", 190, TestModel.Line::output);
        addColumn("Difference", 680, line -> line.difference().sentence());
        getChildren().addAll(headline, messages, table, Controls.inline(run, accept, Controls.spacer(), record));
        model.state.addListener((property, old, now) -> show(now));
        sceneProperty().addListener((property, old, scene) -> {
            if (scene == null) {
                model.cancel();
            }
        });
        show(model.state.get());
    }

    public static void open(Shell shell) {
        shell.overlay().show("Test", new TestView(new TestModel(shell.designer())));
    }

    private void addColumn(String title, double width, Function<TestModel.Line, String> text) {
        TableColumn<TestModel.Line, String> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setSortable(false);
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue())));
        column.setCellFactory(unused -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable String item, boolean empty) {
                super.updateItem(item, empty);
                setText(item);
                setTooltip(item == null ? null : Controls.tooltip(item));
            }
        });
        table.getColumns().add(column);
    }

    private void show(TestModel.State state) {
        headline.setText(state.headline());
        Controls.setState(headline, "danger", state.failed());
        messages.setText(state.messages().stream().map(Diagnostic::line).collect(Collectors.joining("\n")));
        Controls.setShown(messages, !state.messages().isEmpty());
        table.getItems().setAll(state.lines());
        Controls.setShown(table, !state.lines().isEmpty());
        record.setText(state.recorded() ? "Record again" : "Record a test");
        Controls.setShown(run, state.recorded());
        Controls.setShown(accept, !state.lines().isEmpty());
        if (state.busy() && getScene() != null) {
            // A button that is disabled would pass the focus out of the sheet, where Escape does not close it.
            requestFocus();
        }
        List.of(record, accept, run).forEach(button -> button.setDisable(state.busy()));
    }
}
