package dev.pintail.ui.pane;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Port;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.grid.ColumnMenu;
import dev.pintail.ui.grid.GridModel;
import dev.pintail.ui.grid.GridPainter;
import dev.pintail.ui.model.AsyncQuery;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.StepPreview;
import dev.pintail.ui.shell.Shell;
import dev.pintail.workspace.assist.StepTemplate;
import dev.pintail.workspace.inspect.ColumnProfile;
import dev.pintail.workspace.inspect.ColumnProfiler;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.geometry.Insets;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;

/** One column over all rows: its quality, range, commonest values and patterns. */
public final class ProfilePane extends HBox {
    private static final double BAR_WIDTH = 70;

    private final Shell shell;
    private final DesignerModel designer;
    private final ContextMenu valueMenu = new ContextMenu();
    private final ListView<Field> columns = Controls.styled(new ListView<>(), Styles.DENSE, "side-list");
    private final FlowPane cards = Controls.styled(new FlowPane(), "cards");
    private final AsyncQuery<List<ColumnProfile.Bucket>> patterns;
    private Optional<Port> port = Optional.empty();
    private boolean inView;

    ProfilePane(Shell shell) {
        this.shell = shell;
        this.designer = shell.designer();
        this.patterns = designer.queryAboutStep();
        setId("profile");
        columns.setAccessibleText("Columns");
        columns.setPlaceholder(Controls.label("No columns", "muted"));
        Controls.render(
                columns,
                field -> new HBox(
                        Controls.label(Wording.oneLine(field.name())),
                        Controls.spacer(),
                        Controls.label(field.type().label(), "muted", "counts")));
        columns.getSelectionModel().selectedItemProperty().addListener((property, old, field) -> ask());
        designer.preview().stepPreviewProperty().addListener((property, old, stepPreview) -> follow());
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
            list(designer.preview().stepPreviewProperty().get().flatMap(StepPreview::after), chosen().map(Field::name));
        } else {
            patterns.drop();
        }
    }

    void show(Port side, String column) {
        list(
                designer.preview().stepPreviewProperty().get().stream()
                        .flatMap(stepPreview ->
                                Stream.concat(stepPreview.after().stream(), stepPreview.before().stream()))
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
        if (inView && chosen().isPresent() && port.isPresent()) {
            Field field = chosen().get();
            Port side = port.get();
            designer.profiles().want(side, List.of(field.name()));
            if (field.type().is(Type.Kind.TEXT)) {
                patterns.ask(subject -> subject.profiler(side, field.name()).map(ColumnProfiler::patterns));
            }
        }
        fill();
    }

    public static String quality(ColumnProfile profile) {
        return "Of all " + Wording.count(profile.rows(), "row") + ": " + Wording.number(profile.valid()) + " valid, "
                + Wording.number(profile.empty()) + " empty, " + Wording.number(profile.failed()) + " failed.";
    }

    private void fill() {
        if (!inView) {
            return;
        }
        Optional<ColumnProfile> known = port.flatMap(
                side -> chosen().flatMap(field -> designer.profiles().of(side, field.name())));
        String whyNone = chosen().isEmpty() ? "Select a step to profile its columns." : "Going through all rows…";
        cards.getChildren().setAll(known.map(this::cards).orElseGet(() -> List.of(Controls.label(whyNone, "muted"))));
    }

    private List<Node> cards(ColumnProfile profile) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Valid", Wording.number(profile.valid()));
        facts.put("Empty", Wording.number(profile.empty()));
        facts.put("Failed", Wording.number(profile.failed()));
        facts.put("Distinct", Wording.number(profile.distinct()));
        facts.putAll(profile.facts());
        GridPane summary = new GridPane();
        facts.forEach(
                (name, value) -> summary.addRow(summary.getRowCount(), Controls.label(name, "muted"), value(value)));
        String source = Wording.quote(port.map(Port::reference).orElse(""));
        List<Node> all = new ArrayList<>();
        all.add(card("All " + Wording.count(profile.rows(), "row") + " from " + source, summary));
        int listed = profile.top().size();
        all.add(card(
                listed < profile.distinct() ? "Top " + listed + " values" : "Values",
                bars(profile.top(), cell -> choosable(profile.field(), cell))));
        if (!profile.histogram().equals(profile.top())) {
            all.add(card("Distribution", bars(profile.histogram(), ProfilePane::value)));
        }
        patterns.answerProperty()
                .get()
                .ifPresent(shapes -> all.add(card("Top patterns", bars(shapes, ProfilePane::value))));
        return all;
    }

    private static Label value(String text) {
        Label label = Controls.label(GridPainter.spelt(text), "profile-value");
        label.setTooltip(Controls.tooltip(label.getText()));
        return label;
    }

    /** A value that offers to be kept, excluded or replaced. */
    private Node choosable(Field field, String cell) {
        if (!StepTemplate.canMatch(field, cell)) {
            return value(cell);
        }
        Hyperlink link = Controls.styled(new Hyperlink(GridPainter.spelt(cell)), "profile-value");
        link.setMnemonicParsing(false);
        link.setPadding(Insets.EMPTY);
        link.setTooltip(Controls.tooltip(link.getText() + "\nClick to keep, exclude or replace it."));
        link.setOnAction(event -> port.ifPresent(side -> {
            valueMenu
                    .getItems()
                    .setAll(new ColumnMenu(shell, side, new Schema(columns.getItems())).forValue(field, cell));
            valueMenu.show(link, Side.BOTTOM, 0, 0);
        }));
        link.setOnContextMenuRequested(event -> link.fire());
        return link;
    }

    private static Node card(String title, GridPane content) {
        return Controls.styled(
                new VBox(Controls.label(title, "option-label"), Controls.styled(content, "facts")), "profile-card");
    }

    private static GridPane bars(List<ColumnProfile.Bucket> buckets, Function<String, Node> label) {
        GridPane table = new GridPane();
        long most = buckets.stream().mapToLong(ColumnProfile.Bucket::rows).max().orElse(1);
        for (ColumnProfile.Bucket bucket : buckets) {
            Label rows = Controls.label(Wording.number(bucket.rows()), "muted");
            GridPane.setHalignment(rows, HPos.RIGHT);
            Rectangle bar = new Rectangle(Math.ceil(BAR_WIDTH * bucket.rows() / most), 9);
            table.addRow(table.getRowCount(), label.apply(bucket.label()), rows, Controls.styled(bar, "profile-bar"));
        }
        return table;
    }
}
