package dev.pintail.ui.editor;

import dev.pintail.connector.Connectors;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.project.Json;
import dev.pintail.project.Step;
import dev.pintail.step.code.ConvertFields;
import dev.pintail.step.code.UserCode;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.OptionType;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.form.FormContext;
import dev.pintail.ui.form.MapEditor;
import dev.pintail.ui.form.OptionBinding;
import dev.pintail.ui.form.OptionEditors;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The editors for the options of code steps. */
public final class CodeEditors {
    private CodeEditors() {}

    public static Optional<Node> of(OptionType<?> type, OptionBinding binding, FormContext form, String path) {
        if (type instanceof UserCode.Text) {
            return Optional.of(new CodeEditor(binding, form, path));
        } else if (type instanceof ConvertFields.FunctionName) {
            return Optional.of(functionPicker(binding, form));
        } else if (type.equals(ConvertFields.FUNCTIONS.type()) && type instanceof MapType<?, ?> map) {
            MapEditor rows =
                    new MapEditor(map, binding, new OptionEditors(form, ConvertFields.FUNCTIONS, path + ".member"));
            rows.setId(OptionEditors.id(path));
            VBox editor = Controls.styled(new VBox(rows, proposals(binding, form)), "list-editor");
            editor.setId("functions");
            return Optional.of(editor);
        }
        return Optional.empty();
    }

    /** The step's code, as far as it can be read now. */
    static Optional<UserCode> codeOf(FormContext form) {
        Map<String, @Nullable Object> options = optionsOf(form);
        try {
            if (options.get(UserCode.FILE.name()) instanceof String file) {
                return Optional.of(
                        UserCode.read(Connectors.resolve(form.model().document().folder(), file)));
            }
        } catch (DiagnosticException shownByThePreview) {
            return Optional.empty();
        }
        return options.get(UserCode.CODE.name()) instanceof String code
                ? Optional.of(new UserCode("the code", code, UserCode.CODE.name()))
                : Optional.empty();
    }

    static Map<String, @Nullable Object> optionsOf(FormContext form) {
        return form.model().project().step(form.step()).map(Step::options).orElse(Map.of());
    }

    private static Node functionPicker(OptionBinding binding, FormContext form) {
        ComboBox<String> picker = Controls.styled(new ComboBox<String>(), "function-picker");
        picker.setEditable(true);
        picker.setMaxWidth(Double.MAX_VALUE);
        picker.setPromptText("Function");
        picker.setValue(binding.text());
        picker.setOnShowing(event -> {
            String typed = picker.getEditor().getText();
            picker.getItems()
                    .setAll(Stream.concat(codeOf(form).stream(), Stream.of(ConvertFields.builtIn()))
                            .flatMap(CodeEditors::functions)
                            .distinct()
                            .toList());
            picker.setValue(typed);
        });
        picker.getEditor().setText(binding.text());
        picker.getEditor()
                .textProperty()
                .addListener((property, old, name) -> binding.type(name == null || name.isEmpty() ? null : name));
        return picker;
    }

    private static Stream<String> functions(UserCode code) {
        try {
            return code.functions(UserCode.PYTHON).stream();
        } catch (DiagnosticException halfWritten) {
            return Stream.empty();
        }
    }

    private static Node proposals(OptionBinding binding, FormContext form) {
        VBox buttons = Controls.styled(new VBox(), "list-editor");
        buttons.setId("proposals");
        Runnable fill = () -> buttons.getChildren()
                .setAll(form.columns(null).stream()
                        .filter(column -> ConvertFields.PROPOSALS.containsKey(column)
                                && !Json.members(binding.get()).containsKey(column))
                        .map(column -> proposal(
                                column, Objects.requireNonNull(ConvertFields.PROPOSALS.get(column)), binding, form))
                        .toList());
        form.columns(null).addListener((InvalidationListener) changed -> fill.run());
        form.afterEachEdit(fill);
        fill.run();
        return buttons;
    }

    private static Node proposal(String column, String function, OptionBinding binding, FormContext form) {
        Runnable accept = () -> form.model()
                .setOption(
                        form.step(), ConvertFields.FUNCTIONS.name(), Json.with(binding.get(), column, function), false);
        return Controls.styled(Controls.button("Use " + function + " for " + column, accept), "proposal");
    }
}
