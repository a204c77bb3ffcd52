package dev.pintail.ui.editor;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Span;
import dev.pintail.diagnostic.Wording;
import dev.pintail.formula.FormulaParser;
import dev.pintail.formula.FormulaText;
import dev.pintail.plan.Schema;
import dev.pintail.project.Json;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.form.FormContext;
import dev.pintail.ui.form.OptionBinding;
import dev.pintail.ui.form.OptionEditors;
import dev.pintail.ui.grid.GridModel;
import dev.pintail.ui.model.StepPreview;
import dev.pintail.workspace.edit.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.controlsfx.control.PopOver;
import org.fxmisc.flowless.VirtualizedScrollPane;

/**
 * Edits a formula or a Python expression: in colour, with completion, the open call's signature, its errors underlined and its first
 * results beneath it. Every keystroke goes to the preview.
 */
public final class ExpressionEditor extends VBox {
    private static final int RESULTS_SHOWN = 4;

    private final CodeView code = new CodeView();
    private final CompletionPopup completions = new CompletionPopup(code);
    private final Label signature = Controls.paragraph("", "signature");
    private final Label results = Controls.label("", "first-results");
    private final FormContext form;
    private final String path;

    public ExpressionEditor(OptionBinding binding, FormContext form, String path) {
        this.form = form;
        this.path = path;
        getStyleClass().add("expression-editor");
        getStylesheets().add(CodeView.STYLES);
        code.setId(OptionEditors.id(path));
        code.setWrapText(true);
        code.replaceText(binding.text());
        code.textProperty().addListener((property, old, typed) -> binding.type(typed.isEmpty() ? null : typed));
        code.afterEachChange(this::refresh);
        code.addEventHandler(KeyEvent.KEY_TYPED, event -> {
            boolean deletes = event.getCharacter().equals("\b");
            if (deletes
                    ? completions.isShowing()
                    : !event.isShortcutDown() && event.getCharacter().chars().noneMatch(Character::isISOControl)) {
                Platform.runLater(() -> completions.offer(atCaret().suggestions(false)));
            }
        });
        code.intercept(event -> {
            boolean asks = event.getCode() == KeyCode.SPACE && event.isControlDown();
            if (asks) {
                completions.offer(atCaret().suggestions(true));
            }
            return asks;
        });
        form.columns(null).addListener((InvalidationListener) changed -> refresh());
        form.diagnostics().addListener((InvalidationListener) changed -> refresh());
        form.stepPreview().addListener((property, old, stepPreview) -> refresh());
        MenuButton columns = Controls.columnMenu("Insert a column", form.columns(null), this::insert);
        Button functions = Controls.iconButton("mdi2f-function-variant", "Insert a function", this::browseFunctions);
        functions.getStyleClass().add("browse-functions");
        code.setPlaceholder(Controls.label("=Excel formula, or Python", "muted"), Pos.TOP_LEFT);
        results.setMaxWidth(Double.MAX_VALUE);
        results.setPrefWidth(0);
        getChildren()
                .addAll(
                        Controls.styled(new VirtualizedScrollPane<>(code), "code-frame"),
                        Controls.inline(Controls.growing(results), functions, columns),
                        signature);
        refresh();
    }

    /** Puts a column at the caret of the expression that is being typed, and says whether one is. */
    public static boolean insertIntoFocused(Scene scene, String column) {
        for (Node node = scene.getFocusOwner(); node != null; node = node.getParent()) {
            if (node instanceof ExpressionEditor editor) {
                editor.insert(column);
                return true;
            }
        }
        return false;
    }

    private void insert(String column) {
        insert(isPython() ? "{" + column + "}" : FormulaText.column(column), !isPython());
    }

    /** An empty editor counts as a formula. */
    private boolean isPython() {
        return !code.getText().isBlank() && !FormulaParser.isFormula(code.getText());
    }

    private void insert(String text, boolean ofFormula) {
        code.replaceSelection((ofFormula && code.getText().isBlank() ? "=" : "") + text);
        code.requestFocus();
    }

    private void browseFunctions() {
        PopOver popup = new PopOver();
        FunctionBrowser browser = new FunctionBrowser(!isPython(), (call, ofFormula) -> {
            popup.hide();
            insert(call, ofFormula);
        });
        browser.getStylesheets().addAll(0, getScene().getRoot().getStylesheets());
        popup.setContentNode(browser);
        popup.setDetachable(false);
        popup.setAnimated(false);
        popup.setArrowLocation(PopOver.ArrowLocation.RIGHT_TOP);
        popup.show(this);
        Controls.firstFocusable(browser).ifPresent(Node::requestFocus);
    }

    private Completions atCaret() {
        Schema input = form.stepPreview()
                .get()
                .map(stepPreview -> stepPreview.inputs().get(Wire.INPUT))
                .orElseGet(() -> new Schema(List.of()));
        return new Completions(code.getText(), code.getCaretPosition(), input);
    }

    private void refresh() {
        String text = code.getText();
        List<SyntaxHighlighter.Token> marks = new ArrayList<>();
        for (Diagnostic diagnostic : form.diagnostics()) {
            Span span = diagnostic.span();
            if (span != null
                    && span.text().equals(text)
                    && diagnostic.option() != null
                    && path.startsWith(diagnostic.option().replaceFirst("\\..*", ""))) {
                marks.add(new SyntaxHighlighter.Token(
                        span.start(), span.end(), Controls.tone(diagnostic.severity()) + "-mark"));
            }
        }
        code.colourWithBrackets(SyntaxHighlighter.expression(text, form.columns(null)), marks);
        signature.setText(code.isFocused() ? atCaret().signature().orElse("") : "");
        Controls.setShown(signature, !signature.getText().isEmpty());
        Optional<GridModel> rows = form.stepPreview().get().flatMap(StepPreview::after);
        results.setText(text.isBlank() || rows.isEmpty() ? "" : firstResults(rows.get()));
    }

    /** The first values of its own column, or else of the last that the step makes; nothing for a step that makes none. */
    private String firstResults(GridModel rows) {
        Set<String> own = CodeEditors.optionsOf(form).values().stream()
                .flatMap(option -> Json.members(option).entrySet().stream())
                .filter(member -> code.getText().equals(member.getValue()))
                .map(Map.Entry::getKey)
                .filter(rows.schema()::has)
                .collect(Collectors.toSet());
        int column = IntStream.range(0, rows.fields().size())
                .filter(i -> own.isEmpty()
                        ? rows.isMarked(rows.fields().get(i))
                        : own.contains(rows.fields().get(i).name()))
                .max()
                .orElse(-1);
        return column < 0
                ? ""
                : LongStream.range(0, RESULTS_SHOWN)
                        .mapToObj(rows::row)
                        .flatMap(Optional::stream)
                        .map(row -> Wording.oneLine(Objects.requireNonNullElse(row.get(column), "None")))
                        .collect(Collectors.joining("  ·  ", "= ", ""));
    }
}
