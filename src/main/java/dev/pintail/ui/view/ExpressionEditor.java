package dev.pintail.ui.view;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Span;
import dev.pintail.ui.model.Syntax;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.InvalidationListener;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;

/** Edits a Python expression, in colour, with its errors underlined. Every keystroke goes to the preview. */
final class ExpressionEditor extends VBox {
    private final CodeView code = new CodeView();
    private final FormContext form;
    private final String path;

    ExpressionEditor(Slot slot, FormContext form, String path) {
        this.form = form;
        this.path = path;
        getStyleClass().add("expression-editor");
        code.setId(Editors.id(path));
        code.setWrapText(true);
        code.replaceText(slot.text());
        code.textProperty().addListener((property, old, typed) -> {
            slot.type(typed.isEmpty() ? null : typed);
            colour();
        });
        InvalidationListener recolour = changed -> colour();
        form.columns(null).addListener(recolour);
        form.diagnostics().addListener(recolour);
        colour();
        MenuButton columns = Controls.columnMenu("Insert a column", form.columns(null), name -> {
            code.replaceSelection("{" + name + "}");
            code.requestFocus();
        });
        columns.setText("Insert a column");
        getChildren().addAll(Controls.styled(new VirtualizedScrollPane<>(code), "code-frame"), columns);
    }

    private void colour() {
        String text = code.getText();
        List<Syntax.Token> marks = new ArrayList<>();
        for (Diagnostic diagnostic : form.diagnostics()) {
            Span span = diagnostic.span();
            if (span != null && span.text().equals(text) && path.equals(diagnostic.option())) {
                marks.add(new Syntax.Token(span.start(), span.end(), Controls.tone(diagnostic.severity()) + "-mark"));
            }
        }
        code.colour(Syntax.python(text, form.columns(null)), marks);
    }
}
