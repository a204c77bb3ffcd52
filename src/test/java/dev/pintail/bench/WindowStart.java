package dev.pintail.bench;

import dev.pintail.Main;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Times how long a new process takes to paint its window: the designer's, or an empty one. */
public final class WindowStart {
    private static final int STARTS = 7;

    /** In milliseconds: until the window is there, and until it has its controls. */
    record Times(double appears, double complete) {}

    private WindowStart() {}

    /** The medians of a few starts, the empty window's first. They take turns, so that the host's load weighs on both. */
    static List<Times> measure(Path config) throws IOException, InterruptedException {
        List<Times> empty = new ArrayList<>();
        List<Times> full = new ArrayList<>();
        for (int i = 0; i < STARTS; i++) {
            empty.add(start("empty", config));
            full.add(start("designer", config));
        }
        return Stream.of(empty, full)
                .map(all -> new Times(
                        Frames.percentile(50, STARTS, i -> all.get(i).appears),
                        Frames.percentile(50, STARTS, i -> all.get(i).complete)))
                .toList();
    }

    /** With this process's own options. */
    private static Times start(String which, Path config) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(ProcessHandle.current().info().command().orElseThrow());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), WindowStart.class.getName(), which));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("PINTAIL_CONFIG", config.toString());
        long start = System.nanoTime();
        Process child = builder.start();
        try (BufferedReader lines = child.inputReader(StandardCharsets.UTF_8)) {
            return new Times(timeOf("appears", lines, start), timeOf("complete", lines, start));
        } finally {
            child.destroy();
            child.waitFor();
        }
    }

    private static double timeOf(String word, BufferedReader lines, long start) {
        if (lines.lines().noneMatch(word::equals)) {
            throw new IllegalStateException("no window opened");
        }
        return Frames.millisSince(start);
    }

    public static void main(String[] arguments) throws InterruptedException {
        boolean empty = arguments[0].equals("empty");
        Window.getWindows().addListener((InvalidationListener) changed ->
                Window.getWindows().stream().findFirst().ifPresent(window -> report(window.getScene(), empty)));
        if (empty) {
            Platform.startup(() -> {
                Stage stage = new Stage();
                Rectangle2D screen = Screen.getPrimary().getVisualBounds();
                stage.setScene(new Scene(new Group(), screen.getWidth(), screen.getHeight()));
                stage.show();
            });
        } else {
            Main.main(new String[0]);
        }
    }

    private static void report(Scene scene, boolean empty) {
        Frames frames = new Frames(scene);
        CompletableFuture<Void> unused = frames.painted(() -> true)
                .thenRun(() -> System.out.println("appears"))
                .thenCompose(done -> frames.painted(() -> empty || scene.lookup(".menu-bar") != null))
                .thenRun(() -> System.out.println("complete"));
    }
}
