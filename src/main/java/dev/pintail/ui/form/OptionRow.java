package dev.pintail.ui.form;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.ui.control.Controls;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.beans.InvalidationListener;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** An option in a form: its label, its editor, and what is wrong with it. */
final class OptionRow extends VBox {
    /**
     * @param siblings the stored options beside it, on which it may depend
     * @param path its name, after that of the option that holds it
     */
    OptionRow(
            Option<?> option,
            OptionBinding stored,
            Supplier<Map<String, @Nullable Object>> siblings,
            String path,
            FormContext form) {
        getStyleClass().add("option");
        OptionBinding binding = new OptionBinding(
                () -> stored.get() == null && option.type() instanceof ListType
                        ? option.fallback()
                        : stored.reader().get(),
                (value, typed) -> {
                    stored.writer().write(Objects.equals(value, option.fallback()) ? null : value, typed);
                    form.edited();
                });
        Node editor = new OptionEditors(form, option, path).of(option.type(), binding);
        editor.setAccessibleText(option.label());
        Label label = Controls.label(option.label(), "option-label");
        label.setLabelFor(editor);
        label.setTooltip(Controls.tooltip(option.help()));
        boolean nested = path.contains(".");
        if (editor instanceof CheckBox box) {
            box.setTooltip(label.getTooltip());
            getChildren().add(editor);
        } else if (nested && !(editor instanceof VBox)) {
            getChildren().add(Controls.inline(label, Controls.growing(editor)));
        } else {
            getChildren().addAll(label, editor);
        }
        Predicate<Diagnostic> isOwn = diagnostic -> !nested
                && diagnostic.option() != null
                && diagnostic.option().replaceFirst("\\..*", "").equals(path);
        if (!nested) {
            getChildren().add(new ProblemsView(form, isOwn));
        }
        // A hidden row would hide its question too.
        Runnable showIfRelevant = () -> Controls.setShown(
                this,
                stored.get() != null
                        || option.relevant().test(siblings.get())
                        || form.diagnostics().stream().anyMatch(isOwn));
        form.diagnostics().addListener((InvalidationListener) changed -> showIfRelevant.run());
        showIfRelevant.run();
        form.afterEachEdit(showIfRelevant);
    }
}
