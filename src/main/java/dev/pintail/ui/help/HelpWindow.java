package dev.pintail.ui.help;

import atlantafx.base.theme.Styles;
import dev.pintail.ui.control.Controls;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;

/** Shows the packaged manual in a window of its own, so that it can be read beside the designer. */
public final class HelpWindow {
    private static final double WIDTH = 820;
    private static final double HEIGHT = 720;

    private final Stage owner;
    private final Deque<String> visited = new ArrayDeque<>();
    private Optional<Stage> window = Optional.empty();

    public HelpWindow(Stage owner) {
        this.owner = owner;
    }

    /** @param link a page's file, with or without a heading after a #; or only the heading, on the open page */
    public void show(String link) {
        String open = visited.isEmpty() ? "" : visited.element().replaceFirst("#.*", "");
        String target = link.startsWith("#") ? open + link : link;
        visited.push(target);
        MarkdownView page = new MarkdownView(read(target.replaceFirst("#.*", "")), this::show);
        ScrollPane scroll = Controls.growing(Controls.scrolling(page));
        Button back = Controls.iconButton("mdi2a-arrow-left", "Back", () -> {
            visited.pop();
            show(visited.pop());
        });
        back.setDisable(visited.size() < 2);
        HBox pages = Controls.styled(new HBox(back), "strip");
        pages.getChildren()
                .addAll(
                        link("Tutorial", "tutorial.md"),
                        link("The designer", "designer.md"),
                        link("Files", "files.md"),
                        link("Steps", "steps.md"),
                        link("Formulas", "formulas.md"),
                        link("Writing", "writing.md"));
        VBox root = new VBox(pages, scroll);
        root.setId("help");
        root.getStylesheets().setAll(owner.getScene().getRoot().getStylesheets());
        Stage stage = window.orElseGet(this::open);
        stage.getScene().setRoot(root);
        stage.show();
        stage.toFront();
        root.applyCss();
        root.layout();
        root.layout();
        page.heading(target.replaceFirst("^[^#]*#?", ""))
                .ifPresent(heading -> scroll.setVvalue(heading.getLayoutY()
                        / Math.max(
                                1, page.getHeight() - scroll.getViewportBounds().getHeight())));
        scroll.requestFocus();
    }

    private Button link(String title, String page) {
        return Controls.styled(Controls.button(title, () -> show(page)), Styles.FLAT);
    }

    private Stage open() {
        Stage stage = new Stage();
        stage.initOwner(owner);
        stage.setTitle("Pintail help");
        stage.setScene(new Scene(new Group(), WIDTH, HEIGHT));
        stage.setMinWidth(WIDTH * 0.75);
        stage.setMinHeight(HEIGHT * 0.75);
        stage.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                stage.hide();
            }
        });
        window = Optional.of(stage);
        return stage;
    }

    private static String read(String page) {
        try (InputStream content = HelpWindow.class.getResourceAsStream(page)) {
            return content == null
                    ? "This build of Pintail lacks the page " + page + "."
                    : new String(content.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
