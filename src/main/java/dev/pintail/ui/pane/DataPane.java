package dev.pintail.ui.pane;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Severity;
import dev.pintail.project.Port;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.editor.CodeView;
import dev.pintail.ui.editor.SyntaxHighlighter;
import dev.pintail.ui.history.HistoryPane;
import dev.pintail.ui.matching.MatchesPane;
import dev.pintail.ui.model.AsyncQuery;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.PreviewModel;
import dev.pintail.ui.model.StepPreview;
import dev.pintail.ui.shell.Shell;
import dev.pintail.workspace.preview.RowReference;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.fxmisc.flowless.VirtualizedScrollPane;

/** The lower pane: the ways to look at the selected step, and the project's messages. */
public final class DataPane extends TabPane {
    private final PreviewModel preview;
    private final RowsPane rows;
    private final ProfilePane profile;
    private final TracePane trace;
    private final CodeView sql = new CodeView();
    private final Tab sqlTab = new Tab("SQL", new VirtualizedScrollPane<>(sql));

    private final Map<Page, Tab> tabs = new EnumMap<>(Page.class);

    public enum Page {
        DATA,
        PROFILE,
        CHART,
        TRACE,
        SUGGESTIONS,
        MATCHES,
        SQL,
        MESSAGES,
        RECEIPT,
        HISTORY
    }

    public DataPane(Shell shell) {
        DesignerModel designer = shell.designer();
        preview = designer.preview();
        rows = new RowsPane(shell, this);
        profile = new ProfilePane(shell);
        trace = new TracePane(designer);
        ChartPane chart = new ChartPane(designer);
        SuggestionsPane suggestions = new SuggestionsPane(shell);
        MessagesView messages = new MessagesView(designer);
        getStyleClass().addAll("data-pane", Styles.DENSE);
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        add(Page.DATA, new Tab("Data", rows));
        whenInView(add(Page.PROFILE, new Tab("Profile", profile)), profile::setInView);
        whenInView(add(Page.CHART, new Tab("Chart", chart)), chart::setInView);
        add(Page.TRACE, new Tab("Trace", trace));
        Tab suggestionsTab = add(Page.SUGGESTIONS, new Tab("Suggestions", suggestions));
        whenInView(counting(suggestionsTab, suggestions.suggestions()), suggestions::setInView);
        MatchesPane matches = new MatchesPane(shell);
        whenInView(add(Page.MATCHES, new Tab("Matches", matches)), matches::setInView);
        whenInView(add(Page.SQL, sqlTab), shown -> showSql());
        Tab messagesTab = add(Page.MESSAGES, new Tab("Messages", messages));
        counting(messagesTab, messages.getItems().filtered(message -> message.severity() != Severity.NOTE));
        offerReceipts(designer);
        HistoryPane history = new HistoryPane(shell);
        whenInView(add(Page.HISTORY, new Tab("History", history)), history::setInView);
        sql.setId("sql");
        sql.setEditable(false);
        sql.setAccessibleText("SQL");
        preview.stepPreviewProperty().addListener((property, old, stepPreview) -> showSql());
        designer.run().outcomeProperty().addListener((property, old, outcome) -> {
            if (outcome.failed()) {
                select(Page.MESSAGES);
            }
        });
    }

    private void offerReceipts(DesignerModel designer) {
        ReceiptView view = new ReceiptView();
        add(Page.RECEIPT, new Tab("Receipt", view));
        AsyncQuery<List<Receipt>> receipts = designer.queryAboutStep();
        receipts.ask(subject ->
                Optional.of(subject.previewAll().receipts(subject.port().step())));
        receipts.answerProperty().addListener((property, old, found) -> view.show(found.orElse(List.of())));
    }

    private Tab add(Page page, Tab tab) {
        tabs.put(page, tab);
        tab.setId("tab-" + tab.getText().toLowerCase(Locale.ROOT));
        getTabs().add(tab);
        return tab;
    }

    private static void whenInView(Tab tab, Consumer<Boolean> listener) {
        tab.selectedProperty().addListener((property, old, selected) -> listener.accept(selected));
    }

    private static Tab counting(Tab tab, ObservableList<?> items) {
        String title = tab.getText();
        tab.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> items.isEmpty() ? title : title + " (" + items.size() + ")", items));
        return tab;
    }

    private void select(Page page) {
        getSelectionModel().select(tabs.get(page));
    }

    /** Selects a tab, and gives it the focus. */
    public void open(Page page) {
        select(page);
        takeFocus();
    }

    public void takeFocus() {
        Node content = getSelectionModel().getSelectedItem().getContent();
        if (content.equals(rows)) {
            rows.focusRows();
        } else if (content instanceof MatchesPane matches) {
            matches.focusList();
        } else {
            Controls.firstFocusable(content).orElse(this).requestFocus();
        }
    }

    public void find() {
        select(Page.DATA);
        rows.focusSearch();
    }

    public void profile(Port port, String column) {
        select(Page.PROFILE);
        profile.show(port, column);
    }

    public void trace(RowReference row, String column) {
        select(Page.TRACE);
        trace.follow(row, column);
    }

    /** Only while it is in view, since it may be long. */
    private void showSql() {
        if (!sqlTab.isSelected()) {
            return;
        }
        Optional<StepPreview> shown = preview.stepPreviewProperty().get();
        String text = shown.isPresent() ? shown.get().sql().get() : "";
        if (!text.equals(sql.getText())) {
            sql.replaceText(text);
            sql.colour(SyntaxHighlighter.sql(text), List.of());
            sql.moveTo(Math.max(0, text.lastIndexOf("\n-- ") + 1));
            sql.showParagraphAtTop(sql.getCurrentParagraph());
        }
    }
}
