package dev.pintail.ui.form;

import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.Option;
import dev.pintail.ui.control.Controls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Edits the steps within a step, each with the form that it would have on its own. */
final class StepsEditor extends VBox {
    /** Marks the path of a nested step's option. */
    static final String WITHIN = ".step.";

    private static final String TYPE = "type";

    private final OptionBinding binding;
    private final FormContext form;
    private final String path;

    StepsEditor(OptionBinding binding, FormContext form, String path) {
        this.binding = binding;
        this.form = form;
        this.path = path;
        getStyleClass().add("list-editor");
        fill();
    }

    private void fill() {
        getChildren().clear();
        for (int i = 0; i < Json.items(binding.get()).size(); i++) {
            getChildren().add(entry(i));
        }
        List<StepType> types = Steps.all();
        List<String> titles = types.stream().map(StepType::title).toList();
        getChildren().add(ColumnsEditor.adder("Add a step…", titles, title -> {
            int index = titles.indexOf(title);
            if (index >= 0) {
                change(items -> items.add(Map.of(TYPE, types.get(index).name())));
            }
        }));
    }

    private Node entry(int index) {
        OptionBinding step = binding.item(index, Map.of());
        String name = step.member(TYPE).text();
        Optional<StepType> type = Steps.named(name);
        Label title = Controls.growing(Controls.label(
                type.map(StepType::title).orElse("Unknown step " + Wording.quote(name)), "option-label"));
        title.setMaxWidth(Double.MAX_VALUE);
        Button up = Controls.iconButton(
                "mdi2a-arrow-up", "Move up", () -> change(items -> Collections.swap(items, index, index - 1)));
        up.setDisable(index == 0);
        Button remove = Controls.iconButton("mdi2c-close", "Remove", () -> change(items -> items.remove(index)));
        VBox entry = Controls.styled(new VBox(new HBox(title, up, remove)), "entry");
        type.ifPresent(known -> {
            List<Option<?>> options = new ArrayList<>(known.options());
            if (known.ports().contains(Port.REJECTS)) {
                options.addAll(List.of(StepType.ERRORS, StepType.MAX_FAILED));
            }
            options.add(StepType.DISABLED);
            for (Option<?> option : options) {
                OptionBinding member = step.member(option.name());
                String inner = path + WITHIN + option.name();
                entry.getChildren().add(new OptionRow(option, member, () -> Json.members(step.get()), inner, form));
            }
        });
        return entry;
    }

    private void change(Consumer<List<@Nullable Object>> edit) {
        binding.changeItems(edit);
        fill();
    }
}
