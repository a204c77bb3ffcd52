package dev.pintail.ui.editor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Source text in colour. */
public final class CodeView extends CodeArea {
    static final String STYLES = String.valueOf(CodeView.class.getResource("code.css"));

    private Predicate<KeyEvent> interceptor = event -> false;

    public CodeView() {
        getStylesheets().add(STYLES);
        // The project has the history, and Tab moves on, as it does in the rest of a form.
        setUndoManager(org.fxmisc.richtext.util.UndoUtils.noOpUndoManager());
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (interceptor.test(event)) {
                event.consume();
            } else if (event.getCode() == KeyCode.TAB) {
                event.consume();
                getParent().fireEvent(event.copyFor(getParent(), getParent()));
            }
        });
    }

    /** @param handler sees each key first, and says whether it has dealt with it */
    void intercept(Predicate<KeyEvent> handler) {
        interceptor = interceptor.or(handler);
    }

    /** The same as {@link #colour}, with the brackets at the caret marked too. */
    void colourWithBrackets(List<SyntaxHighlighter.Token> tokens, List<SyntaxHighlighter.Token> marks) {
        List<SyntaxHighlighter.Token> all = new ArrayList<>(marks);
        if (isFocused()) {
            all.addAll(SyntaxHighlighter.brackets(getText(), tokens, getCaretPosition()));
        }
        colour(tokens, all);
    }

    /** Runs the action once an edit or a move of the caret is complete. */
    void afterEachChange(Runnable action) {
        boolean[] due = {false};
        InvalidationListener later = changed -> {
            if (!due[0]) {
                due[0] = true;
                Platform.runLater(() -> {
                    due[0] = false;
                    action.run();
                });
            }
        };
        textProperty().addListener((property, old, text) -> later.invalidated(property));
        caretPositionProperty().addListener((property, old, caret) -> later.invalidated(property));
        focusedProperty().addListener((property, old, focused) -> later.invalidated(property));
    }

    /** @param marks lie over the tokens */
    public void colour(List<SyntaxHighlighter.Token> tokens, List<SyntaxHighlighter.Token> marks) {
        StyleSpans<Collection<String>> spans = spans(tokens);
        for (SyntaxHighlighter.Token mark : marks) {
            spans = spans.overlay(
                    spans(List.of(mark)),
                    (below, above) ->
                            Stream.concat(below.stream(), above.stream()).toList());
        }
        // Any styling makes the paragraph's nodes anew.
        if (!spans.equals(getStyleSpans(0, getLength()))) {
            setStyleSpans(0, spans);
        }
    }

    private StyleSpans<Collection<String>> spans(List<SyntaxHighlighter.Token> tokens) {
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        int at = 0;
        for (SyntaxHighlighter.Token token : tokens) {
            if (token.start() >= at) {
                spans.add(List.of(), token.start() - at).add(List.of(token.style()), token.end() - token.start());
                at = token.end();
            }
        }
        return spans.add(List.of(), getLength() - at).create();
    }
}
