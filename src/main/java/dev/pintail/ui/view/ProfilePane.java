package dev.pintail.ui.view;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Field;
import dev.pintail.plan.Type;
import dev.pintail.project.Port;
import dev.pintail.ui.model.Designer;
import dev.pintail.ui.model.GridModel;
import dev.pintail.ui.model.Inquiry;
import dev.pintail.ui.model.Look;
import dev.pintail.workspace.Profile;
import dev.pintail.workspace.Profiler;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;

/** One column over all rows: its quality, range, commonest values and patterns. */
final class ProfilePane extends HBox {
    private static final double BAR_WIDTH = 70;

    private final Designer designer;
    private final ListView<Field> columns = Controls.styled(new ListView<>(), Styles.DENSE, "side-list");
    private final FlowPane cards = Controls.styled(new FlowPane(), "cards");
    private final Inquiry<List<Profile.Bucket>> patterns;
    private Optional<Port> port = Optional.empty();
    private boolean inView;

    ProfilePane(Designer designer) {
        this.designer = designer;
        this.patterns = designer.inquiryAboutStep();
        setId("profile");
        columns.setAccessibleText("Columns");
        columns.setPlaceholder(Controls.label("No columns", "muted"));
        Controls.render(
                columns,
                field -> new HBox(
                        Controls.label(Words.oneLine(field.name())),
                        Controls.spacer(),
                        Controls.label(field.type().label(), "muted", "counts")));
        columns.getSelectionModel().selectedItemProperty().addListener((property, old, field) -> ask());
        designer.preview().lookProperty().addListener((property, old, look) -> follow());
        designer.profiles().changes().addListener(changed -> fill());
        patterns.answerProperty().addListener((property, old, answer) -> fill());
        getChildren().addAll(columns, Controls.growing(Controls.scrolling(cards)));
    }

    void setInView(boolean shown) {
        inView = shown;
        follow();
    }

    private void follow() {
        if (inView) {
            list(designer.preview().lookProperty().get().flatMap(Look::after), chosen().map(Field::name));
        } else {
            patterns.drop();
        }
    }

    void show(Port side, String column) {
        list(
                designer.preview().lookProperty().get().stream()
                        .flatMap(look -> Stream.concat(look.after().stream(), look.before().stream()))
                        .filter(rows -> rows.port().equals(side))
                        .findFirst(),
                Optional.of(column));
    }

    private Optional<Field> chosen() {
        return Optional.ofNullable(columns.getSelectionModel().getSelectedItem());
    }

    private void list(Optional<GridModel> rows, Optional<String> column) {
        port = rows.map(GridModel::port);
        List<String> names = rows.map(each -> each.schema().names()).orElse(List.of());
        columns.getItems().setAll(rows.map(GridModel::fields).orElse(List.of()));
        columns.getSelectionModel()
                .clearAndSelect(Math.max(0, column.map(names::indexOf).orElse(0)));
        ask();
    }

    private void ask() {
        patterns.drop();
        chosen().filter(field -> inView)
                .ifPresent(field -> port.ifPresent(side -> {
                    designer.profiles().want(side, List.of(field.name()));
                    if (field.type().is(Type.Kind.TEXT)) {
                        patterns.ask(subject -> subject.study()
                                .view(side)
                                .flatMap(view -> view.schema()
                                        .find(field.name())
                                        .map(found -> new Profiler(view, found).patterns())));
                    }
                }));
        fill();
    }

    static String quality(Profile profile) {
        return "Of all " + Words.count(profile.rows(), "row") + ": " + Words.number(profile.valid()) + " valid, "
                + Words.number(profile.empty()) + " empty, " + Words.number(profile.failed()) + " failed.";
    }

    private void fill() {
        if (!inView) {
            return;
        }
        Optional<Profile> known = port.flatMap(
                side -> chosen().flatMap(field -> designer.profiles().of(side, field.name())));
        cards.getChildren()
                .setAll(known.map(this::cards)
                        .orElseGet(() -> List.of(Controls.label(
                                chosen().isEmpty()
                                        ? "Select a step to profile its columns."
                                        : "Going through all rows…",
                                "muted"))));
    }

    private List<Node> cards(Profile profile) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Valid", Words.number(profile.valid()));
        facts.put("Empty", Words.number(profile.empty()));
        facts.put("Failed", Words.number(profile.failed()));
        facts.put("Distinct", Words.number(profile.distinct()));
        facts.putAll(profile.facts());
        GridPane summary = new GridPane();
        facts.forEach(
                (name, value) -> summary.addRow(summary.getRowCount(), Controls.label(name, "muted"), value(value)));
        List<Node> all = new ArrayList<>(List.of(card(
                "All " + Words.count(profile.rows(), "row") + " from "
                        + Words.quote(port.map(Port::reference).orElse("")),
                summary)));
        all.add(card(
                profile.top().size() < profile.distinct()
                        ? "Top " + profile.top().size() + " values"
                        : "Values",
                bars(profile.top())));
        if (!profile.histogram().equals(profile.top())) {
            all.add(card("Distribution", bars(profile.histogram())));
        }
        patterns.answerProperty().get().ifPresent(shapes -> all.add(card("Top patterns", bars(shapes))));
        return all;
    }

    private static Label value(String text) {
        Label label = Controls.label(GridPainter.spelt(text), "profile-value");
        label.setTooltip(Controls.tooltip(label.getText()));
        return label;
    }

    private static Node card(String title, GridPane content) {
        return Controls.styled(
                new VBox(Controls.label(title, "option-label"), Controls.styled(content, "facts")), "profile-card");
    }

    private static GridPane bars(List<Profile.Bucket> buckets) {
        GridPane table = new GridPane();
        long most = buckets.stream().mapToLong(Profile.Bucket::rows).max().orElse(1);
        for (Profile.Bucket bucket : buckets) {
            Label rows = Controls.label(Words.number(bucket.rows()), "muted");
            GridPane.setHalignment(rows, HPos.RIGHT);
            table.addRow(
                    table.getRowCount(),
                    value(bucket.label()),
                    rows,
                    Controls.styled(new Rectangle(Math.ceil(BAR_WIDTH * bucket.rows() / most), 9), "profile-bar"));
        }
        return table;
    }
}
