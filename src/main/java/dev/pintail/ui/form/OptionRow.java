package dev.pintail.ui.form;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.ui.control.Controls;
import dev.pintail.workspace.edit.StepMessage;
import java.util.List;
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

/** An option in a form: its label and its editor. */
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
        Node editor = new OptionEditors(form, option, path).whole(binding);
        editor.setAccessibleText(option.label());
        Label label = Controls.label(option.label(), "option-label");
        label.setLabelFor(editor);
        label.setTooltip(Controls.tooltip(option.help()));
        boolean nested = path.contains(".");
        if (editor instanceof CheckBox box) {
            box.setTooltip(label.getTooltip());
            getChildren().add(editor);
        } else if (nested && !(editor instanceof VBox) && !(editor instanceof ConstantEditor)) {
            getChildren().add(Controls.inline(label, Controls.growing(editor)));
        } else {
            getChildren().addAll(label, editor);
        }
        Predicate<Diagnostic> isOwn = diagnostic -> !nested
                && diagnostic.option() != null
                && diagnostic.option().replaceFirst("\\..*", "").equals(path);
        if (!nested) {
            setId(id(path));
            form.diagnostics().addListener((InvalidationListener) changed -> Controls.setState(
                    label,
                    "error",
                    form.diagnostics().stream()
                            .filter(isOwn)
                            .anyMatch(
                                    found -> StepMessage.of(found, form.model().project())
                                            .severity()
                                            .isError())));
        }
        Runnable showIfRelevant = () -> Controls.setShown(
                this,
                (nested || !KeyPairEditor.standsFor(option))
                        && (stored.get() != null || option.relevant().test(siblings.get())));
        showIfRelevant.run();
        form.afterEachEdit(showIfRelevant);
    }

    static String id(String name) {
        return "row-" + name;
    }

    /**
     * Those that a form shows before it is unfolded: the required and prominent ones, and those that the user has set.
     * If none is of the first two kinds, all are.
     */
    static Predicate<Option<?>> unfolded(List<Option<?>> options, Predicate<Option<?>> isSet) {
        Predicate<Option<?>> matters = option -> option.required() || option.prominent();
        return options.stream().anyMatch(matters) ? matters.or(isSet) : isSet.or(options::contains);
    }
}
