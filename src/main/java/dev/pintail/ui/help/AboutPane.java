package dev.pintail.ui.help;

import dev.pintail.ui.control.Controls;
import java.util.Objects;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The program's version and licence, and what a report of a fault should name. */
public final class AboutPane extends HBox {
    private static final double LOGO = 64;

    public AboutPane(Image logo) {
        setId("about");
        getStyleClass().add("welcome-banner");
        ImageView picture = new ImageView(logo);
        picture.setFitWidth(LOGO);
        picture.setFitHeight(LOGO);
        String version =
                Objects.requireNonNullElse(AboutPane.class.getPackage().getImplementationVersion(), "from source");
        String platform = "Java " + Runtime.version() + ", JavaFX " + System.getProperty("javafx.version") + ", "
                + System.getProperty("os.name") + " " + System.getProperty("os.arch");
        getChildren()
                .addAll(
                        picture,
                        new VBox(
                                4,
                                Controls.label("Pintail " + version, "tile-title"),
                                Controls.paragraph(
                                        "Free software under the Apache License 2.0. Its steps run on DuckDB."),
                                Controls.paragraph(platform, "muted")));
    }
}
