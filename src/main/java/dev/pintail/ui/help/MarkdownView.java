package dev.pintail.ui.help;

import dev.pintail.ui.control.Controls;
import java.net.URL;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Shows the Markdown that the manual is written in: headings, paragraphs, lists, tables, code, links and pictures. */
final class MarkdownView extends VBox {
    private static final Pattern BLOCK = Pattern.compile(
            "(?m)^ *```.*\\n(?<code>(?s:.*?))\\n *```|^(?<level>#+) (?<heading>.*)|(?<table>(?:^\\|.*\\n?)++)"
                    + "|^!\\[.*]\\((?<picture>.*)\\)"
                    + "|^ *(?:(?<bullet>-|\\d+\\.) )?(?<text>\\S.*(?:\\n(?! *(?:- |\\d+\\. |```|\\||#)) *\\S.*)*+)");
    private static final Pattern INLINE =
            Pattern.compile("`(?<code>[^`]+)`|\\*\\*(?<bold>.+?)\\*\\*|\\[(?<label>[^\\]]+)]\\((?<link>[^)]+)\\)");
    private static final double PICTURE_MARGIN = 60;

    private final Consumer<String> follow;
    private final Map<String, Node> headings = new HashMap<>();

    /** @param follow opens a link to a page or a heading */
    MarkdownView(String markdown, Consumer<String> follow) {
        this.follow = follow;
        getStyleClass().add("manual");
        setMinWidth(0);
        Matcher block = BLOCK.matcher(markdown.replace("\r\n", "\n").replaceAll("(?s)<!--.*?-->", ""));
        while (block.find()) {
            getChildren().add(block(block));
        }
    }

    /** @param anchor as in a link: its words in lower case, joined by hyphens */
    Optional<Node> heading(String anchor) {
        return Optional.ofNullable(headings.get(anchor));
    }

    private Node block(Matcher block) {
        if (block.group("code") != null) {
            return Controls.paragraph(block.group("code").stripIndent(), "code-block");
        } else if (block.group("heading") != null) {
            String title = block.group("heading").replace("`", "");
            Label heading =
                    Controls.paragraph(title, "heading-" + block.group("level").length());
            headings.putIfAbsent(
                    title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'), heading);
            return heading;
        } else if (block.group("table") != null) {
            return table(block.group("table"));
        } else if (block.group("picture") != null) {
            URL file = MarkdownView.class.getResource(block.group("picture"));
            ImageView picture = file == null ? new ImageView() : new ImageView(file.toExternalForm());
            picture.setPreserveRatio(true);
            picture.fitWidthProperty().bind(widthProperty().subtract(PICTURE_MARGIN));
            return picture;
        }
        TextFlow text = inline(block.group("text").replaceAll("\\n *", " "));
        String bullet = block.group("bullet");
        return bullet == null
                ? text
                : new HBox(Controls.label(bullet.equals("-") ? "•" : bullet, "bullet"), Controls.growing(text));
    }

    private Node table(String lines) {
        List<List<String>> rows = lines.lines()
                .filter(line -> !line.matches("[|\\-: ]+"))
                .map(line -> Pattern.compile("(?<!\\\\)\\|")
                        .splitAsStream(line.substring(1))
                        .map(String::strip)
                        .toList())
                .toList();
        GridPane grid = new GridPane();
        double[] weights = new double[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < rows.get(row).size(); column++) {
                String cell = rows.get(row).get(column).replace("\\|", "|");
                grid.add(Controls.styled(inline(cell), row == 0 ? "header-cell" : "body-cell"), column, row);
                weights[column] = Math.max(weights[column], Math.sqrt(cell.length()));
            }
        }
        for (double weight : weights) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(100 * weight / Arrays.stream(weights).sum());
            grid.getColumnConstraints().add(column);
        }
        return grid;
    }

    private TextFlow inline(String markdown) {
        TextFlow flow = new TextFlow();
        Matcher mark = INLINE.matcher(markdown);
        int plainFrom = 0;
        while (mark.find()) {
            flow.getChildren().addAll(text(markdown.substring(plainFrom, mark.start()), "plain"), marked(mark));
            plainFrom = mark.end();
        }
        flow.getChildren().add(text(markdown.substring(plainFrom), "plain"));
        return flow;
    }

    private Text marked(Matcher mark) {
        if (mark.group("code") != null) {
            return text(mark.group("code"), "code");
        } else if (mark.group("bold") != null) {
            return text(mark.group("bold").replace("`", ""), "bold");
        }
        String link = mark.group("link");
        // Only the manual's own pages can be shown here.
        boolean own = link.matches("([\\w-]+\\.md)?(#.*)?");
        Text label = text(mark.group("label").replace("`", ""), own ? "link" : "plain");
        if (own) {
            label.setOnMouseClicked(event -> follow.accept(link));
        }
        return label;
    }

    private static Text text(String words, String style) {
        return Controls.styled(new Text(words), "words", style);
    }
}
