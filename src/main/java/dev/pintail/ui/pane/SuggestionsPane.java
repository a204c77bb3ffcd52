package dev.pintail.ui.pane;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Wording;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.model.AsyncQuery;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.PortData;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.ui.shell.Shell;
import dev.pintail.workspace.assist.Suggestion;
import dev.pintail.workspace.inspect.StepDifference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import javafx.collections.ObservableList;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Steps that the data suggests. The selected one is tried on all rows, and added only when the user says so. */
final class SuggestionsPane extends HBox {
    private final ListView<Suggestion> list = Controls.styled(new ListView<>(), "side-list", "wide");
    private final BeforeAndAfter sides = new BeforeAndAfter("trial-");
    private final Label effect = Controls.growing(Controls.label("", "counts"));
    private final AsyncQuery<PortData.SuggestionPreview> trial;
    private boolean inView;

    SuggestionsPane(Shell shell) {
        DesignerModel designer = shell.designer();
        this.trial = designer.queryAboutStep();
        setId("suggestions");
        Label placeholder = Controls.paragraph("Select a step.", "muted");
        list.setPlaceholder(placeholder);
        list.setAccessibleText("Suggestions");
        Controls.render(
                list,
                each -> new VBox(
                        Controls.paragraph(Wording.oneLine(each.title()), "option-label"),
                        Controls.paragraph(each.reason(), "muted", "counts")));
        Runnable fill = () -> {
            Optional<List<Suggestion>> found =
                    designer.profiles().suggestionsProperty().get();
            String whyNone = found.isEmpty() ? "Going through all rows…" : "This step's rows call for nothing.";
            placeholder.setText(designer.project().selectedStep().isEmpty() ? "Select a step." : whyNone);
            if (!list.getItems().equals(found.orElse(List.of()))) {
                list.getItems().setAll(found.orElse(List.of()));
                list.getSelectionModel().selectFirst();
            }
        };
        designer.profiles().suggestionsProperty().addListener((property, old, found) -> fill.run());
        designer.preview().topicProperty().addListener((property, old, topic) -> fill.run());
        ProjectModel model = designer.project();
        Runnable accept = () -> chosen().ifPresent(suggestion -> model.selectionProperty()
                .get()
                .ifPresent(port -> shell.attempt(() -> model.adding().apply(suggestion.template(), port))));
        Button add = Controls.styled(Controls.button("Add this step", accept), Styles.ACCENT);
        add.setId("accept-suggestion");
        add.setMinWidth(USE_PREF_SIZE);
        add.disableProperty()
                .bind(list.getSelectionModel().selectedItemProperty().isNull());
        Controls.onEnter(list, accept);
        list.getSelectionModel().selectedItemProperty().addListener((property, old, chosen) -> ask());
        trial.onChange(this::show);
        effect.setId("effect");
        HBox strip = Controls.styled(new HBox(add, effect), "strip", "inline");
        getChildren().addAll(list, Controls.growing(new VBox(strip, Controls.growing(sides))));
    }

    ObservableList<Suggestion> suggestions() {
        return list.getItems();
    }

    void setInView(boolean shown) {
        inView = shown;
        ask();
    }

    private Optional<Suggestion> chosen() {
        return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
    }

    private void ask() {
        trial.drop();
        if (inView) {
            chosen().ifPresent(suggestion -> trial.ask(subject -> Optional.of(subject.attempt(suggestion.template()))));
        }
        show();
    }

    private void show() {
        Optional<PortData.SuggestionPreview> tried = trial.answerProperty().get();

        sides.show(
                tried.map(PortData.SuggestionPreview::look),
                tried.filter(found -> found.look().before().isPresent()).isPresent(),
                trial.placeholder("A suggestion is tried here before you add it.", "Trying it on all rows…"));
        effect.setText(tried.flatMap(PortData.SuggestionPreview::difference)
                .map(SuggestionsPane::sentence)
                .orElse(""));
    }

    private static String sentence(StepDifference difference) {
        StringJoiner parts = new StringJoiner(" · ");
        difference.counts().stream()
                .skip(1)
                .filter(count -> count.filter().column().isEmpty())
                .forEach(count -> parts.add(count.sentence()));
        Map<String, List<String>> columns = difference.columns().byFate();
        columns.forEach((fate, names) -> parts.add(Wording.count(names.size(), "column") + " " + fate));
        return parts.toString();
    }
}
