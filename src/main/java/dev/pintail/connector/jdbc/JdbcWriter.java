package dev.pintail.connector.jdbc;

import static dev.pintail.connector.jdbc.JdbcConnection.bound;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.BufferedRows;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.Output.DatabaseTable.Mode;
import dev.pintail.plan.ReplaceScope;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.BufferedRowsSql;
import dev.pintail.sql.jdbc.CatalogQueries;
import dev.pintail.sql.jdbc.JdbcSql;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes rows to a table of another database, within its connection's transaction. */
public final class JdbcWriter {
    private static final int MOST_CELLS_SHOWN = 12;

    private final JdbcConnection connection;
    private final JdbcSql sql;
    private final Output.DatabaseTable target;
    private final ReplaceScope replacement;
    private final BufferedRows rows;
    private final List<String> columns;
    private final String subject;

    /** @param created whether this write has made the table, which is then empty */
    private record Opened(JdbcTable table, boolean created) {}

    public JdbcWriter(JdbcConnection connection, Output.DatabaseTable target, BufferedRows rows) {
        this.connection = connection.under(rows.session().monitor());
        this.sql = connection.sql;
        this.target = target;
        this.replacement = target.replacement();
        this.rows = rows;
        this.columns = rows.names();
        this.subject = "The table " + Wording.quote(target.name());
    }

    /** @param open all the run's connections */
    public RowChanges write(Collection<JdbcConnection> open) {
        return connection.attempt("did not take the rows", () -> {
            for (JdbcConnection other : open) {
                requireUnwrittenBy(other);
            }
            Opened opened = open();
            JdbcTable table = opened.table;
            List<JdbcColumn> targets = requireColumns(table);
            for (int i = 0; i < targets.size(); i++) {
                JdbcColumn column = targets.get(i);
                RoundTripCheck.Misfit misfit = (row, value, outcome) -> misfit(column, row, value, outcome, opened);
                new RoundTripCheck(table.connection(), table.name(), column, misfit).require(rows, i);
                refuseNoneAsNow(table, column, i);
            }
            long deleted = clear(opened);
            JdbcBulkLoader loader = new JdbcBulkLoader(table.connection());
            KeyedUpdates upserts = target.mode() == Mode.UPSERT && !opened.created
                    ? new KeyedUpdates(table, rows, target.keys(), this::place)
                    : null;
            JdbcBulkLoader.Sender<BufferedRows> sender =
                    upserts != null ? upserts::upsert : part -> loader.load(table.name(), targets, part);
            loader.locating(rows, sender, () -> clear(open()), this::refused);
            connection.appends |= target.mode() == Mode.APPEND;
            List<BufferedRows> written = connection.written.computeIfAbsent(table.id(), unused -> new ArrayList<>());
            written.add(rows);
            long updated = upserts == null ? 0 : upserts.updated();
            return new RowChanges(rows.count() - updated, updated, deleted);
        });
    }

    /** Neither transaction would see the other's rows, and this one might wait for the other's locks for ever. */
    private void requireUnwrittenBy(JdbcConnection other) throws SQLException, IOException {
        if (other.equals(connection) || !TableOverwriteCheck.areOneDatabase(connection, other)) {
            return;
        }
        List<String> id = connection.product == Product.POSTGRESQL
                ? JdbcTable.postgresId(connection, target.name())
                : JdbcTable.id(connection, target.name());
        if (other.written.containsKey(id) || other.staged.contains(id)) {
            throw Diagnostic.failed(subject + " is also written by an earlier step, through another connection.")
                    .withHint("Give both steps the same 'url' and 'user'.")
                    .inOption("url")
                    .error();
        }
    }

    /** Finds the table, or makes it. */
    private Opened open() throws SQLException, IOException {
        List<String> parts = JdbcSql.parts(target.name());
        for (String part : parts) {
            requireShort(part, connection.jdbc.getMetaData().getMaxTableNameLength());
        }
        StagedTables staged = connection.staged;
        Optional<String> stagedName = staged.find(target.name());
        // A table that this connection has looked at could not be renamed by the other.
        JdbcConnection on = stagedName.isPresent() || (replacement.recreate() && staged.areNeeded())
                ? staged.connection()
                : connection;
        Optional<JdbcTable> found = JdbcTable.find(on, stagedName.orElse(target.name()));
        if (found.isPresent()) {
            requireWritable(found.get());
            if (!replacement.recreate()) {
                return new Opened(found.get(), false);
            }
            new ForeignKeyCheck(found.get()).requireNone();
        }
        return new Opened(create(found), true);
    }

    private void requireWritable(JdbcTable table) throws SQLException, IOException {
        JdbcConnection on = table.connection();
        if (target.mode() == Mode.CREATE) {
            throw Diagnostic.failed(subject + " is there already.")
                    .withHint("Set 'mode' to replace, append or upsert.")
                    .inOption("mode")
                    .error();
        } else if (on.product == Product.MYSQL && !replacement.recreate()) {
            for (List<String> engine : on.texts(CatalogQueries.MYSQL_UNSAFE_ENGINE, table.schema(), table.own())) {
                throw Diagnostic.failed(subject + " has the engine " + engine.get(0)
                                + ", which cannot take back the writes of a run that fails.")
                        .withHint("Change its engine to InnoDB.")
                        .error();
            }
        }
        if (target.mode() != Mode.REPLACE) {
            return;
        } else if (connection.staged.areNeeded() && isView(table)) {
            // These databases do not tell which foreign keys lead to the table behind it.
            throw Diagnostic.failed(Wording.quote(target.name()) + " is a view.")
                    .withHint("Name the table whose rows are to be replaced.")
                    .inOption("table")
                    .error();
        }
        boolean whole = replacement.where().isEmpty();
        if (!whole) {
            requireColumns(table);
        }
        for (BufferedRows earlier : connection.written.getOrDefault(table.id(), List.of())) {
            if (whole || keys(table).mayOverlap(earlier)) {
                throw Diagnostic.failed(subject + " would lose rows that an earlier step of this run has written.")
                        .withHint("Stack the rows and write them in one step, or set 'mode' to append.")
                        .inOption("mode")
                        .error();
            }
        }
        if (whole && rows.count() == 0 && !replacement.allowEmpty() && on.hasRows(bound(sql.anyRow(table.name())))) {
            throw Diagnostic.failed(subject + " would be emptied, since no rows reach this step.")
                    .withHint("If that is meant, set 'allow_empty'.")
                    .withFix(new Fix("Empty the table", "allow_empty", true))
                    .inOption("allow_empty")
                    .error();
        }
    }

    private static boolean isView(JdbcTable table) throws SQLException, IOException {
        JdbcConnection on = table.connection();
        return on.tolerating(() -> on.hasRows(bound(CatalogQueries.VIEW_DEFINITION, table.schema(), table.own())))
                .orElse(false);
    }

    private JdbcTable create(Optional<JdbcTable> replaced) throws SQLException, IOException {
        for (String column : columns) {
            requireShort(column, connection.jdbc.getMetaData().getMaxColumnNameLength());
        }
        JdbcConnection on = connection;
        String name = target.name();
        if (connection.staged.areNeeded()) {
            on = connection.staged.connection();
            name = connection.staged.add(name, replaced.isPresent());
        } else if (replaced.isPresent()) {
            connection.execute(sql.drop(name));
            if (connection.product == Product.POSTGRESQL) {
                // A bare name would be made in the first schema on the search path, wherever the old table was.
                name = JdbcSql.dotted(replaced.get().id());
            }
        }
        JdbcTypeMapping types = new JdbcTypeMapping(on);
        List<String> keys = target.keys().isEmpty() ? replacement.where() : target.keys();
        List<String> declarations = new ArrayList<>();
        for (Field field : rows.fields()) {
            declarations.add(types.of(field.type(), keys.contains(field.name()) ? keys.size() : 0));
        }
        on.execute(sql.create(name, columns, declarations, target.keys(), false));
        return JdbcTable.find(on, name).orElseThrow();
    }

    /** PostgreSQL would cut the name, which might then be another's. */
    private void requireShort(String name, int longest) {
        boolean bytes = connection.product != Product.MYSQL;
        if (longest > 0 && (bytes ? name.getBytes(StandardCharsets.UTF_8).length : name.length()) > longest) {
            throw Diagnostic.failed("The name " + Wording.quote(name) + " is longer than the database's "
                            + Wording.count(longest, bytes ? "byte" : "character") + ".")
                    .withHint("Choose a shorter one.")
                    .error();
        }
    }

    private List<JdbcColumn> requireColumns(JdbcTable table) {
        Map<JdbcColumn, String> taken = new LinkedHashMap<>();
        for (String name : columns) {
            JdbcColumn column = table.column(name)
                    .orElseThrow(() -> orRecreate(
                                    Diagnostic.failed(subject + " has no column " + Wording.quote(name) + "."),
                                    "Rename or remove the column first, or add it to the table.")
                            .error());
            String other = taken.put(column, name);
            if (other != null) {
                throw Diagnostic.failed("The database takes the columns " + Wording.quote(other) + " and "
                                + Wording.quote(name) + " for one.")
                        .withHint("Rename or remove one of them first.")
                        .error();
            }
        }
        return List.copyOf(taken.keySet());
    }

    /** Even in strict mode, MySQL stores the current time for NULL in a TIMESTAMP NOT NULL column. */
    private void refuseNoneAsNow(JdbcTable table, JdbcColumn column, int index) throws SQLException, IOException {
        if (connection.product != Product.MYSQL
                || !column.typeName().equals("timestamp")
                || isNullable(table, column)) {
            return;
        }
        String firstNone = BufferedRowsSql.firstNone(rows.table(), index);
        if (rows.session().rows(firstNone, List.of(Type.INTEGER)).get(0).get(0) instanceof Long row) {
            throw Diagnostic.failed(subject + " would store the current time for None in "
                            + Wording.quote(column.name()) + place(row) + ".")
                    .withHint("Fill it in, or let the column hold NULL.")
                    .error();
        }
    }

    private boolean isNullable(JdbcTable table, JdbcColumn column) throws SQLException, IOException {
        JdbcConnection.Reader<Integer> nullability = none -> none.getMetaData().isNullable(column.index());
        return table.connection().query(bound(sql.noRows(table.name())), 1, nullability)
                == ResultSetMetaData.columnNullable;
    }

    private KeyedUpdates keys(JdbcTable table) {
        return new KeyedUpdates(table, rows, replacement.where(), this::place);
    }

    /** Deletes the rows that are replaced, and returns their number. */
    private long clear(Opened opened) throws SQLException, IOException {
        if (target.mode() != Mode.REPLACE || opened.created) {
            return 0;
        }
        ForeignKeyCheck references = new ForeignKeyCheck(opened.table);
        return replacement.where().isEmpty()
                ? references.delete(bound(JdbcSql.ALL_ROWS))
                : keys(opened.table).delete(references);
    }

    private String place(long row) {
        return " (" + target.places().apply(row).orElse("row " + Wording.number(row + 1)) + ")";
    }

    private DiagnosticException misfit(JdbcColumn column, long row, Object value, String outcome, Opened opened) {
        Diagnostic misfit = Diagnostic.failed(subject + " has " + Wording.quote(column.name()) + " as "
                + column.declaration() + ", which cannot hold " + JdbcValueComparator.shown(value) + place(row)
                + ". It " + outcome + ".");
        return (opened.created
                        ? misfit.withHint("Round the values first, or make them text.")
                        : orRecreate(misfit, "Convert or round the values first, or change the column's type."))
                .error();
    }

    private Diagnostic orRecreate(Diagnostic misfit, String hint) {
        return target.mode() == Mode.REPLACE && replacement.where().isEmpty()
                ? misfit.withHint(hint + " Or set 'recreate' to drop the table, with its keys, indexes and grants.")
                        .withFix(new Fix("Drop the table and make it again", "recreate", true))
                : misfit.withHint(hint);
    }

    private DiagnosticException refused(long index, List<@Nullable Object> row, String complaint) {
        String cells = IntStream.range(0, row.size())
                .boxed()
                .sorted(Comparator.comparing(i -> row.size() > MOST_CELLS_SHOWN && !complaint.contains(columns.get(i))))
                .limit(MOST_CELLS_SHOWN)
                .map(i -> columns.get(i) + " = " + JdbcValueComparator.shown(row.get(i)))
                .collect(Collectors.joining(", "));
        return Diagnostic.failed(
                        subject + " does not take the row with " + cells + place(index) + ": " + complaint + ".")
                .error();
    }
}
