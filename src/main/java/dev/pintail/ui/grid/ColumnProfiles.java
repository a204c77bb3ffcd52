package dev.pintail.ui.grid;

import dev.pintail.plan.Schema;
import dev.pintail.project.Port;
import dev.pintail.project.Step;
import dev.pintail.ui.model.BackgroundTasks;
import dev.pintail.ui.model.PortData;
import dev.pintail.ui.model.PreviewModel;
import dev.pintail.ui.model.RunModel;
import dev.pintail.ui.model.StepPreview;
import dev.pintail.workspace.assist.Suggestion;
import dev.pintail.workspace.inspect.ColumnProfile;
import dev.pintail.workspace.inspect.ColumnProfiler;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;

/** The profiles of the selected step's columns, made one at a time once all else is known: those in view first. */
public final class ColumnProfiles {
    private final PreviewModel preview;
    private final RunModel run;
    private final BackgroundTasks background;
    private final ObservableMap<Key, ColumnProfile> known = FXCollections.observableHashMap();
    private final Map<Port, List<String>> inView = new LinkedHashMap<>();
    private final ReadOnlyObjectWrapper<Optional<List<Suggestion>>> suggestions =
            new ReadOnlyObjectWrapper<>(Optional.empty());

    /** Asked about since the last look at the files. */
    private final Set<Key> asked = new HashSet<>();

    private Optional<PortData> working = Optional.empty();

    private Optional<PortData> suggestedFor = Optional.empty();

    private record Key(Port port, String column) {}

    public ColumnProfiles(PreviewModel preview, RunModel run, BackgroundTasks background) {
        this.run = run;
        run.runningProperty().addListener((property, old, running) -> next());
        this.preview = preview;
        this.background = background;
        preview.topicProperty().addListener((property, old, topic) -> {
            if (old.revision() != topic.revision()) {
                known.clear();
            }
            inView.clear();
            suggestions.set(Optional.empty());
        });
        preview.portDataProperty().addListener((property, old, subject) -> asked.clear());
        preview.busyProperty().addListener((property, old, busy) -> next());
    }

    public javafx.beans.Observable changes() {
        return known;
    }

    /** Over all the rows on the port; empty until they have been gone through. */
    public Optional<ColumnProfile> of(Port port, String column) {
        return Optional.ofNullable(known.get(new Key(port, column)));
    }

    /** Empty until every column has its profile. */
    public ReadOnlyObjectProperty<Optional<List<Suggestion>>> suggestionsProperty() {
        return suggestions.getReadOnlyProperty();
    }

    public void want(Port port, List<String> columns) {
        inView.put(port, columns);
        next();
    }

    private void next() {
        Optional<PortData> subject = preview.portDataProperty().get();
        if (subject.isEmpty()
                || subject.equals(working)
                || preview.busyProperty().get()
                || run.runningProperty().get()) {
            return;
        }
        Port port = subject.get().port();
        Optional<Schema> schema =
                preview.stepPreviewProperty().get().flatMap(StepPreview::after).map(GridModel::schema);
        List<Key> own = keys(port, schema.map(Schema::names).orElse(List.of())).toList();
        Optional<Key> wanted = Stream.of(
                        keys(port, inView.getOrDefault(port, List.of())),
                        inView.entrySet().stream().flatMap(side -> keys(side.getKey(), side.getValue())),
                        own.stream())
                .flatMap(keys -> keys)
                .filter(key -> !asked.contains(key))
                .findFirst();
        if (schema.isPresent() && asked.containsAll(own) && !subject.equals(suggestedFor)) {
            List<ColumnProfile> profiles =
                    own.stream().map(known::get).filter(Objects::nonNull).toList();
            suggest(subject.get(), profiles, schema.get());
        }
        wanted.ifPresent(key -> profile(subject.get(), key));
    }

    private void suggest(PortData subject, List<ColumnProfile> profiles, Schema schema) {
        suggestedFor = Optional.of(subject);
        Consumer<List<Step>> done =
                conversions -> suggestions.set(Optional.of(Suggestion.from(conversions, profiles, schema)));
        background.fetch(
                subject.monitor,
                () -> subject.previewAll().conversions(subject.port()),
                done,
                problems -> done.accept(List.of()));
    }

    private static Stream<Key> keys(Port port, List<String> columns) {
        return columns.stream().map(column -> new Key(port, column));
    }

    private void profile(PortData subject, Key key) {
        working = Optional.of(subject);
        Consumer<Optional<ColumnProfile>> done = found -> {
            asked.add(key);
            found.ifPresent(profile -> known.put(key, profile));
            working = Optional.empty();
            next();
        };
        background.fetch(
                subject.monitor,
                () -> subject.profiler(key.port, key.column).map(ColumnProfiler::profile),
                done,
                problems -> done.accept(Optional.empty()));
    }
}
