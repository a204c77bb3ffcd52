package dev.pintail.ui.view;

/** Asks for a column's new name, and adds the step that gives it. */
final class RenameForm extends VBox {
    RenameForm(Shell shell, Port port, String old) {
        getStyleClass().add("sheet-form");
        ProjectModel model = shell.designer().project();
        TextField name = new TextField(old);
        name.setId("new-name");
        name.setAccessibleText("New name");
        name.selectAll();
        Runnable rename = () -> {
            shell.overlay().hide();
            if (!name.getText().isEmpty() && !name.getText().equals(old)) {
                model.apply(Recipe.of("rename", "names", Map.of(old, name.getText())), port);
            }
        };
        name.setOnAction(event -> rename.run());
        getChildren().addAll(name, Controls.styled(new HBox(Controls.styled(Controls.button("Rename", rename), Styles.ACCENT)), "sheet-buttons"));
    }
}
