package dev.pintail.ui.view;

import atlantafx.base.theme.Styles;
import dev.pintail.plan.Field;
import dev.pintail.ui.model.Designer;
import dev.pintail.ui.model.GridModel;
import dev.pintail.ui.model.Inquiry;
import dev.pintail.ui.model.Look;
import dev.pintail.workspace.Plot;
import dev.pintail.workspace.Tally;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.chart.BarChart;
import javafx.scene.chart.CategoryAxis;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.ScatterChart;
import javafx.scene.chart.XYChart;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A bar, line or scatter chart of the selected step. */
final class ChartPane extends VBox {
    private static final String COUNT = "(number of rows)";
    private static final int LABEL_LETTERS = 18;

    private final Inquiry<Plot> plot;
    private final ComboBox<String> shape = picker("chart-shape", "Kind of chart");
    private final ComboBox<String> across = picker("chart-x", "Across");
    private final ComboBox<String> up = picker("chart-y", "Up");
    private final Label caption = Controls.label("", "muted", "counts");
    private final StackPane area = new StackPane();
    private boolean inView;
    private boolean filling;

    ChartPane(Designer designer) {
        this.plot = designer.inquiryAboutStep();
        setId("chart");
        caption.setId("chart-caption");
        shape.getItems().setAll("Bar", "Line", "Scatter");
        shape.setValue("Bar");
        List.of(shape, across, up)
                .forEach(picker -> picker.valueProperty().addListener((property, old, value) -> ask()));
        designer.preview()
                .lookProperty()
                .addListener((property, old, look) ->
                        offer(look.flatMap(Look::after).map(GridModel::fields).orElse(List.of())));
        plot.answerProperty().addListener((property, old, answer) -> draw());
        plot.failureProperty().addListener((property, old, failure) -> draw());
        area.setMinHeight(0);
        getChildren()
                .addAll(
                        Controls.styled(
                                new HBox(shape, Controls.label("of"), up, Controls.label("by"), across, caption),
                                "strip",
                                "inline"),
                        Controls.growing(area));
    }

    private static ComboBox<String> picker(String id, String purpose) {
        ComboBox<String> picker = Controls.styled(new ComboBox<String>(), Styles.SMALL, "compact");
        picker.setId(id);
        picker.setAccessibleText(purpose);
        return picker;
    }

    void setInView(boolean shown) {
        inView = shown;
        ask();
    }

    private void offer(List<Field> fields) {
        List<String> names = fields.stream().map(Field::name).toList();
        List<String> heights = Stream.concat(
                        fields.stream().filter(field -> field.type().isNumber()).map(Field::name), Stream.of(COUNT))
                .toList();
        if (!names.equals(across.getItems()) || !heights.equals(up.getItems())) {
            filling = true;
            offer(across, names);
            offer(up, heights);
            filling = false;
            ask();
        }
    }

    private static void offer(ComboBox<String> picker, List<String> names) {
        String old = picker.getValue();
        picker.getItems().setAll(names);
        picker.setValue(
                old != null && !old.equals(COUNT) && names.contains(old)
                        ? old
                        : names.stream().findFirst().orElse(null));
    }

    private Plot.Shape shape() {
        return Plot.Shape.valueOf(shape.getValue().toUpperCase(Locale.ROOT));
    }

    private void ask() {
        String x = across.getValue();
        String y = up.getValue();
        plot.drop();
        if (inView && !filling && x != null && y != null) {
            Plot.Shape kind = shape();
            plot.ask(subject -> subject.view()
                    .flatMap(view -> view.schema()
                            .find(x)
                            .map(field -> Plot.of(
                                    view,
                                    kind,
                                    field,
                                    view.schema()
                                            .find(y)
                                            .filter(height -> height.type().isNumber())))));
        }
        draw();
    }

    private void draw() {
        Optional<Plot> known = plot.answerProperty().get();
        Optional<Plot> drawable = known.filter(found -> !found.points().isEmpty());
        caption.setText(drawable.map(Plot::caption).orElse(""));
        String whyNone = known.map(
                        found -> found.caption().endsWith(".") ? found.caption() : "There is nothing to plot.")
                .orElse(
                        !plot.isAsked()
                                ? "Select a step to plot its rows."
                                : plot.failureProperty().get().isEmpty()
                                        ? "Going through all rows…"
                                        : plot.failureProperty().get());
        area.getChildren().setAll(drawable.map(this::chart).orElseGet(() -> Controls.paragraph(whyNone, "obstacle")));
    }

    private Node chart(Plot found) {
        NumberAxis heights = numbers();
        if (shape() != Plot.Shape.BAR && found.points().stream().allMatch(point -> Double.isFinite(point.x()))) {
            NumberAxis places = numbers();
            places.setForceZeroInRange(false);
            return filled(
                    shape() == Plot.Shape.LINE ? new LineChart<>(places, heights) : new ScatterChart<>(places, heights),
                    found,
                    Plot.Point::x);
        }
        Set<String> taken = new HashSet<>();
        return filled(
                shape() == Plot.Shape.BAR
                        ? new BarChart<>(new CategoryAxis(), heights)
                        : new LineChart<>(new CategoryAxis(), heights),
                found,
                point -> {
                    String label = GridPainter.spelt(point.label());
                    String brief = label.length() > LABEL_LETTERS + 1 ? label.substring(0, LABEL_LETTERS) + "…" : label;
                    // An axis takes each name once, so twins differ by a character that cannot be seen.
                    while (!taken.add(brief)) {
                        brief += "\u200b";
                    }
                    return brief;
                });
    }

    private static NumberAxis numbers() {
        NumberAxis axis = new NumberAxis();
        axis.setMinorTickVisible(false);
        axis.setTickLabelFormatter(new javafx.util.converter.NumberStringConverter(Locale.ROOT, "#,##0.######"));
        return axis;
    }

    private static <X> Node filled(XYChart<X, Number> chart, Plot found, Function<Plot.Point, X> place) {
        XYChart.Series<X, Number> series = new XYChart.Series<>();
        found.points().forEach(point -> series.getData().add(new XYChart.Data<>(place.apply(point), point.y(), point)));
        chart.setAnimated(false);
        chart.setLegendVisible(false);
        chart.setVerticalGridLinesVisible(false);
        chart.setMinHeight(0);
        chart.setAccessibleText(found.caption());
        chart.getData().add(series);
        for (XYChart.Data<X, Number> data : series.getData()) {
            Plot.Point point = (Plot.Point) data.getExtraValue();
            data.getNode()
                    .setOnMouseEntered(event -> Tooltip.install(
                            data.getNode(), Controls.tooltip(point.label() + ": " + Tally.spell(point.y()))));
        }
        return chart;
    }
}
