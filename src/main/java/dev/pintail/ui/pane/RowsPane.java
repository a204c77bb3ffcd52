package dev.pintail.ui.pane;

import atlantafx.base.theme.Styles;
import dev.pintail.project.Port;
import dev.pintail.project.Step;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.form.FormContext;
import dev.pintail.ui.grid.GridActions;
import dev.pintail.ui.grid.GridGestures;
import dev.pintail.ui.grid.GridPanel;
import dev.pintail.ui.grid.GridSelection;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.PreviewModel;
import dev.pintail.ui.model.RowSelection;
import dev.pintail.ui.model.StepPreview;
import dev.pintail.ui.shell.Shell;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.preview.RowFilter;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.textfield.TextFields;

/** The selected step's rows before and after, under the counts of what it did. */
final class RowsPane extends VBox {

    private final DesignerModel designer;
    private final BeforeAndAfter sides = new BeforeAndAfter("");
    private final ComboBox<String> ports = Controls.styled(new ComboBox<String>(), Styles.SMALL);
    private final TextField find = TextFields.createClearableTextField();
    private final ViewSwitch views;
    private final Label hint = Controls.label("Select a row to see those behind it.", "muted", "counts");
    private boolean showing;

    RowsPane(Shell shell, DataPane pane) {
        this.designer = shell.designer();
        PreviewModel preview = designer.preview();
        for (GridPanel side : List.of(sides.before, sides.after)) {
            new GridGestures(side.grid(), new GridActions(shell, pane, side.grid(), side.equals(sides.before)));
        }
        ports.setId("port");
        ports.setAccessibleText("Port");
        ports.setMinWidth(USE_PREF_SIZE);
        ports.setOnAction(event -> {
            if (!showing && ports.getValue() != null) {
                String name = ports.getSelectionModel().isSelected(0) ? Port.MAIN : ports.getValue();
                sides.shown()
                        .map(stepPreview -> new Port(stepPreview.port().step(), name))
                        .ifPresent(port -> designer.project().select(Optional.of(port)));
            }
        });
        find.setId("find");
        find.setPromptText("Find in all rows");
        find.setAccessibleText("Find in all rows");
        find.setMinWidth(USE_PREF_SIZE);
        find.textProperty().addListener((property, old, text) -> preview.refocus(focus -> focus.finding(text)));
        find.setOnAction(event -> focusRows());
        preview.focusProperty().addListener((property, old, focus) -> {
            if (!find.getText().equals(focus.find())) {
                find.setText(focus.find());
            }
        });
        views = new ViewSwitch(designer.settings(), this::changeView);
        preview.showInline(views.view() == ViewSwitch.View.CHANGES);
        sides.after.addToHeading(hint);
        sides.after.addToHeading(ports);
        sides.after.grid().selectionProperty().addListener((property, old, range) -> {
            if (!showing && !old.map(GridSelection::row).equals(range.map(GridSelection::row))) {
                range.ifPresent(this::showGroup);
            }
        });
        HBox strip = Controls.styled(new HBox(Controls.growing(new DifferenceBar(designer)), find, views), "strip");
        strip.setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(strip, Controls.growing(sides));
        preview.stepPreviewProperty().addListener((property, old, stepPreview) -> show(stepPreview));
        show(Optional.empty());
    }

    private void changeView() {
        designer.preview().showInline(views.view() == ViewSwitch.View.CHANGES);
        show(sides.shown());
    }

    /** Whether one grid could not show what has been asked for. */
    private boolean needsBefore(StepPreview stepPreview) {
        if (stepPreview.before().isEmpty()) {
            return false;
        } else if (stepPreview.after().isEmpty()) {
            // A step that has given no rows yet is filled in while looking at its input.
            return !sides.after.grid().hasRows()
                    || !sides.shown().map(StepPreview::port).equals(Optional.of(stepPreview.port()));
        }
        RowSelection focus = stepPreview.focus();
        return focus.group().isPresent()
                || (focus.filter().kind() == RowFilter.Kind.IN
                        && !stepPreview.after().get().hasRemovedRows());
    }

    void focusSearch() {
        find.requestFocus();
    }

    void focusRows() {
        sides.after.grid().requestFocus();
    }

    private void showGroup(GridSelection range) {
        sides.shown()
                .filter(StepPreview::grouped)
                .flatMap(StepPreview::after)
                .ifPresent(rows -> rows.pick(
                        range.row(), row -> designer.preview().refocus(focus -> focus.behind(Optional.of(row)))));
    }

    private static String label(String port) {
        return port.isEmpty() ? "output" : port;
    }

    private void show(Optional<StepPreview> stepPreview) {
        showing = true;
        Optional<Step> step = stepPreview.flatMap(
                current -> designer.project().project().step(current.port().step()));
        boolean takesInput =
                step.filter(current -> !StepGraph.inputs(current).isEmpty()).isPresent();
        RowSelection focus = stepPreview.map(StepPreview::focus).orElse(RowSelection.ALL);
        boolean withBefore = views.view() == ViewSwitch.View.SIDE_BY_SIDE
                || stepPreview.filter(this::needsBefore).isPresent();
        sides.show(stepPreview, takesInput && withBefore, "Select a step to see its data.");
        boolean grouped = stepPreview.filter(StepPreview::grouped).isPresent();
        Controls.setShown(hint, grouped && focus.group().isEmpty());
        find.setDisable(stepPreview.isEmpty());
        views.setDisable(!takesInput);
        List<String> names = step.map(StepGraph::ports).orElse(List.of());
        FormContext.update(ports.getItems(), names.stream().map(RowsPane::label).toList());
        ports.setValue(stepPreview.map(current -> label(current.port().name())).orElse(null));
        Controls.setShown(ports, ports.getItems().size() > 1);
        showing = false;
        // A row that was selected while the last rows were being replaced has not been asked about.
        sides.after.grid().selectionProperty().get().ifPresent(this::showGroup);
    }
}
