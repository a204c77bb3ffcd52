package dev.pintail.ui.pane;

import atlantafx.base.theme.Styles;
import dev.pintail.plan.Field;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.grid.GridModel;
import dev.pintail.ui.grid.GridPainter;
import dev.pintail.ui.model.AsyncQuery;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.StepPreview;
import dev.pintail.workspace.inspect.ChartData;
import dev.pintail.workspace.inspect.PortTotals;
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

    private final AsyncQuery<ChartData> plot;
    private final ComboBox<String> shape = picker("chart-shape", "Kind of chart");
    private final ComboBox<String> across = picker("chart-x", "Across");
    private final ComboBox<String> up = picker("chart-y", "Up");
    private final Label caption = Controls.label("", "muted", "counts");
    private final StackPane area = new StackPane();
    private boolean inView;
    private boolean filling;

    ChartPane(DesignerModel designer) {
        this.plot = designer.queryAboutStep();
        setId("chart");
        caption.setId("chart-caption");
        shape.getItems().setAll("Bar", "Line", "Scatter");
        shape.setValue("Bar");
        List.of(shape, across, up)
                .forEach(picker -> picker.valueProperty().addListener((property, old, value) -> ask()));
        designer.preview().stepPreviewProperty().addListener((property, old, shown) -> {
            offer(shown.flatMap(StepPreview::after).map(GridModel::fields).orElse(List.of()));
        });
        plot.onChange(this::draw);
        area.setMinHeight(0);
        HBox strip = new HBox(shape, Controls.label("of"), up, Controls.label("by"), across, caption);
        getChildren().addAll(Controls.styled(strip, "strip", "inline"), Controls.growing(area));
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

    private ChartData.Shape shape() {
        return ChartData.Shape.valueOf(shape.getValue().toUpperCase(Locale.ROOT));
    }

    private void ask() {
        String x = across.getValue();
        String y = up.getValue();
        plot.drop();
        if (inView && !filling && x != null && y != null) {
            ChartData.Shape kind = shape();
            plot.ask(subject -> subject.view().flatMap(view -> {
                Optional<Field> height =
                        view.schema().find(y).filter(field -> field.type().isNumber());
                return view.schema().find(x).map(field -> ChartData.of(view, kind, field, height));
            }));
        }
        draw();
    }

    private void draw() {
        Optional<ChartData> known = plot.answerProperty().get();
        Optional<ChartData> drawable = known.filter(found -> !found.points().isEmpty());
        caption.setText(drawable.map(ChartData::caption).orElse(""));
        String whyNone = known.map(ChartData::caption)
                .map(text -> text.endsWith(".") ? text : "There is nothing to plot.")
                .orElse(plot.placeholder("Select a step to plot its rows.", "Going through all rows…"));
        area.getChildren().setAll(drawable.map(this::chart).orElseGet(() -> Controls.paragraph(whyNone, "obstacle")));
    }

    private Node chart(ChartData found) {
        NumberAxis heights = numbers();
        if (shape() != ChartData.Shape.BAR && found.points().stream().allMatch(point -> Double.isFinite(point.x()))) {
            NumberAxis places = numbers();
            places.setForceZeroInRange(false);
            XYChart<Number, Number> chart = shape() == ChartData.Shape.LINE
                    ? new LineChart<>(places, heights)
                    : new ScatterChart<>(places, heights);
            return filled(chart, found, ChartData.Point::x);
        }
        Set<String> taken = new HashSet<>();
        CategoryAxis labels = new CategoryAxis();
        XYChart<String, Number> chart =
                shape() == ChartData.Shape.BAR ? new BarChart<>(labels, heights) : new LineChart<>(labels, heights);
        return filled(chart, found, point -> {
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

    private static <X> Node filled(XYChart<X, Number> chart, ChartData found, Function<ChartData.Point, X> place) {
        XYChart.Series<X, Number> series = new XYChart.Series<>();
        found.points().forEach(point -> series.getData().add(new XYChart.Data<>(place.apply(point), point.y(), point)));
        chart.setAnimated(false);
        chart.setLegendVisible(false);
        chart.setVerticalGridLinesVisible(false);
        chart.setMinHeight(0);
        chart.setAccessibleText(found.caption());
        chart.getData().add(series);
        for (XYChart.Data<X, Number> data : series.getData()) {
            ChartData.Point point = (ChartData.Point) data.getExtraValue();
            data.getNode()
                    .setOnMouseEntered(event -> Tooltip.install(
                            data.getNode(), Controls.tooltip(point.label() + ": " + PortTotals.spell(point.y()))));
        }
        return chart;
    }
}
