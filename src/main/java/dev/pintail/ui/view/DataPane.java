package dev.pintail.ui.view;

import atlantafx.base.theme.Styles;
import dev.pintail.project.Port;
import dev.pintail.project.Step;
import dev.pintail.ui.model.Designer;
import dev.pintail.ui.model.Look;
import dev.pintail.ui.model.Syntax;
import dev.pintail.workspace.Graph;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.scene.control.ComboBox;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.fxmisc.flowless.VirtualizedScrollPane;

/** The lower pane: the selected step's rows before and after, its SQL, and the project's messages. */
final class DataPane extends TabPane {
    private final Designer designer;
    private final GridPanel before = new GridPanel("before", "Before");
    private final GridPanel after = new GridPanel("after", "After");
    private final SplitPane sides = new SplitPane(after);
    private final ComboBox<String> ports = Controls.styled(new ComboBox<String>(), Styles.SMALL);
    private final CodeView sql = new CodeView();
    private final Tab sqlTab = new Tab("SQL", new VirtualizedScrollPane<>(sql));
    private final MessagesView messages;
    private Optional<Look> shown = Optional.empty();

    DataPane(Designer designer) {
        this.designer = designer;
        this.messages = new MessagesView(designer);
        Tab messagesTab = new Tab("Messages", messages);
        messagesTab
                .textProperty()
                .bind(Bindings.createStringBinding(
                        () -> messages.getItems().isEmpty()
                                ? "Messages"
                                : "Messages (" + messages.getItems().size() + ")",
                        messages.getItems()));
        getStyleClass().addAll("data-pane", Styles.DENSE);
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        getTabs().addAll(new Tab("Data", sides), sqlTab, messagesTab);
        sql.setId("sql");
        sql.setEditable(false);
        ports.setId("port");
        ports.setMinWidth(USE_PREF_SIZE);
        after.addToHeading(ports);
        ports.setOnAction(event -> shown.map(Look::port)
                .filter(port -> ports.getValue() != null && !ports.getValue().equals(label(port.name())))
                .ifPresent(port -> designer.project()
                        .select(Optional.of(new Port(
                                port.step(),
                                ports.getSelectionModel().isSelected(0) ? Port.MAIN : ports.getValue())))));
        follow(before, after);
        follow(after, before);
        sqlTab.setOnSelectionChanged(event -> showSql());
        designer.preview().lookProperty().addListener((property, old, look) -> show(look));
        designer.run().outcomeProperty().addListener((property, old, outcome) -> {
            if (outcome.failed()) {
                getSelectionModel().select(messagesTab);
            }
        });
        show(Optional.empty());
    }

    private void follow(GridPanel leader, GridPanel follower) {
        leader.grid().topRowProperty().addListener((property, old, row) -> {
            if (shown.filter(Look::aligned).isPresent()) {
                follower.grid().topRowProperty().set(row.doubleValue());
            }
        });
    }

    private static String label(String port) {
        return port.isEmpty() ? "output" : port;
    }

    private void show(Optional<Look> look) {
        boolean samePort = look.isPresent() && look.map(Look::port).equals(shown.map(Look::port));
        shown = Optional.empty();
        Optional<Step> step = look.flatMap(
                current -> designer.project().project().step(current.port().step()));
        boolean twoSides =
                step.filter(current -> !Graph.inputs(current).isEmpty()).isPresent();
        if (twoSides && sides.getItems().size() == 1) {
            sides.getItems().add(0, before);
            // A divider takes a position only once it has been laid out.
            sides.layout();
            sides.setDividerPositions(0.5);
        } else if (!twoSides) {
            sides.getItems().remove(before);
        }
        before.show(look.flatMap(Look::before), "No rows reach this step yet.", samePort, false);
        after.show(
                look.flatMap(Look::after),
                look.map(Look::obstacle).orElse("Select a step to see its data."),
                samePort,
                samePort);
        after.setTitle(twoSides ? "After" : "Rows");
        ports.getItems()
                .setAll(step.map(Graph::ports).orElse(List.of()).stream()
                        .map(DataPane::label)
                        .toList());
        ports.setValue(look.map(current -> label(current.port().name())).orElse(null));
        Controls.setShown(ports, ports.getItems().size() > 1);
        shown = look;
        showSql();
    }

    /** Only while it is in view, since it may be long. */
    private void showSql() {
        String text = shown.map(Look::sql).orElse("");
        if (sqlTab.isSelected() && !text.equals(sql.getText())) {
            sql.replaceText(text);
            sql.colour(Syntax.sql(text), List.of());
            int start = Math.max(0, text.lastIndexOf("\n-- ") + 1);
            sql.moveTo(start);
            sql.showParagraphAtTop(sql.getCurrentParagraph());
        }
    }
}
