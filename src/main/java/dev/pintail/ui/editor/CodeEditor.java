package dev.pintail.ui.editor;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Span;
import dev.pintail.diagnostic.Wording;
import dev.pintail.step.StepTrait;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.code.Transform;
import dev.pintail.step.code.UserCode;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.form.FormContext;
import dev.pintail.ui.form.OptionBinding;
import dev.pintail.ui.form.OptionEditors;
import dev.pintail.ui.form.ProblemsView;
import dev.pintail.ui.grid.GridModel;
import dev.pintail.ui.model.StepPreview;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.InvalidationListener;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.LineNumberFactory;
import org.jspecify.annotations.Nullable;

/** Edits a code step's source, or shows its file. Under it stand how it runs, and one record before and after it. */
final class CodeEditor extends VBox {
    private static final Pattern FAILING_LINE = Pattern.compile(" on line (\\d+) of (?!the built-in)");
    private static final String INDENT = "    ";
    private static final int MOST_KEYS_SHOWN = 40;

    private final CodeView code = new CodeView();
    private final VirtualizedScrollPane<CodeView> frame =
            Controls.growing(Controls.styled(new VirtualizedScrollPane<>(code), "code-frame", "program"));
    private final Label tier = Controls.growing(Controls.label("", "tier"));
    private final Label input = record("record-in");
    private final Label output = record("record-out");
    private final VBox body = Controls.styled(new VBox(), "list-editor");
    private final OptionBinding slot;
    private final FormContext form;
    private boolean filling;

    CodeEditor(OptionBinding slot, FormContext form, String path) {
        this.slot = slot;
        this.form = form;
        body.getStylesheets().add(CodeView.STYLES);
        code.setId(OptionEditors.id(path));
        code.setParagraphGraphicFactory(LineNumberFactory.get(code));
        code.intercept(this::indent);
        code.textProperty().addListener((property, old, typed) -> {
            if (!filling) {
                slot.type(typed.isBlank() ? null : typed);
            }
        });
        code.afterEachChange(this::refresh);
        form.diagnostics().addListener((InvalidationListener) changed -> refresh());
        form.look().addListener((property, old, look) -> fill());
        form.afterEachEdit(this::fill);
        tier.setMaxWidth(Double.MAX_VALUE);
        body.getChildren()
                .addAll(
                        frame,
                        Controls.styled(
                                new HBox(
                                        tier,
                                        Controls.iconButton(
                                                "mdi2a-arrow-expand", "Edit in a window of its own", this::enlarge)),
                                "inline"),
                        Controls.styled(new HBox(input, output), "records"));
        getChildren().add(body);
        fill();
    }

    private static Label record(String style) {
        Label label = Controls.growing(Controls.label("", "record", style));
        label.setMinHeight(USE_PREF_SIZE);
        label.setPrefWidth(1);
        label.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
        return label;
    }

    private String language() {
        Map<String, @Nullable Object> options = CodeEditors.optionsOf(form);
        return options.get(Transform.LANGUAGE.name()) instanceof String chosen
                ? chosen
                : UserCode.languageOf(
                        String.valueOf(options.getOrDefault(UserCode.FILE.name(), "")),
                        String.valueOf(options.get(UserCode.CODE.name())));
    }

    /** What a step starts from. It is stored with the first keystroke. */
    private String template() {
        boolean transform = form.model()
                .project()
                .step(form.step())
                .filter(step -> Steps.has(step, StepTrait.USES_PYTHON))
                .isEmpty();
        boolean attribute = CodeEditors.optionsOf(form).containsKey(Transform.FIELD.name());
        String head = (attribute ? "transformAttribute" : "transform") + "(input, metadata, args)";
        return switch (transform ? language() : "") {
            case UserCode.PYTHON -> "def " + head + ":\n" + INDENT + "return " + (attribute ? "None" : "input") + "\n";
            case UserCode.JAVASCRIPT ->
                "function " + head + " {\n" + INDENT + "return " + (attribute ? "null" : "input") + ";\n}\n";
            case UserCode.JOLT -> "[\n" + INDENT + "{\"operation\": \"shift\", \"spec\": {\"*\": \"&\"}}\n]\n";
            default -> "def convert(value):\n" + INDENT + "return value\n";
        };
    }

    private void fill() {
        boolean inFile = slot.get() == null && CodeEditors.optionsOf(form).containsKey(UserCode.FILE.name());
        String text = inFile
                ? CodeEditors.codeOf(form).map(UserCode::source).orElse("")
                : slot.get() == null ? template() : slot.text();
        code.setEditable(!inFile);
        if (!text.equals(code.getText()) && !(code.isFocused() && !inFile)) {
            filling = true;
            code.replaceText(text);
            code.moveTo(0);
            code.showParagraphAtTop(0);
            filling = false;
        }
        refresh();
    }

    private void refresh() {
        String text = code.getText();
        List<SyntaxHighlighter.Token> marks = new ArrayList<>();
        for (Diagnostic diagnostic : form.diagnostics()) {
            Span span = diagnostic.span();
            Matcher line = FAILING_LINE.matcher(diagnostic.message());
            String style = Controls.tone(diagnostic.severity()) + "-mark";
            if (span != null && span.text().equals(text)) {
                marks.add(new SyntaxHighlighter.Token(
                        span.start(), Math.min(span.end(), (text + "\n").indexOf('\n', span.start())), style));
            } else if (diagnostic.severity() != Severity.NOTE
                    && line.find()
                    && Integer.parseInt(line.group(1)) <= code.getParagraphs().size()) {
                int paragraph = Integer.parseInt(line.group(1)) - 1;
                int end = code.getAbsolutePosition(paragraph, code.getParagraphLength(paragraph));
                marks.add(new SyntaxHighlighter.Token(
                        end - code.getText(paragraph).stripLeading().length(), end, style));
            }
        }
        code.colourWithBrackets(SyntaxHighlighter.code(text, language().equals(UserCode.PYTHON)), marks);
        Optional<StepPreview> look = form.look().get();
        boolean interpreted = !language().equals(UserCode.PYTHON)
                || form.diagnostics().stream()
                        .anyMatch(diagnostic -> diagnostic.cause() == Diagnostic.Cause.INTERPRETED);
        tier.setText(
                look.flatMap(StepPreview::after).isEmpty()
                        ? ""
                        : interpreted ? "Runs in the interpreter" : "Runs as SQL");
        Controls.setState(tier, "compiled", !interpreted);
        input.setText(firstRecord("First record in", look.flatMap(StepPreview::before)));
        output.setText(firstRecord("First record out", look.flatMap(StepPreview::after)));
    }

    private static String firstRecord(String title, Optional<GridModel> rows) {
        return title
                + rows.flatMap(grid -> grid.row(0)
                                .map(row -> IntStream.range(0, Math.min(MOST_KEYS_SHOWN, row.size()))
                                        .mapToObj(i -> "\n"
                                                + Wording.oneLine(
                                                        grid.fields().get(i).name() + ": "
                                                                + Objects.requireNonNullElse(row.get(i), "None")))
                                        .collect(Collectors.joining())))
                        .orElse("");
    }

    /** Tab indents, and Enter keeps the indentation. Shift+Tab leaves the editor. */
    private boolean indent(KeyEvent event) {
        String line = code.getText(code.getCurrentParagraph()).substring(0, code.getCaretColumn());
        String spaces = line.substring(0, line.length() - line.stripLeading().length());
        boolean opens = line.stripTrailing().matches(".*[:{\\[(]");
        String typed = event.getCode() == KeyCode.ENTER
                ? "\n" + spaces + (opens ? INDENT : "")
                : event.getCode() == KeyCode.TAB && !event.isShiftDown() ? INDENT : "";
        if (typed.isEmpty() || !code.isEditable() || event.isShortcutDown()) {
            return false;
        }
        code.replaceSelection(typed);
        code.requestFollowCaret();
        return true;
    }

    private void enlarge() {
        if (body.getParent().equals(this)) {
            Stage window = new Stage();
            window.initOwner(getScene().getWindow());
            window.setTitle(form.step() + " – Pintail");
            List<String> styles = List.copyOf(getScene().getRoot().getStylesheets());
            getChildren().setAll(Controls.paragraph("The code is open in its own window.", "muted"));
            VBox root = Controls.styled(
                    new VBox(Controls.growing(body), new ProblemsView(form, diagnostic -> true)), "form");
            root.getStylesheets().setAll(styles);
            window.setScene(new Scene(root));
            window.setMinWidth(760);
            window.setMinHeight(600);
            window.setOnHidden(event -> getChildren().setAll(body));
            sceneProperty().addListener((property, old, scene) -> window.close());
            window.show();
            code.requestFocus();
        }
    }
}
