package dev.pintail.ui.shell;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.ui.control.Controls;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** Banners under the toolbar, at most one on each topic. None of them stops the user from working. */
final class Banners extends VBox {
    enum Topic {
        PROBLEM("error", "mdi2a-alert-circle"),
        RECOVERY("warning", "mdi2h-history"),
        PROJECT_FILE("warning", "mdi2f-file-alert-outline"),
        CONSENT("note", "mdi2l-lan-connect"),

        INFORMATION("note", "mdi2i-information-outline");

        private final String tone;
        private final String icon;

        Topic(String tone, String icon) {
            this.tone = tone;
            this.icon = icon;
        }
    }

    record Choice(String label, Runnable action) {}

    private final Map<Topic, Node> shown = new EnumMap<>(Topic.class);

    Banners() {
        setId("notices");
    }

    void complain(List<Diagnostic> problems) {
        post(Topic.PROBLEM, problems.get(0).line());
    }

    void post(Topic topic, String text, Choice... choices) {
        Label message = Controls.growing(Controls.paragraph(text, "notice-text"));
        message.setMaxWidth(Double.MAX_VALUE);
        HBox banner = Controls.styled(
                new HBox(Controls.styled(new FontIcon(topic.icon), topic.tone), message), "notice", topic.tone);
        for (Choice choice : choices) {
            Button button = Controls.button(choice.label, () -> {
                withdraw(topic);
                choice.action.run();
            });
            button.setMinWidth(USE_PREF_SIZE);
            banner.getChildren().add(button);
        }
        banner.getChildren().add(Controls.iconButton("mdi2c-close", "Dismiss", () -> withdraw(topic)));
        shown.put(topic, banner);
        getChildren().setAll(shown.values());
    }

    void withdraw(Topic topic) {
        getChildren().remove(shown.remove(topic));
    }
}
