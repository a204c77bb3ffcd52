package dev.pintail.ui.form;

import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.OptionType;
import dev.pintail.ui.control.Controls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Edits an object whose keys the user chooses, with a row for each member. A row is stored once it has a key of its own. */
public final class MapEditor extends VBox {
    private final MapType<?, ?> type;
    private final OptionBinding binding;
    private final OptionEditors editors;
    private final List<Member> members = new ArrayList<>();
    private final VBox rows = Controls.styled(new VBox(), "list-editor");

    private static final class Member {
        String key = "";

        @Nullable
        Object value;
    }

    public MapEditor(MapType<?, ?> type, OptionBinding binding, OptionEditors editors) {
        this.type = type;
        this.binding = binding;
        this.editors = editors;
        getStyleClass().add("list-editor");
        Json.members(binding.get()).keySet().forEach(key -> add(key, OptionBinding.read(binding.get(), key)));
        if (members.isEmpty() && !(type.value() instanceof GroupType)) {
            add("", null);
        }
        getChildren().addAll(rows, ListEditor.addButton("Add", () -> ListEditor.focusFirst(add("", null))));
    }

    private Node add(String key, @Nullable Object value) {
        Member member = new Member();
        member.key = key;
        member.value = value;
        members.add(member);
        Node keyEditor = editors.of(
                type.key(), new OptionBinding(() -> member.key.isEmpty() ? null : member.key, (changed, typed) -> {
                    member.key = changed == null ? "" : changed.toString();
                    store(typed);
                }));
        keyEditor.getStyleClass().add("map-key");
        prompt(keyEditor, "name");
        Node valueEditor = editors.of(type.value(), new OptionBinding(() -> member.value, (changed, typed) -> {
            member.value = changed;
            store(typed);
        }));
        valueEditor.getStyleClass().add("map-value");
        prompt(valueEditor, type.value() == OptionType.NAME ? "new name" : "value");
        VBox row = Controls.styled(new VBox(), "entry");
        Button remove = Controls.iconButton("mdi2c-close", "Remove", () -> {
            members.remove(member);
            rows.getChildren().remove(row);
            store(false);
        });

        row.getChildren().addAll(Controls.inline(Controls.growing(keyEditor), remove), valueEditor);
        rows.getChildren().add(row);
        return row;
    }

    private static void prompt(Node editor, String text) {
        if ((editor instanceof HBox box ? box.getChildren().get(0) : editor) instanceof TextField field) {
            field.setPromptText(text);
        }
    }

    private void store(boolean typed) {
        Map<String, @Nullable Object> stored = new LinkedHashMap<>();
        Optional<String> repeated = Optional.empty();
        for (Member member : members) {
            if (stored.containsKey(member.key)) {
                repeated =
                        Optional.of("Two rows have the name " + Wording.quote(member.key) + ". Only the first counts.");
            }
            if (!member.key.isEmpty() && !stored.containsKey(member.key)) {
                stored.put(member.key, OptionBinding.stored(member.value, ListEditor.blank(type.value())));
            }
        }
        editors.form().advise(this, repeated);
        binding.writer().write(stored.isEmpty() ? null : Collections.unmodifiableMap(stored), typed);
    }
}
