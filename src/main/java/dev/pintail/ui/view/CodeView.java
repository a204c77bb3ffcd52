package dev.pintail.ui.view;

import dev.pintail.ui.model.Syntax;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Source text in colour. */
final class CodeView extends CodeArea {
    CodeView() {
        // Tab moves on, as it does in the rest of a form; and the project has the history.
        setUndoManager(org.fxmisc.richtext.util.UndoUtils.noOpUndoManager());
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB) {
                event.consume();
                getParent().fireEvent(event.copyFor(getParent(), getParent()));
            }
        });
    }

    /** @param marks lie over the tokens */
    void colour(List<Syntax.Token> tokens, List<Syntax.Token> marks) {
        StyleSpans<Collection<String>> spans = spans(tokens);
        for (Syntax.Token mark : marks) {
            spans = spans.overlay(
                    spans(List.of(mark)),
                    (below, above) ->
                            Stream.concat(below.stream(), above.stream()).toList());
        }
        setStyleSpans(0, spans);
    }

    private StyleSpans<Collection<String>> spans(List<Syntax.Token> tokens) {
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        int at = 0;
        for (Syntax.Token token : tokens) {
            if (token.start() >= at) {
                spans.add(List.of(), token.start() - at).add(List.of(token.style()), token.end() - token.start());
                at = token.end();
            }
        }
        return spans.add(List.of(), getLength() - at).create();
    }
}
