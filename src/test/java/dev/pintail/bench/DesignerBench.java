package dev.pintail.bench;

import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.ui.grid.GridModel;
import dev.pintail.ui.model.AsyncQuery;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.StepPreview;
import dev.pintail.ui.shell.DesignerApp;
import dev.pintail.workspace.inspect.RowTrace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.ComboBox;
import javafx.stage.Stage;
import org.fxmisc.richtext.CodeArea;

/**
 * Times the designer's real window, and prints a Markdown table. It needs a display. Its argument is a folder that holds
 * ads.csv, products.csv and rates.csv; further ones choose among start, edits, chain, spend, join, scroll, drag and cases.
 */
public final class DesignerBench {
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");
    private static final int EDITS = 20;
    private static final int DIFFERENCES = 2;
    private static final int TYPING_PAUSE_MILLIS = 50;
    private static final int CHAIN = 40;
    private static final String READ = "{'id': 'ads', 'type': 'read', 'path': '${data}/ads.csv'}";

    private final Path data;
    private final Path scratch;
    private final DesignerModel designer;
    private final Scene scene;
    private final Frames frames;

    private DesignerBench(Path data, Path scratch, DesignerModel designer) {
        this.data = data;
        this.scratch = scratch;
        this.designer = designer;
        Stage stage = Frames.onFx(Stage::new);
        Frames.run(() -> {
            DesignerApp.showFrame(stage, designer.settings());
            DesignerApp.fill(stage, designer);
        });
        this.scene = stage.getScene();
        this.frames = new Frames(scene);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> chosen = List.of(arguments).subList(1, arguments.length);
        Predicate<String> wanted = part -> chosen.isEmpty() || chosen.contains(part);
        Path scratch = Files.createTempDirectory("pintail-bench");
        System.out.println("| What | Time, ms | Compared with |\n|---|---:|---|");
        try {
            if (wanted.test("start")) {
                List<WindowStart.Times> times = WindowStart.measure(scratch);
                WindowStart.Times empty = times.get(0);
                WindowStart.Times full = times.get(1);
                compare("The window appears", full.appears(), "an empty JavaFX window", empty.appears());
                compare("The window has its controls", full.complete(), "an empty JavaFX window", empty.appears());
            }
            JAVAFX_LOG.setLevel(Level.SEVERE);
            Platform.startup(() -> {});
            try (DesignerModel designer = new DesignerModel(scratch.resolve("config"))) {
                new DesignerBench(Path.of(arguments[0]).toAbsolutePath(), scratch, designer).measure(wanted);
            } finally {
                Platform.exit();
            }
        } finally {
            try (Stream<Path> files = Files.walk(scratch)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    private void measure(Predicate<String> wanted) {
        if (wanted.test("edits")) {
            open(READ, expression("tidy", "{Campaign}"));
            type("a row-wise step", "tidy", n -> "{Campaign}.strip().lower() + '" + n + "'");
        }
        if (wanted.test("chain")) {
            chain();
        }
        if (wanted.test("spend")) {
            spend();
        }
        if (wanted.test("join")) {
            join();
        }
        if (wanted.test("scroll")) {
            scroll();
        }
        if (wanted.test("drag")) {
            drag();
        }
        if (wanted.test("cases")) {
            new CasesInDesigner(data, designer, scene).measure(Benchmark.ONLY);
        }
    }

    private void chain() {
        List<String> steps = new ArrayList<>(List.of(
                READ,
                "{'type': 'convertnumbers', 'fields': ['Clicks', 'Cost']}",
                "{'type': 'convertdates', 'fields': ['Day']}",
                expression("tidy", "{Campaign}.strip().lower()")));
        while (steps.size() < CHAIN) {
            steps.add("{'id': 's%d', 'type': 'convertx', 'field': 'Clicks', 'expression': '{Clicks} + %<d'}"
                    .formatted(steps.size() + 1));
        }
        open(steps.toArray(String[]::new));
        type("step 40 of a chain", "s" + CHAIN, n -> "{Clicks} * len({Campaign}) + " + n);
    }

    private void spend() {
        open(
                READ,
                "{'type': 'convertnumbers', 'fields': ['Clicks', 'Impressions', 'Cost']}",
                "{'type': 'convertdates', 'fields': ['Report Date']}",
                "{'type': 'currency', 'field': 'Cost', 'currency_field': 'Currency', 'target': 'EUR',"
                        + " 'date_field': 'Report Date', 'rates': '${data}/rates.csv'}",
                "{'id': 'daily', 'type': 'aggregate', 'keys': ['Report Date', 'Campaign'],"
                        + " 'rules': [{'field': 'Total', 'source': 'Cost', 'function': 'sum'}]}",
                expression("after", "{Campaign}"));
        List<String> functions = List.of("sum", "min", "max", "avg", "count", "std", "first", "last");
        IntFunction<Runnable> rule =
                choices("rules-function", functions, "rules-source", List.of("Cost", "Clicks", "Impressions"));
        // The difference is timed on new keys, since another rule leaves it as it was.
        List<List<String>> keys = List.of(List.of("Platform", "Campaign"), List.of("Campaign", "Report Date"));
        time(
                "an aggregate",
                "daily",
                n -> n < EDITS
                        ? rule.apply(n)
                        : () -> designer.project().setOption("daily", "keys", keys.get(n - EDITS), false));
        AsyncQuery<RowTrace> trace = Frames.onFx(designer::queryAboutRow);
        settle();
        double traced = frames.until(
                () -> after().pick(
                                7,
                                row -> trace.ask(subject ->
                                        Optional.of(subject.previewAll().trace(row, Optional.empty())))),
                () -> trace.answerProperty().get().isPresent());
        row("Trace of an aggregate's row to its source", traced, "");
        Frames.run(trace::drop);
        type("a step behind the aggregate", "after", n -> "{Campaign}.lower() + '" + n + "'");
    }

    private void join() {
        List<String> rights = IntStream.range(0, 6).mapToObj(i -> "teams" + i).toList();
        List<String> steps =
                new ArrayList<>(List.of("{'id': 'products', 'type': 'read', 'path': '${data}/products.csv'}"));
        rights.forEach(id ->
                steps.add("{'id': '%s', 'input': 'products', 'type': 'selectne', 'field': 'Owner', 'value': 'team %d'}"
                        .formatted(id, steps.size())));
        steps.addAll(List.of(
                READ,
                "{'id': 'join', 'type': 'join', 'right': 'teams0', 'keys': ['Product ID']}",
                expression("after", "{Campaign}")));
        open(steps.toArray(String[]::new));
        time("a join", "join", choices("how", List.of("left", "inner", "right", "outer"), "right", rights));
        type("a step behind the join", "after", n -> "{Owner} + '" + n + "'");
    }

    private void scroll() {
        String rows = IntStream.range(0, 2000)
                .mapToObj(row -> IntStream.range(0, FrameBench.COLUMNS)
                        .mapToObj(column ->
                                row == 0 ? "column " + column : "cell " + (row * 7919 + column * 31) % 100_000)
                        .collect(Collectors.joining(",")))
                .collect(Collectors.joining("\n"));
        write("wide.csv", rows);
        open("{'id': 'wide', 'type': 'read', 'path': 'wide.csv'}");
        // The columns' profiles would take the processors meanwhile.
        frames.until(
                () -> {}, () -> designer.profiles().suggestionsProperty().get().isPresent());
        FrameBench.Costs costs = new FrameBench(scene).scroll();
        compare("A frame while scrolling 300 columns, median", costs.designer(), "a bare Canvas", costs.bare());
    }

    private void drag() {
        write("small.csv", "Campaign,Clicks\nBrand,3\nGeneric,4\n");
        long start = System.nanoTime();
        open(Stream.concat(
                        Stream.of("{'type': 'read', 'path': 'small.csv'}"),
                        IntStream.range(1, FrameBench.NODES).mapToObj(i -> expression("s" + i, "{Campaign}.strip()")))
                .toArray(String[]::new));
        row("Opening and checking 500 steps", Frames.millisSince(start), "");
        FrameBench.Costs costs = new FrameBench(scene).drag("s1");
        compare("A frame while dragging among 500 steps, median", costs.designer(), "a bare Canvas", costs.bare());
    }

    private static String expression(String id, String expression) {
        return "{'id': '%s', 'type': 'convertx', 'field': 'Campaign', 'expression': '%s'}".formatted(id, expression);
    }

    private Path write(String name, String text) {
        AtomicFiles.write(scratch.resolve(name), text);
        return scratch.resolve(name);
    }

    private void open(String... steps) {
        Path file = write(
                "bench.pintail",
                "{\"format\": 1, \"parameters\": {\"data\": %s}, \"steps\": [%s]}"
                        .formatted(
                                Json.oneLine(data.toString()),
                                String.join(", ", steps).replace('\'', '"')));
        Frames.run(() -> designer.project().open(file));
        settle();
    }

    private void settle() {
        frames.until(() -> {}, () -> !designer.preview().busyProperty().get());
    }

    private GridModel after() {
        StepPreview look = designer.preview().stepPreviewProperty().get().orElseThrow();
        return look.after().orElseThrow(() -> new IllegalStateException(look.obstacle()));
    }

    private void type(String what, String id, IntFunction<String> expression) {
        time(what, id, n -> () -> ((CodeArea) scene.lookup("#option-expression")).replaceText(expression.apply(n)));
    }

    /** Edits that each use one of two pickers, and so go through all pairs of their values. */
    private IntFunction<Runnable> choices(String often, List<String> values, String rarely, List<String> others) {
        return n -> {
            int round = (n + 1) / values.size();
            int place = (n + 1) % values.size();
            return place == 0
                    ? () -> choose(rarely, others.get(round))
                    : () -> choose(often, values.get(round % 2 == 0 ? place : values.size() - 1 - place));
        };
    }

    private void choose(String option, String value) {
        ComboBox<?> picker = (ComboBox<?>) scene.lookup("#option-" + option);
        picker.getSelectionModel().select(picker.getItems().indexOf(value));
    }

    /** No two edits are the same, and each comes while the one before is still being checked on all rows. */
    private void time(String what, String id, IntFunction<Runnable> edit) {
        Frames.run(() -> designer.project().select(Optional.of(Port.main(id))));
        settle();
        double[] times = new double[EDITS];
        for (int n = 0; n < EDITS; n++) {
            GridModel[] old = new GridModel[1];
            Runnable change = edit.apply(n);
            times[n] = frames.until(
                    () -> {
                        old[0] = after();
                        change.run();
                    },
                    () -> !old[0].equals(after()));
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TYPING_PAUSE_MILLIS));
        }
        row(
                "Edit to painted rows, 95th percentile: " + what,
                Frames.percentile(95, EDITS, n -> times[n]),
                String.format(
                        Locale.ROOT, "median %.0f, first %.0f", Frames.percentile(50, EDITS, n -> times[n]), times[0]));
        row(
                "Edit to exact difference, slower of two: " + what,
                Frames.percentile(
                        100,
                        DIFFERENCES,
                        n -> frames.until(
                                edit.apply(EDITS + n),
                                () -> scene.lookup("#difference").lookup("#count-in") != null)),
                "");
    }

    private static void compare(String what, double millis, String other, double otherMillis) {
        row(what, millis, String.format(Locale.ROOT, "%.2fx %s (%.1f)", millis / otherMillis, other, otherMillis));
    }

    private static void row(String what, double millis, String remark) {
        System.out.printf(
                Locale.ROOT, millis < 30 ? "| %s | %.1f | %s |%n" : "| %s | %.0f | %s |%n", what, millis, remark);
    }
}
