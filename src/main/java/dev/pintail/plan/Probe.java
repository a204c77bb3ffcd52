package dev.pintail.plan;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.remote.RemoteReads;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a step asks about its data, where its schema depends on it. */
public interface Probe {
    /** How many of a source's first rows a guess looks at. */
    int SAMPLE_ROWS = 10_000;

    /** Up to here a file is simply read whole. */
    long SMALL_BYTES = 1 << 20;

    /**
     * Whether the step may look at only the first rows of so much data. It must then check what it concludes with a
     * {@link Rel.Check.Action#REPLAN} check, as it must anyway for a script that will meet other data.
     */
    boolean guesses(long bytes);

    /** Whether the plan is for a script, which cannot plan again when it meets a value that today's data lacks. */
    boolean isForExport();

    /** What a script may be planned to take, beyond today's data. */
    enum Room {
        /** New files in a folder or a pattern. */
        FILES,
        /** More decimal places. */
        PLACES
    }

    default boolean leaves(Room room) {
        return false;
    }

    /** Runs the query. Cells have the classes of {@link Expr.Literal}, and a list is a {@code List}. */
    List<List<@Nullable Object>> rows(Query query);

    /** A fact that takes long to find, found once for each key. */
    <T> T remember(Object key, Class<T> type, Supplier<T> find);

    /** Whether the plan is only for a first look, which should not wait until what has this key is remembered. */
    default boolean isFirstLookBefore(Object key) {
        return false;
    }

    /**
     * The same for a search that a cancel must stop.
     *
     * @param search is given an action that throws once the work is cancelled
     */
    default <T> T rememberSearch(Object key, Class<T> type, Function<Runnable, T> search) {
        return remember(key, type, () -> search.apply(() -> {}));
    }

    /** Some of the table's rows if the step may guess, else all. */
    default Table sample(Table table) {
        Optional<Rel> start = Rels.sample(table.rel(), SAMPLE_ROWS);
        return start.isPresent() && guesses(Rels.bytes(table.rel())) ? table.withRel(start.get()) : table;
    }

    /**
     * The first rows of a {@link #sample} that is a large whole input. A guess made from them is much cheaper to verify on
     * all rows than to derive from all rows.
     */
    static Optional<Table> start(Table sample) {
        boolean large = Rels.bytes(sample.rel()) > SMALL_BYTES && !Rels.isCutShort(sample.rel());
        return large ? Rels.sample(sample.rel(), SAMPLE_ROWS).map(sample::withRel) : Optional.empty();
    }

    /** The rows of a table, each with the values of some of its columns. */
    default List<Facts> facts(Table table, List<Column> columns) {
        return rows(table.query(columns)).stream()
                .map(row -> new Facts(columns, row))
                .toList();
    }

    record Facts(List<Column> columns, List<@Nullable Object> values) {
        public @Nullable Object get(Column column) {
            return values.get(columns.indexOf(column));
        }

        /** The column's value as an integer, or 0 for None. */
        public int whole(Column column) {
            return get(column) instanceof Number number ? (int) Math.min(Integer.MAX_VALUE, number.longValue()) : 0;
        }

        public Optional<String> text(Column column) {
            return Optional.ofNullable(get(column)).map(Object::toString);
        }
    }

    /**
     * Called before anything goes to a database or the network. In a preview it throws, until the user has agreed.
     *
     * @param place in words that follow "contact", with no secret in them
     */
    default void contact(String place) {}

    /** Called before a step looks at a file, a folder or a pattern, so that a preview can tell when it is out of date.
     *
     * @param isData false for a part of the project, such as its code */
    default void dependsOn(DataFile path, boolean isData) {}

    /**
     * Tells how far some long work is, and throws once it is cancelled.
     *
     * @param fraction from 0 to 1, or -1 if it is not known
     */
    default void progress(String activity, double fraction) {}

    /** The remote files that have been listed and fetched so far. */
    default RemoteReads remoteReads() {
        return remember(RemoteReads.class, RemoteReads.class, () -> new RemoteReads(this::temporaryFile, false));
    }

    default void contact(DatabaseLink database) {
        contact(database.describe());
    }

    /** An unused path in a folder that is deleted when the engine stops. */
    default Path temporaryFile() {
        throw new IllegalStateException("no file can be made here");
    }

    /** The executor for code that SQL cannot express. */
    default CodeExecutor scripting() {
        throw new IllegalStateException("no code can run here");
    }
}
