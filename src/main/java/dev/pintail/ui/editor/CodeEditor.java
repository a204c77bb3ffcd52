package dev.pintail.ui.editor;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Span;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Step;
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
import javafx.beans.InvalidationListener;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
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
    private final OptionBinding binding;
    private final FormContext form;
    private boolean filling;

    CodeEditor(OptionBinding binding, FormContext form, String path) {
        this.binding = binding;
        this.form = form;
        body.getStylesheets().add(CodeView.STYLES);
        code.setId(OptionEditors.id(path));
        code.setParagraphGraphicFactory(LineNumberFactory.get(code));
        code.intercept(this::indent);
        code.textProperty().addListener((property, old, typed) -> {
            if (!filling) {
                binding.type(typed.isBlank() ? null : typed);
            }
        });
        code.afterEachChange(this::refresh);
        form.diagnostics().addListener((InvalidationListener) changed -> refresh());
        form.stepPreview().addListener((property, old, stepPreview) -> fill());
        form.afterEachEdit(this::fill);
        tier.setMaxWidth(Double.MAX_VALUE);
        Node enlarge = Controls.iconButton("mdi2a-arrow-expand", "Edit in a window of its own", this::enlarge);
        body.getChildren()
                .addAll(frame, Controls.inline(tier, enlarge), Controls.styled(new HBox(input, output), "records"));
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
        Optional<Step> step = form.model().project().step(form.step());
        boolean transform = step.isEmpty() || !Steps.has(step.get(), StepTrait.USES_PYTHON);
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
        boolean inFile = binding.get() == null && CodeEditors.optionsOf(form).containsKey(UserCode.FILE.name());
        String text = binding.text();
        if (binding.get() == null) {
            text = inFile ? CodeEditors.codeOf(form).map(UserCode::source).orElse("") : template();
        }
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
        Optional<StepPreview> stepPreview = form.stepPreview().get();
        boolean interpreted = !language().equals(UserCode.PYTHON)
                || form.diagnostics().stream()
                        .anyMatch(diagnostic -> diagnostic.cause() == Diagnostic.Cause.INTERPRETED);
        String runs = interpreted ? "Runs in the interpreter" : "Runs as SQL";
        tier.setText(stepPreview.flatMap(StepPreview::after).isEmpty() ? "" : runs);
        Controls.setState(tier, "compiled", !interpreted);
        input.setText(firstRecord("First record in", stepPreview.flatMap(StepPreview::before)));
        output.setText(firstRecord("First record out", stepPreview.flatMap(StepPreview::after)));
    }

    private static String firstRecord(String title, Optional<GridModel> rows) {
        List<@Nullable String> row = rows.flatMap(grid -> grid.row(0)).orElse(List.of());
        StringBuilder text = new StringBuilder(title);
        for (int i = 0; i < Math.min(MOST_KEYS_SHOWN, row.size()); i++) {
            String name = rows.orElseThrow().fields().get(i).name();
            text.append('\n').append(Wording.oneLine(name + ": " + Objects.requireNonNullElse(row.get(i), "None")));
        }
        return text.toString();
    }

    /** Tab indents, and Enter keeps the indentation. Shift+Tab leaves the editor. */
    private boolean indent(KeyEvent event) {
        String line = code.getText(code.getCurrentParagraph()).substring(0, code.getCaretColumn());
        String spaces = line.substring(0, line.length() - line.stripLeading().length());
        boolean opens = line.stripTrailing().matches(".*[:{\\[(]");
        String typed = switch (event.getCode()) {
            case ENTER -> "\n" + spaces + (opens ? INDENT : "");
            case TAB -> event.isShiftDown() ? "" : INDENT;
            default -> "";
        };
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
