package dev.pintail.ui.grid;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.format.workbook.CellFormat;
import dev.pintail.plan.Field;
import dev.pintail.plan.FormulaGuard;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Schema;
import dev.pintail.project.Port;
import dev.pintail.ui.model.BackgroundTasks;
import dev.pintail.workspace.preview.GridRow;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.RowReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import org.jspecify.annotations.Nullable;

/** The rows that a grid shows. It fetches pages as they are asked for, and says when one has come. */
public final class GridModel {
    static final int PAGE_ROWS = 200;
    private static final int PAGES_KEPT = 30;
    private static final int FORMATTED_KEPT = 20_000;
    private static final int MOST_CELLS_COPIED = 1_000_000;

    private final PagedTable view;
    private final BackgroundTasks background;
    private final TaskMonitor monitor;
    private final ColumnMarks marks;
    private final Optional<PagedTable> before;
    private final List<Field> shown;
    private final OptionalInt lead;
    private final Map<List<Object>, String> formatted = new HashMap<>();
    private final Map<Long, List<GridRow>> pages = new LinkedHashMap<>(16, 0.75f, true);
    private final ReadOnlyIntegerWrapper version = new ReadOnlyIntegerWrapper();
    private final Set<Long> wanted = new LinkedHashSet<>();
    private OptionalLong count = OptionalLong.empty();
    private Optional<Diagnostic> failure = Optional.empty();
    private boolean fetching;

    /** Fetches the first page, so it is made off the JavaFX thread.
     *
     * @param before the side that has any removed rows among these, at the same places */
    public GridModel(
            PagedTable view,
            ColumnMarks marks,
            Optional<PagedTable> before,
            BackgroundTasks background,
            TaskMonitor monitor) {
        this.view = view;
        this.marks = marks;
        this.before = before;
        this.shown = Stream.concat(view.schema().fields().stream(), view.removedColumns().stream())
                .toList();
        this.background = background;
        this.monitor = monitor;
        List<GridRow> first = view.lines(0, PAGE_ROWS);
        pages.put(0L, first);
        this.lead = findLead(first);
        if (first.size() < PAGE_ROWS || view.hasSourceRows()) {
            count = OptionalLong.of(first.size() < PAGE_ROWS ? first.size() : view.count());
        }
    }

    private OptionalInt findLead(List<GridRow> first) {
        List<String> names = schema().names();
        IntStream named = marks.leads().stream().mapToInt(names::indexOf).filter(column -> column >= 0);
        IntStream changed = IntStream.range(0, names.size())
                .filter(column -> first.stream().anyMatch(line -> line.was().containsKey(column)));
        IntStream marked = IntStream.range(0, shown.size()).filter(this::isTouched);
        return IntStream.concat(named, IntStream.concat(changed, marked)).findFirst();
    }

    /** Whether one of the {@link #shownColumns} is marked or removed. */
    boolean isTouched(int column) {
        return column >= fields().size() || isMarked(shown.get(column));
    }

    /** The one of the {@link #shownColumns} that best shows what the step has done. */
    OptionalInt lead() {
        return lead;
    }

    public Optional<String> leadName() {
        return lead.stream().mapToObj(column -> shown.get(column).name()).findFirst();
    }

    /** The table's columns, and then the removed ones that are shown with it. */
    List<Field> shownColumns() {
        return shown;
    }

    ColumnMarks marks() {
        return marks;
    }

    /** Whether its cells are shown as a workbook will show them. */
    public boolean isFormatted() {
        return marks.sheet().isPresent();
    }

    public boolean hasRemovedRows() {
        return view.hasRemovedRows();
    }

    /** A cell as the workbook shows it, if the step writes one. Copies and tooltips have the exact value. */
    @Nullable
    String displayed(GridRow line, int column) {
        if (column >= line.cells().size()) {
            return line.was().get(column);
        }
        String cell = line.cells().get(column);
        CellFormat format = marks.format(shown.get(column)).orElse(null);
        if (cell == null || format == null) {
            return cell;
        } else if (formatted.size() > FORMATTED_KEPT) {
            formatted.clear();
        }
        return formatted.computeIfAbsent(List.of(column, cell), unused -> format.show(cell));
    }

    /** Counts the rows, which may take a pass over all of them. Called off the JavaFX thread. */
    public void countRows() {
        if (count.isEmpty()) {
            long counted = view.count();
            background.publish(monitor, () -> {
                count = OptionalLong.of(counted);
                version.set(version.get() + 1);
            });
        }
    }

    public Port port() {
        return view.port();
    }

    public Schema schema() {
        return view.schema();
    }

    public boolean isPartial() {
        return view.isPartial();
    }

    /** Finds out which row stands at a place. */
    public void pick(long index, Consumer<RowReference> receiver) {
        PagedTable side =
                line(index).filter(this::isStruckOut).flatMap(unused -> before).orElse(view);
        background.fetch(monitor, () -> side.pick(index), found -> found.ifPresent(receiver), this::fail);
    }

    boolean isStruckOut(GridRow line) {
        return view.hasRemovedRows() && line.state() == GridRow.State.REMOVED;
    }

    /** Some cells as a spreadsheet pastes them, without the rows that are struck out. More than one come under their columns' names. */
    public void copy(long first, long last, int left, int right, Consumer<String> receiver) {
        if (count.isEmpty() && last >= PAGE_ROWS - 1) {
            throw Diagnostic.invalid("The rows are still being counted.")
                    .withHint("Copy them in a moment.")
                    .error();
        } else if ((last - first + 1) * (right - left + 1) > MOST_CELLS_COPIED) {
            throw Diagnostic.invalid("At most " + Wording.number(MOST_CELLS_COPIED) + " cells can be copied.")
                    .withHint("Write the rows to a file instead.")
                    .error();
        }
        Supplier<String> table = () -> {
            List<List<@Nullable String>> rows = view.lines(first, (int) (last - first + 1)).stream()
                    .filter(line -> first == last || !isStruckOut(line))
                    .map(GridRow::cells)
                    .collect(Collectors.toCollection(ArrayList::new));
            if (first < last || left < right) {
                rows.add(0, new ArrayList<@Nullable String>(schema().names()));
            }
            return rows.stream()
                    .map(row -> row.subList(left, right + 1).stream()
                            .map(GridModel::pasteable)
                            .collect(Collectors.joining("\t")))
                    .collect(Collectors.joining("\n"));
        };
        background.fetch(monitor, table, receiver, this::fail);
    }

    /** Text that a spreadsheet would run stays text. */
    private static String pasteable(@Nullable String cell) {
        if (cell == null) {
            return "";
        }
        String text = FormulaGuard.isFormula(cell) ? "'" + cell : cell;
        return text.matches("(?s)\".*|.*[\t\r\n].*") ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    private void fail(List<Diagnostic> problems) {
        failure = problems.stream().findFirst();
        version.set(version.get() + 1);
    }

    public List<Field> fields() {
        return view.schema().fields();
    }

    /** Whether the step has made this column, or made one from it. */
    public boolean isMarked(Field field) {
        return marks.marked().contains(field.name());
    }

    /** Goes up whenever there is more to show. */
    ReadOnlyIntegerProperty versionProperty() {
        return version.getReadOnlyProperty();
    }

    /** The rows that are known to exist. */
    public long rowCount() {
        return count.orElse(PAGE_ROWS);
    }

    public String summary() {
        String rows = count.isPresent() ? Wording.count(count.getAsLong(), "row") : "Counting rows…";
        rows += view.hasRemovedRows() && count.isPresent() ? " in, with the removed ones struck out" : "";
        String note = view.isGuessed() ? " · not yet checked on all rows" : "";
        if (view.isPartial()) {
            note = " · from the file's first " + Wording.number(Probe.SAMPLE_ROWS) + " rows";
        }
        return failure.map(Diagnostic::advice).orElse(rows + " · " + Wording.count(fields().size(), "column") + note);
    }

    /** Says which rows are on screen, so that they are fetched and pages that were scrolled past are not. */
    public void show(long first, long last) {
        wanted.clear();
        LongStream.rangeClosed(first / PAGE_ROWS, Math.min(last, rowCount() - 1) / PAGE_ROWS)
                .forEach(wanted::add);
        fetchNext();
    }

    /** Empty until its page has come. */
    public Optional<List<@Nullable String>> row(long index) {
        return line(index).map(GridRow::cells);
    }

    public Optional<GridRow> line(long index) {
        int within = (int) (index % PAGE_ROWS);
        return Optional.ofNullable(pages.get(index / PAGE_ROWS))
                .filter(page -> within < page.size())
                .map(page -> page.get(within));
    }

    private void fetchNext() {
        Optional<Long> next =
                wanted.stream().filter(page -> !pages.containsKey(page)).findFirst();
        if (fetching || next.isEmpty()) {
            return;
        }
        fetching = true;
        long page = next.get();
        background.fetch(
                monitor, () -> view.lines(page * PAGE_ROWS, PAGE_ROWS), rows -> receive(page, rows), this::fail);
    }

    private void receive(long page, List<GridRow> rows) {
        pages.put(page, rows);
        if (pages.size() > PAGES_KEPT) {
            pages.remove(pages.keySet().iterator().next());
        }
        fetching = false;
        version.set(version.get() + 1);
        fetchNext();
    }
}
