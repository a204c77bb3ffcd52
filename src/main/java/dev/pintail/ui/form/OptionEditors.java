package dev.pintail.ui.form;

import dev.pintail.project.Json;
import dev.pintail.step.field.MapValues;
import dev.pintail.step.io.IoOptionTypes;
import dev.pintail.step.io.Tags;
import dev.pintail.step.option.BasicType;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.ColumnType;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Parameters;
import dev.pintail.step.option.SourceCodeType;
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

    Node of(OptionType<?> type, OptionBinding slot) {
        return CodeEditors.of(type, slot, form, path).orElseGet(() -> type.accept(new Factory(slot)));
    }

    private final class Factory implements OptionType.Visitor<Node> {
        private final OptionBinding slot;

        /** A nested step may use a column that one before it adds, which no list has. */
        private final boolean typesNames = path.contains(StepsEditor.WITHIN);

        Factory(OptionBinding slot) {
            this.slot = slot;
        }

        @Override
        public Node visit(BasicType<?> type) {
            return switch (type.kind()) {
                case TEXT, PATTERN, CHARACTER -> text(new TextField(), slot);
                case NOTE -> {
                    TextArea note = new TextArea();
                    note.setPrefRowCount(2);
                    note.setWrapText(true);
                    yield text(note, slot);
                }
                case NAME -> columnName();
                case FLAG -> option.fallback() == null ? undecidedFlag(slot) : flag(slot);
                case COUNT ->
                    text(new TextField(), slot, typed -> typed.matches("\\d{1,18}") ? Long.valueOf(typed) : typed);
                case EXPRESSION -> new ExpressionEditor(slot, form, path);
                case TABLE ->
                    picker(
                            new ComboBox<>(),
                            FXCollections.observableArrayList(
                                    StepGraph.feeds(form.model().project(), form.step())),
                            slot);
                case CONSTANT, MATCH -> {
                    ConstantEditor constant = new ConstantEditor(slot, alternative(type));
                    named(constant.field());
                    yield option.required() || option.type() != OptionType.CONSTANT
                            ? constant
                            : clearable(constant, slot);
                }
                case STEPS -> named(new StepsEditor(slot, form, path));
            };
        }

        @Override
        public Node visit(ChoiceType type) {
            return picker(new ComboBox<>(), FXCollections.observableArrayList(type.values()), slot);
        }

        @Override
        public Node visit(ColumnType type) {
            return typesNames ? columnName() : picker(new SearchableComboBox<>(), form.columns(type.side()), slot);
        }

        @Override
        public Node visit(FileType type) {
            return option.equals(MapValues.TABLE)
                    ? Controls.styled(new VBox(path(type, slot), new MappingEditor(slot, form)), "list-editor")
                    : path(type, slot);
        }

        @Override
        public Node visit(GroupType type) {
            VBox rows = Controls.styled(new VBox(), "entry");
            for (Option<?> inner : type.options()) {
                String name = inner.name();
                rows.getChildren()
                        .add(new OptionRow(
                                inner, slot.member(name), () -> Json.members(slot.get()), path + "." + name, form));
            }
            return rows;
        }

        @Override
        public Node visit(ListType<?> type) {
            return type.item() instanceof ColumnType column && !typesNames
                    ? named(new ColumnsEditor(slot, form.columns(column.side())))
                    : new ListEditor(type.item(), slot, OptionEditors.this);
        }

        @Override
        public Node visit(MapType<?, ?> type) {
            return named(new MapEditor(type, slot, new OptionEditors(form, option, path + ".member")));
        }

        @Override
        public Node visit(SourceCodeType type) {
            TextArea source = new TextArea();
            source.setPrefRowCount(10);
            source.setFont(Font.font("Monospaced"));
            return text(source, slot);
        }

        @Override
        public Node visit(OptionType.Custom<?> type) {
            if (type instanceof Tags) {
                return of(Tags.typeOf(slot.get()), slot);
            }
            return type instanceof IoOptionTypes io ? named(IoEditors.of(io, slot, form)) : text(new TextField(), slot);
        }

        private Node columnName() {
            TextField name = text(new TextField(), slot);
            Node menu = Controls.columnMenu("Use an existing column's name", form.columns(null), name::setText);
            return Controls.styled(new HBox(Controls.growing(name), menu), "inline");
        }
    }

    private <T extends TextInputControl> T text(T field, OptionBinding slot) {
        return text(field, slot, typed -> typed);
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
                () -> slot.get() instanceof Boolean flag
                        ? Map.of(true, "yes", false, "no").get(flag)
                        : slot.get(),
                (value, typed) -> slot.choose(value == null ? null : value.equals("yes")));
        return picker(new ComboBox<>(), FXCollections.observableArrayList("yes", "no"), answer);
    }

    private ConstantEditor.Alternative alternative(OptionType<?> type) {
        if (type == OptionType.MATCH) {
            return ConstantEditor.Alternative.CONDITION;
        }
        return option.equals(Parameters.SETTING)
                ? ConstantEditor.Alternative.SECRET
                : ConstantEditor.Alternative.NOTHING;
    }

    /** An empty field is the constant '', so unsetting needs a button. */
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
            String current = slot.text();
            if (current.isEmpty() && option.fallback() instanceof String fallback) {
                current = fallback;
            } else if (current.isEmpty()) {
                current = option.required() || option.fallback() != null ? null : UNSET;
            }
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

    private Node path(FileType type, OptionBinding slot) {
        TextField field = text(new TextField(), slot);
        Button browse = Controls.iconButton("mdi2f-folder-open-outline", "Choose the file", () -> {
            ProjectDocument document = form.model().document();
            Optional<Path> chosen = type.role() == FileType.Role.OUTPUT
                    ? form.dialogs()
                            .chooseToSave(
                                    "Write to",
                                    document.folder()
                                            .resolve("result."
                                                    + type.extensions().get(0)),
                                    type.extensions())
                    : form.dialogs().chooseToOpen("Read from", document.folder(), type.extensions());
            chosen.ifPresent(file -> field.setText(document.pathTo(file)));
        });
        return Controls.styled(new HBox(Controls.growing(field), browse), "inline");
    }
}
