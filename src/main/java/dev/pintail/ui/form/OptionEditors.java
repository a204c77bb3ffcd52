package dev.pintail.ui.form;

import dev.pintail.project.Json;
import dev.pintail.step.field.MapValues;
import dev.pintail.step.io.IoOptionTypes;
import dev.pintail.step.io.Tags;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Parameters;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.editor.CodeEditors;
import dev.pintail.ui.editor.ExpressionEditor;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.edit.StepGraph;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javafx.beans.InvalidationListener;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.text.Font;
import org.controlsfx.control.SearchableComboBox;

/** Makes the editor for each kind of option. No step has a form of its own. */
public record OptionEditors(FormContext form, Option<?> option, String path) {
    private static final String UNSET = "(not set)";

    Node of(OptionType<?> kind, OptionBinding slot) {
        // A nested step may use a column that one before it adds, which no list has.
        boolean typesNames = path.contains(StepsEditor.WITHIN);
        Optional<Node> forCode = CodeEditors.of(kind, slot, form, path);
        if (forCode.isPresent()) {
            return forCode.get();
        } else if (kind instanceof Tags) {
            return of(Tags.kindOf(slot.get()), slot);
        } else if (kind instanceof IoOptionTypes io) {
            return named(IoEditors.of(io, slot, form));
        } else if (kind instanceof OptionType.ListOf<?> list) {
            return list.item() instanceof OptionType.ColumnOf column && !typesNames
                    ? named(new ColumnsEditor(slot, form.columns(column.side())))
                    : new ListEditor(list.item(), slot, this);
        } else if (kind instanceof OptionType.Group group) {
            VBox rows = Controls.styled(new VBox(), "entry");
            group.options()
                    .forEach(inner -> rows.getChildren()
                            .add(new OptionRow(
                                    inner,
                                    slot.member(inner.name()),
                                    () -> Json.members(slot.get()),
                                    path + "." + inner.name(),
                                    form)));
            return rows;
        } else if (kind instanceof OptionType.Expression) {
            return new ExpressionEditor(slot, form, path);
        } else if (kind instanceof OptionType.MapOf<?, ?> map) {
            return named(new MapEditor(map, slot, new OptionEditors(form, option, path + ".member")));
        } else if (kind instanceof OptionType.Script) {
            return named(new StepsEditor(slot, form, path));
        } else if (kind instanceof OptionType.Constant || kind instanceof OptionType.ValueOrCondition) {
            ConstantEditor constant = new ConstantEditor(slot, alternative(kind));
            named(constant.field());
            return option.required() || !(option.kind() instanceof OptionType.Constant)
                    ? constant
                    : clearable(constant, slot);
        } else if (kind instanceof OptionType.Source) {
            TextArea source = new TextArea();
            source.setPrefRowCount(10);
            source.setFont(Font.font("Monospaced"));
            return text(source, slot, typed -> typed);
        } else if (kind instanceof OptionType.FilePath file) {
            return option.equals(MapValues.TABLE)
                    ? Controls.styled(new VBox(path(file, slot), new MappingEditor(slot, form)), "list-editor")
                    : path(file, slot);
        } else if (kind instanceof OptionType.Flag && option.fallback() == null) {
            return undecidedFlag(slot);
        } else if (kind instanceof OptionType.Flag) {
            return flag(slot);
        } else if (kind instanceof OptionType.Choice choice) {
            return picker(new ComboBox<>(), FXCollections.observableArrayList(choice.values()), slot);
        } else if (kind instanceof OptionType.ColumnOf column && !typesNames) {
            return picker(new SearchableComboBox<>(), form.columns(column.side()), slot);
        } else if (kind instanceof OptionType.StepOutput) {
            return picker(
                    new ComboBox<>(),
                    FXCollections.observableArrayList(
                            StepGraph.feeds(form.model().project(), form.step())),
                    slot);
        } else if (kind instanceof OptionType.Note) {
            TextArea note = new TextArea();
            note.setPrefRowCount(2);
            note.setWrapText(true);
            return text(note, slot, typed -> typed);
        } else if (kind instanceof OptionType.Name || kind instanceof OptionType.ColumnOf) {
            TextField name = text(new TextField(), slot, typed -> typed);
            return Controls.styled(
                    new HBox(
                            Controls.growing(name),
                            Controls.columnMenu("Use an existing column's name", form.columns(null), name::setText)),
                    "inline");
        }
        return text(
                new TextField(),
                slot,
                typed -> kind instanceof OptionType.Count && typed.matches("\\d{1,18}") ? Long.valueOf(typed) : typed);
    }

    /** Lets the form find it again after an undo, to give it back the focus. */
    private <T extends Node> T named(T editor) {
        editor.setId(id(path));
        return editor;
    }

    public static String id(String path) {
        return "option-" + path.replace('.', '-');
    }

    private <T extends TextInputControl> T text(T field, OptionBinding slot, Function<String, Object> stored) {
        field.setText(slot.text().replace("\t", field instanceof TextArea ? "\t" : "\\t"));
        field.positionCaret(field.getLength());
        field.setPromptText(
                option.fallback() == null || option.fallback() instanceof List || option.fallback() instanceof Map
                        ? ""
                        : String.valueOf(option.fallback()));
        field.textProperty()
                .addListener((property, old, typed) -> slot.type(typed.isEmpty() ? null : stored.apply(typed)));
        return named(field);
    }

    private Node flag(OptionBinding slot) {
        CheckBox box = new CheckBox(option.label());
        box.setSelected(Boolean.TRUE.equals(slot.get() == null ? option.fallback() : slot.get()));
        box.setOnAction(event -> slot.choose(box.isSelected()));
        return named(box);
    }

    /** A flag that may also be left unset. */
    private Node undecidedFlag(OptionBinding slot) {
        OptionBinding answer = new OptionBinding(
                () -> slot.get() instanceof Boolean flag ? (flag ? "yes" : "no") : slot.get(),
                (value, typed) -> slot.choose(value == null ? null : value.equals("yes")));
        return picker(new ComboBox<>(), FXCollections.observableArrayList("yes", "no"), answer);
    }

    /** An empty field is the constant '', so unsetting needs a button. */
    private ConstantEditor.Alternative alternative(OptionType<?> kind) {
        if (kind instanceof OptionType.ValueOrCondition) {
            return ConstantEditor.Alternative.CONDITION;
        }
        return option.equals(Parameters.SETTING)
                ? ConstantEditor.Alternative.SECRET
                : ConstantEditor.Alternative.NOTHING;
    }

    private static Node clearable(ConstantEditor editor, OptionBinding slot) {
        editor.getChildren().add(Controls.iconButton("mdi2c-close", "Unset", () -> {
            editor.field().clear();
            slot.choose(null);
        }));
        return editor;
    }

    private Node picker(ComboBox<String> box, ObservableList<String> choices, OptionBinding slot) {
        box.setMaxWidth(Double.MAX_VALUE);
        box.setPromptText("Choose…");
        boolean[] filling = {false};
        Runnable fill = () -> {
            String current = !slot.text().isEmpty()
                    ? slot.text()
                    : option.fallback() instanceof String fallback
                            ? fallback
                            : option.required() || option.fallback() != null ? null : UNSET;
            // A stored value that is not on offer, such as a column that has gone, stays until another is chosen.
            Set<String> items =
                    new LinkedHashSet<>(option.required() || option.fallback() != null ? List.of() : List.of(UNSET));
            items.addAll(choices);
            Optional.ofNullable(current).ifPresent(items::add);
            filling[0] = true;
            box.getItems().setAll(items);
            box.setValue(current);
            filling[0] = false;
        };
        fill.run();
        choices.addListener((InvalidationListener) changed -> fill.run());
        box.valueProperty().addListener((property, old, chosen) -> {
            if (!filling[0] && chosen != null) {
                slot.choose(chosen.equals(UNSET) ? null : chosen);
            }
        });
        return named(box);
    }

    private Node path(OptionType.FilePath kind, OptionBinding slot) {
        TextField field = text(new TextField(), slot, typed -> typed);
        Button browse = Controls.iconButton("mdi2f-folder-open-outline", "Choose the file", () -> {
            ProjectDocument document = form.model().document();
            Optional<Path> chosen = kind.role() == OptionType.FilePath.Role.OUTPUT
                    ? form.dialogs()
                            .chooseToSave(
                                    "Write to",
                                    document.folder()
                                            .resolve("result."
                                                    + kind.extensions().get(0)),
                                    kind.extensions())
                    : form.dialogs().chooseToOpen("Read from", document.folder(), kind.extensions());
            chosen.ifPresent(file -> field.setText(document.pathTo(file)));
        });
        return Controls.styled(new HBox(Controls.growing(field), browse), "inline");
    }
}
