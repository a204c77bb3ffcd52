package dev.pintail.ui.grid;

import atlantafx.base.theme.Styles;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.ui.shell.Shell;
import dev.pintail.workspace.assist.StepTemplate;
import dev.pintail.workspace.edit.StepGraph;
import java.util.Map;
import java.util.function.BiFunction;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Asks for a column's new name, and adds the step that gives it. */
final class RenameForm extends VBox {
    RenameForm(Shell shell, Port port, String old) {
        getStyleClass().add("sheet-form");
        ProjectModel model = shell.designer().project();
        TextField name = new TextField(old);
        name.setId("new-name");
        name.setAccessibleText("New name");
        name.selectAll();
        CheckBox later = new CheckBox("Use the new name in later steps and their expressions");
        later.setSelected(true);
        Controls.setShown(
                later,
                StepGraph.wires(model.project()).stream()
                        .anyMatch(wire -> wire.from().equals(port)));
        Runnable rename = () -> {
            shell.overlay().hide();
            String wanted = name.getText();
            if (!wanted.isEmpty() && !wanted.equals(old)) {
                StepTemplate step = StepTemplate.of("rename", "names", Map.of(old, wanted));
                BiFunction<Project, String, Project> follow = (project, id) ->
                        later.isSelected() ? StepGraph.renameColumn(project, id, old, wanted) : project;
                model.adding().apply(step, port, follow);
            }
        };
        name.setOnAction(event -> rename.run());
        HBox buttons = new HBox(Controls.styled(Controls.button("Rename", rename), Styles.ACCENT));
        getChildren().addAll(name, later, Controls.styled(buttons, "sheet-buttons"));
    }
}
