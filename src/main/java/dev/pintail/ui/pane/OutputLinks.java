package dev.pintail.ui.pane;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.shell.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** Opens the files that the last run has written, and their folders. */
public final class OutputLinks extends HBox {
    private static final int MOST_LISTED = 20;

    private final Shell shell;

    public OutputLinks(Shell shell) {
        this.shell = shell;
        setId("output-links");
        setAlignment(Pos.CENTER_RIGHT);
        setMinWidth(USE_PREF_SIZE);

        shell.designer().run().outcomeProperty().addListener((property, old, outcome) -> show(outcome.files()));
    }

    private void show(List<Path> files) {
        getChildren().clear();
        if (!files.isEmpty()) {
            List<Path> folders = files.stream()
                    .map(file -> file.resolveSibling(""))
                    .distinct()
                    .toList();
            getChildren()
                    .add(link(
                            files,
                            files.size() == 1 ? "Open " + name(files.get(0)) : "Open a file…",
                            "mdi2o-open-in-new"));
            getChildren()
                    .add(link(
                            folders,
                            folders.size() == 1 ? "Open folder" : "Open a folder…",
                            "mdi2f-folder-open-outline"));
        }
    }

    private static String name(Path path) {
        return Secrets.mask(Wording.oneLine(String.valueOf(path.getFileName())));
    }

    private Hyperlink link(List<Path> paths, String label, String icon) {
        Hyperlink link = new Hyperlink(label, new FontIcon(icon));
        link.setMnemonicParsing(false);
        HBox.setMargin(link, new Insets(0, 16, 0, 0));
        ContextMenu choices = new ContextMenu();
        Path folder = shell.designer().project().document().folder();
        for (Path path : paths.subList(0, Math.min(MOST_LISTED, paths.size()))) {
            String shown = path.startsWith(folder) && !path.equals(folder)
                    ? folder.relativize(path).toString()
                    : path.toString();
            choices.getItems().add(Controls.item(Secrets.mask(shown), () -> open(path)));
        }
        link.setOnAction(event -> {
            link.setVisited(false);
            if (paths.size() == 1) {
                open(paths.get(0));
            } else {
                choices.show(link, Side.TOP, 0, 0);
            }
        });
        return link;
    }

    private void open(Path path) {
        shell.attempt(() -> {
            if (!Files.exists(path)) {
                throw Diagnostic.failed(Wording.quote(name(path)) + " is no longer there.")
                        .withHint("Run the project again.")
                        .error();
            }
            shell.dialogs().open(path);
        });
    }
}
