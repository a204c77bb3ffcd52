package dev.pintail.workspace.inspect;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.step.RowCheck;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.Wire;
import dev.pintail.workspace.inspect.ColumnPropagator.Marked;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.Preview;
import dev.pintail.workspace.preview.RowReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows rows up and down a project. */
public final class RowTracer {
    private static final int ROWS_SHOWN = 5;
    private static final int LINES_SHOWN = 20;

    private final Preview preview;
    private final Project project;
    private final PagedTable start;
    private final Marked chosen;
    private final List<Column> cell;
    private final List<Wire> wires;
    private final List<RowTrace.Stop> stops = new ArrayList<>();

    public RowTracer(Preview preview, Project project, PagedTable start, Marked chosen, Optional<String> column) {
        this.preview = preview;
        this.project = project;
        this.start = start;
        this.chosen = chosen;
        this.cell =
                column.flatMap(start.schema()::find).map(Field::column).stream().toList();
        this.wires = StepGraph.wires(project);
    }

    /** Marks the row that starts on a line of one of a source's files. */
    public static Marked onLine(Table source, Optional<String> name, long line) {
        List<SourceFile> files = source.origin().files();
        List<String> names = files.stream().map(SourceFile::shown).toList();
        String wanted = name.orElse(null);
        SourceFile file = files.stream()
                .filter(each -> wanted == null
                        || each.shown().equals(wanted)
                        || each.shown().endsWith("/" + wanted))
                .findFirst()
                .orElse(null);
        if (file == null) {
            String detail = wanted == null ? ", so its rows have no lines." : " " + Wording.quote(wanted) + ".";
            throw Diagnostic.invalid("It reads no file" + detail)
                    .withHint(wanted == null ? null : NameSuggestions.hint(wanted, names))
                    .inStep(source.step())
                    .error();
        }
        long[] before = {0};
        long[] next = {0};
        file.lines().forEach(first -> {
            next[0] = first;
            before[0] += first < line ? 1 : 0;
            return first < line;
        });
        if (next[0] != line) {
            String nearest = (next[0] > line ? "The next" : "The last") + " starts on line " + next[0] + ".";
            throw Diagnostic.invalid("No row starts on line " + line + " of " + Wording.quote(file.shown()) + ".")
                    .withHint(next[0] == 0 ? "The file has no rows." : nearest)
                    .error();
        }
        RowOrigin origin = source.origin();
        return new Marked(
                source, Exprs.and(Op.EQUAL.of(origin.file(), file.shown()), Op.EQUAL.of(origin.record(), before[0])));
    }

    public RowTrace trace() {
        String own = start.port().step();
        Set<String> upstream = StepGraph.upstream(project, own);
        Map<String, Integer> depth = StepGraph.upstreamCounts(project);
        List<String> ids =
                project.ids().stream().sorted(Comparator.comparing(depth::get)).toList();
        ids.stream().filter(id -> upstream.contains(id) && !id.equals(own)).forEach(id -> back(id, upstream));
        int earlier = stops.size();
        stops.add(stop(start, chosen.rows(), chosen::rows, cell::contains, ""));
        for (String id : ids) {
            Set<Port> reached = stops.stream()
                    .skip(earlier)
                    .filter(stop -> stop.rows() > 0)
                    .map(RowTrace.Stop::port)
                    .collect(Collectors.toSet());
            if (wires.stream().anyMatch(wire -> wire.to().equals(id) && reached.contains(wire.from()))) {
                onward(id);
            }
        }
        return new RowTrace(List.copyOf(stops));
    }

    private void back(String id, Set<String> upstream) {
        wires.stream()
                .filter(wire -> wire.from().step().equals(id) && upstream.contains(wire.to()))
                .map(Wire::from)
                .distinct()
                .flatMap(port -> preview.view(port).stream())
                .forEach(view -> {
                    Table keys = RowAncestry.keys(chosen.rows(), view.table());
                    Set<Column> used = Column.madeFrom(cell, view.schema().columns());
                    RowTrace.Stop stop =
                            stop(view, keys, () -> RowAncestry.of(chosen.rows(), view.table()), used::contains, "");
                    if (stop.rows() > 0) {
                        stops.add(stop);
                    }
                });
    }

    private void onward(String id) {
        Optional<PagedTable> main = preview.view(Port.main(id));
        if (main.isEmpty()) {
            stops.add(ended(id, "The step has an error, so the row cannot be followed further."));
            return;
        }
        String failure = preview.checks(id).stream()
                .flatMap(check -> failure(check).stream())
                .findFirst()
                .orElse("");
        Predicate<Column> derived =
                column -> !Column.madeFrom(List.of(column), cell).isEmpty();
        Stream<Port> wired =
                wires.stream().map(Wire::from).filter(port -> port.step().equals(id));
        List<RowTrace.Stop> reached = Stream.concat(Stream.of(Port.main(id)), wired)
                .distinct()
                .flatMap(port -> preview.view(port).stream())
                .map(view -> {
                    Table rows = ColumnPropagator.mark(view.table(), chosen).rows();
                    return stop(view, rows, () -> rows, derived, failure);
                })
                .filter(stop -> stop.rows() > 0)
                .toList();
        stops.addAll(reached);
        if (reached.isEmpty()) {
            boolean dropped = ColumnPropagator.reaches(
                    main.get().table().rel(), chosen.table().rel());
            String untraceable = "The step makes its rows anew, so the row cannot be followed further.";
            stops.add(ended(id, dropped ? ("Dropped here. " + failure).strip() : untraceable));
        }
    }

    private Optional<String> failure(RowCheck check) {
        Column reason = check.check().failure();
        Table failing = ColumnPropagator.mark(check.table(), chosen).rows().filter(Exprs.notNull(reason));
        return start.queries().rows(failing.query(List.of(reason)).first(1)).stream()
                .findFirst()
                .map(row ->
                        "It " + check.fate() + ": " + String.valueOf(row.get(0)).replaceFirst("\\.$", "") + ".");
    }

    private static RowTrace.Stop ended(String id, String fate) {
        return new RowTrace.Stop(Port.main(id), 0, List.of(), List.of(), Set.of(), List.of(), fate);
    }

    /** The first of a port's rows that have these keys. Found by number, only they have their cells worked out. */
    private Optional<Table> numbered(Table all, Table keys) {
        List<Column> columns = ColumnPropagator.keys(keys);
        if (columns.isEmpty() || !columns.stream().allMatch(key -> key.type().is(Type.Kind.INTEGER))) {
            return Optional.empty();
        }
        return Optional.of(all.filter(Exprs.or(
                start.queries().rows(keys.query(columns).first(LINES_SHOWN)).stream()
                        .map(key -> new RowReference(start.port(), key).in(all).mark())
                        .toList())));
    }

    private RowTrace.Stop stop(
            PagedTable view, Table keys, Supplier<Table> cells, Predicate<Column> feeds, String fate) {
        PagedTable rows = view.over(numbered(view.table(), keys).orElseGet(cells));
        List<List<@Nullable String>> first = rows.scatteredPage(ROWS_SHOWN);
        boolean source =
                wires.stream().noneMatch(wire -> wire.to().equals(rows.port().step()));
        long count = first.size() < ROWS_SHOWN ? first.size() : start.queries().count(keys);
        Set<String> feeding = rows.schema().fields().stream()
                .filter(field -> feeds.test(field.column()))
                .map(Field::name)
                .collect(Collectors.toSet());
        List<RowTrace.Place> places = source ? places(rows.table()) : List.of();
        return new RowTrace.Stop(rows.port(), count, rows.schema().names(), first, feeding, places, fate);
    }

    private List<RowTrace.Place> places(Table rows) {
        Block block = new Block();
        List<Column> columns = List.of(
                block.define("file", rows.origin().file()),
                block.define("row", rows.origin().record()));
        Map<String, List<Long>> records = new LinkedHashMap<>();
        for (List<@Nullable Object> row :
                start.queries().rows(rows.compute(block).query(columns).first(LINES_SHOWN))) {
            if (row.get(0) instanceof String file && row.get(1) instanceof Long record) {
                records.computeIfAbsent(file, unused -> new ArrayList<>()).add(record);
            }
        }
        return rows.origin().files().stream()
                .flatMap(file -> lines(file, records.getOrDefault(file.shown(), List.of())).stream())
                .toList();
    }

    /** In one pass over the file, as far as the last of the records. */
    private List<RowTrace.Place> lines(SourceFile file, List<Long> records) {
        record Found(List<RowTrace.Place> places) {}
        if (records.isEmpty()) {
            return List.of();
        }
        Found found = start.queries().remember(List.of(file.key(), records), Found.class, () -> {
            NavigableSet<Long> wanted = new TreeSet<>(records);
            List<RowTrace.Place> places = new ArrayList<>();
            long[] index = {0};
            file.lines().forEach(line -> {
                if (wanted.first() == index[0]++) {
                    wanted.pollFirst();
                    places.add(new RowTrace.Place(file.shown(), line));
                }
                return !wanted.isEmpty();
            });
            return new Found(places);
        });
        return found.places();
    }
}
