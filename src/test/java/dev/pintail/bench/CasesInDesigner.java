package dev.pintail.bench;

import dev.pintail.project.Port;
import dev.pintail.project.Step;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.RunModel;
import dev.pintail.ui.shell.ExportModel;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.export.ExportTarget;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import javafx.scene.Scene;
import org.apache.commons.io.FileUtils;

/** Times each case in the designer's window, with its file loaded, and prints a Markdown table. */
final class CasesInDesigner {
    private final Path data;
    private final DesignerModel designer;
    private final Scene scene;
    private final Frames frames;

    /** In milliseconds; all but the run's from the opening of the project. */
    private record Times(Case timed, double rows, double difference, double checked, double run) {}

    CasesInDesigner(Path data, DesignerModel designer, Scene scene) {
        this.data = data;
        this.designer = designer;
        this.scene = scene;
        this.frames = new Frames(scene);
    }

    void measure(Pattern only) {
        List<Times> all = new ArrayList<>();
        for (Case each : Case.chosen(only)) {
            if (all.isEmpty() || !all.get(all.size() - 1).timed.input().equals(each.input())) {
                Path file = new Case("", each.input(), "", "", "", "").project(data);
                frames.until(() -> designer.project().open(file), this::isIdle);
            }
            all.add(time(each));
            System.err.println(line(all.get(all.size() - 1), all.get(0).run));
        }
        System.out.println(
                "\n| In the designer, ms | Painted rows | Exact difference | All checked | Run | Against a copy |"
                        + "\n|---|---|---|---|---|---|");
        double copy = all.get(0).run;
        all.sort(Comparator.comparing(times -> -times.checked - times.run));
        all.forEach(times -> System.out.println(line(times, copy)));
        if (only.matcher("exports").find()) {
            exports();
        }
    }

    private boolean isIdle() {
        return !designer.preview().busyProperty().get();
    }

    private Times time(Case timed) {
        Path file = timed.project(data);
        List<Step> steps = ProjectDocument.open(file).project().steps();
        Step last = steps.get(steps.size() - 2);
        long start = System.nanoTime();
        double rows = frames.until(
                () -> {
                    designer.project().open(file);
                    designer.project().select(Optional.of(Port.main(last.id())));
                },
                () -> designer.preview().stepPreviewProperty().get().isPresent());
        frames.until(() -> {}, () -> isIdle() || scene.lookup("#difference #count-in") != null);
        double difference = Frames.millisSince(start);
        frames.until(() -> {}, this::isIdle);
        double checked = Frames.millisSince(start);
        FileUtils.deleteQuietly(data.resolve("out").toFile());
        double run = frames.until(
                () -> designer.run().run(designer.project().document(), Optional.empty()),
                () -> !designer.run().runningProperty().get());
        RunModel.Outcome outcome = Frames.onFx(designer.run().outcomeProperty()::get);
        if (outcome.failed()) {
            throw new IllegalStateException(timed.title() + ": " + outcome);
        }
        return new Times(timed, rows, difference, checked, run);
    }

    private static String line(Times times, double copy) {
        return String.format(
                Locale.ROOT,
                "| %s | %.0f | %.0f | %.0f | %.0f | %.1f |",
                times.timed.title(),
                times.rows,
                times.difference,
                times.checked,
                times.run,
                times.run / copy);
    }

    private void exports() {
        ExportModel export = designer.run()
                .export(ProjectDocument.open(Case.named("steps: aggregate").project(data)));
        System.out.println("\n| Exports of the aggregate in the designer | ms |\n|---|---|");
        for (ExportTarget target : ExportTarget.values()) {
            double millis = frames.until(
                    () -> export.show(new ExportModel.Choice(target, "", false)),
                    () -> !export.stateProperty().get().busy());
            System.out.printf(Locale.ROOT, "| %s | %.0f |%n", target.title(), millis);
        }
    }
}
