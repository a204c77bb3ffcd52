package dev.pintail.ui.shell;

import atlantafx.base.theme.Styles;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.StepType;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.workspace.edit.StepCaption;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.Wire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.control.ListView;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Finds and does anything by name: a menu's command, adding a step, going to one, or wiring the selected one. */
final class CommandPalette extends VBox {
    private record Command(String title, String detail, Runnable action) {}

    private final TextField search = new TextField();
    private final ListView<Command> list = new ListView<>();

    CommandPalette(Shell shell, List<Menu> menus) {
        getStyleClass().add("sheet-form");
        ProjectModel model = shell.designer().project();
        List<Command> commands = Stream.concat(menus.stream().flatMap(CommandPalette::commands), aboutSteps(model))
                .toList();
        search.setId("command-search");
        search.setPromptText("Type a command or a step");
        search.setAccessibleText("Search commands");
        Runnable fill = () -> {
            String query = search.getText().strip().toLowerCase(Locale.ROOT);
            List<Command> found = new ArrayList<>(commands);
            found.removeIf(command -> !matches(command, query));
            found.sort(Comparator.comparing(
                    command -> !command.title.toLowerCase(Locale.ROOT).startsWith(query)));
            for (StepType type : shell.designer().library().search(query.replaceFirst("^add (step:? )?", ""))) {
                Runnable add = () -> model.adding().append(type);
                found.add(new Command("Add step: " + type.title(), type.name(), add));
            }
            list.getItems().setAll(found);
            list.getSelectionModel().selectFirst();
            list.scrollTo(0);
        };
        search.textProperty().addListener((property, old, text) -> fill.run());
        fill.run();
        Runnable perform = () -> Optional.ofNullable(list.getSelectionModel().getSelectedItem())
                .ifPresent(command -> {
                    shell.overlay().hide();
                    shell.attempt(command.action);
                });
        search.setOnAction(event -> perform.run());
        Controls.steer(search, list);
        list.setId("commands");
        list.setFocusTraversable(false);
        list.setPrefHeight(300);
        list.getStyleClass().add(Styles.DENSE);
        list.setPlaceholder(Controls.label("Nothing matches", "muted"));
        list.setOnMouseClicked(event -> {
            if (event.isStillSincePress()) {
                perform.run();
            }
        });
        Controls.render(
                list,
                command -> new HBox(
                        Controls.label(command.title), Controls.spacer(), Controls.label(command.detail, "muted")));
        getChildren().addAll(search, list);
    }

    private static boolean matches(Command command, String query) {
        return Pattern.compile("\\s+")
                .splitAsStream(query)
                .allMatch((command.title + " " + command.detail).toLowerCase(Locale.ROOT)::contains);
    }

    private static Stream<Command> commands(MenuItem item) {
        if (item instanceof Menu menu) {
            return menu.getItems().stream().flatMap(CommandPalette::commands);
        } else if (item.getOnAction() == null || item.isDisable()) {
            return Stream.empty();
        }
        return Stream.of(new Command(
                item.isMnemonicParsing() ? item.getText().replace("_", "") : item.getText(),
                item.getAccelerator() == null ? "" : item.getAccelerator().getDisplayText(),
                item::fire));
    }

    private static Stream<Command> aboutSteps(ProjectModel model) {
        Project project = model.project();
        List<Command> commands = new ArrayList<>();
        Map<String, String> captions = new HashMap<>();
        for (Step step : project.steps()) {
            captions.put(step.id(), StepCaption.of(step));
            commands.add(new Command("Go to " + captions.get(step.id()), step.id(), () -> model.selectStep(step.id())));
        }
        model.selectedStep().ifPresent(step -> {
            for (String input : StepGraph.inputs(step)) {
                for (String feed : StepGraph.feeds(project, step.id())) {
                    project.port(feed).ifPresent(port -> {
                        Wire wire = new Wire(port, step.id(), input);
                        commands.add(new Command(
                                "Wire " + input + " from " + captions.get(port.step()),
                                feed,
                                () -> model.connect(wire)));
                    });
                }
            }
            StepGraph.wires(project).stream()
                    .filter(wire -> wire.to().equals(step.id()))
                    .forEach(wire -> commands.add(new Command(
                            "Disconnect " + captions.get(wire.from().step()),
                            wire.from().reference(),
                            () -> model.disconnect(wire))));
        });
        return commands.stream();
    }
}
