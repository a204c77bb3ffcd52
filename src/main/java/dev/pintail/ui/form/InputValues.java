package dev.pintail.ui.form;

import dev.pintail.ui.model.AsyncQuery;
import dev.pintail.workspace.edit.Wire;
import dev.pintail.workspace.inspect.ColumnProfiler;
import dev.pintail.workspace.preview.PagedTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The first different values in columns of the selected step's input, for pickers. Each column is read once for a form. */
final class InputValues {
    private static final int MOST = 200;

    private final AsyncQuery<Map<String, List<String>>> query;
    private final Map<String, ObservableList<String>> lists = new HashMap<>();
    private final Set<String> wanted = new HashSet<>();

    InputValues(AsyncQuery<Map<String, List<String>>> query) {
        this.query = query;
        query.answerProperty()
                .addListener((property, old, answer) -> answer.ifPresent(found -> {
                    found.forEach((column, values) -> of(column).setAll(values));
                    wanted.removeAll(found.keySet());
                    Platform.runLater(this::ask);
                }));
    }

    ObservableList<String> of(String column) {
        if (!lists.containsKey(column) && !column.isEmpty()) {
            wanted.add(column);
            ask();
        }
        return lists.computeIfAbsent(column, unused -> FXCollections.observableArrayList());
    }

    void clear() {
        lists.clear();
        wanted.clear();
        query.drop();
    }

    private void ask() {
        Set<String> columns = Set.copyOf(wanted);
        if (columns.isEmpty()) {
            query.drop();
        } else {
            query.ask(data -> Optional.ofNullable(
                            data.previewAll().inputs(data.port().step()).get(Wire.INPUT))
                    .map(input -> columns.stream()
                            .collect(Collectors.toMap(column -> column, column -> listed(input, column)))));
        }
    }

    private static List<String> listed(PagedTable input, String column) {
        return input.schema().exactly(column).stream()
                .flatMap(field -> new ColumnProfiler(input, field).values("", MOST).stream())
                .flatMap(value -> Stream.ofNullable(value.cell()))
                .filter(text -> !text.isEmpty())
                .toList();
    }
}
