package dev.pintail.ui.form;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.step.field.MappingFile;
import dev.pintail.ui.control.Controls;
import java.util.function.Predicate;
import javafx.beans.InvalidationListener;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** Some of a step's diagnostics in its form, each with a button for every fix that it offers. */
public final class ProblemsView extends VBox {
    public ProblemsView(FormContext form, Predicate<Diagnostic> belongsHere) {
        getStyleClass().add("problems");
        Controls.setShown(this, false);
        InvalidationListener fill = changed -> {
            getChildren().clear();
            for (Diagnostic diagnostic :
                    form.diagnostics().stream().filter(belongsHere).toList()) {
                getChildren()
                        .add(Controls.paragraph(diagnostic.advice(), "problem", Controls.tone(diagnostic.severity())));
                // Unmapped values are listed by the table's own editor.
                if (diagnostic.fixes().stream().anyMatch(fix -> !(fix.value() instanceof MappingFile.Unmapped))) {
                    FlowPane fixes = Controls.styled(new FlowPane(), "chips");
                    for (Fix fix : diagnostic.fixes()) {
                        fixes.getChildren().add(Controls.fixButton(fix, form.model(), form.step()));
                    }
                    getChildren().add(fixes);
                }
            }
            Controls.setShown(this, !getChildren().isEmpty());
        };
        form.diagnostics().addListener(fill);
        fill.invalidated(form.diagnostics());
    }
}
