package dev.pintail.connector.jdbc;

import static dev.pintail.connector.jdbc.JdbcConnection.bound;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.BufferedRows;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Type.Kind;
import dev.pintail.sql.duckdb.BufferedRowsSql;
import dev.pintail.sql.jdbc.JdbcSql;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Updates or deletes a table's rows by their keys. A bundled database joins the table to a temporary one, and any other
 * gets batches of standard statements. A key that the database takes for another, as under a case-insensitive collation,
 * is refused.
 */
final class KeyedUpdates {
    private static final String STAGE = "pintail_stage";
    private static final String DISTINCT = "pintail_keys";
    private static final int KEYS_A_QUERY = 250;

    private final JdbcTable table;
    private final JdbcConnection connection;
    private final JdbcSql sql;
    private final JdbcBulkLoader loader;
    private final BufferedRows rows;
    private final List<String> keys;
    private final List<JdbcColumn> keyColumns;
    private final List<String> textKeys;
    private final LongFunction<String> place;
    private long updated;

    /** Tests a sent key and a stored one that the database takes for it, both in canonical form. */
    private interface KeyMatcher {
        boolean test(List<@Nullable Object> sent, List<@Nullable Object> stored);
    }

    /** @param place for a row's index, its file and line in brackets, or nothing */
    KeyedUpdates(JdbcTable table, BufferedRows rows, List<String> keys, LongFunction<String> place) {
        this.table = table;
        this.connection = table.connection();
        this.sql = connection.sql;
        this.loader = new JdbcBulkLoader(connection);
        this.rows = rows;
        this.keys = keys;
        this.keyColumns =
                keys.stream().map(key -> table.column(key).orElseThrow()).toList();
        this.textKeys = keys.stream()
                .filter(key -> connection.product == Product.SQLITE
                        || table.column(key).orElseThrow().kind() == Kind.TEXT)
                .toList();
        this.place = place;
    }

    private static List<@Nullable Object> pick(List<@Nullable Object> row, List<Integer> indexes) {
        List<@Nullable Object> picked = new ArrayList<>();
        indexes.forEach(index -> picked.add(row.get(index)));
        return picked;
    }

    private static List<Integer> indexes(BufferedRows rows, List<String> columns) {
        return columns.stream().map(rows.names()::indexOf).toList();
    }

    private BufferedRows distinctKeys(BufferedRows of) {
        List<Integer> indexes = indexes(of, keys);
        List<Field> fields = indexes.stream().map(of.fields()::get).toList();
        return JdbcBulkLoader.derived(of, DISTINCT, BufferedRowsSql.distinct(DISTINCT, of.table(), indexes), fields);
    }

    private Set<List<@Nullable Object>> keySet(BufferedRows distinct) {
        Set<List<@Nullable Object>> all = new HashSet<>();
        distinct.forEach(key -> all.add(JdbcValueComparator.key(key, keyColumns)));
        return all;
    }

    /** Whether other rows may have a key that these rows have. */
    boolean mayOverlap(BufferedRows others) {
        return !others.names().containsAll(keys)
                || !Collections.disjoint(keySet(distinctKeys(others)), keySet(distinctKeys(rows)));
    }

    /** Deletes the table's rows whose keys occur in the rows, and returns their number. */
    long delete(ForeignKeyCheck references) throws SQLException, IOException {
        BufferedRows distinct = distinctKeys(rows);
        Set<List<@Nullable Object>> wanted = keySet(distinct);
        KeyMatcher isWanted = (sent, stored) -> wanted.contains(stored);
        long[] deleted = {0};
        if (!connection.product.isBundled()) {
            JdbcBulkLoader.inBatches(distinct, KEYS_A_QUERY, batch -> {
                if (!textKeys.isEmpty()) {
                    lookUp(batch, isWanted);
                }
                deleted[0] += references.delete(sql.keysAmong(keys, parameters(batch)));
            });
            return deleted[0];
        }
        connection.execute(sql.createLike(STAGE, table.name(), keys));
        loader.load(STAGE, keyColumns, distinct);
        requireTimesSpeltAlike();
        // One statement for each set of non-None keys, since a join that lets None match cannot use a hash table.
        for (List<String> given : wanted.stream().map(this::given).distinct().toList()) {
            requireExactJoin(given, isWanted);
            deleted[0] += references.delete(bound(sql.keysIn(STAGE, keys, given)));
        }
        connection.execute(sql.dropTemporary(STAGE));
        return deleted[0];
    }

    /** SQLite would take such keys for different ones, and so keep the old row beside the new. */
    private void requireTimesSpeltAlike() throws SQLException, IOException {
        for (String key : connection.product == Product.SQLITE ? keys : List.<String>of()) {
            for (List<String> pair : connection.texts(sql.respeltTime(table.name(), STAGE, key))) {
                throw Diagnostic.failed("The table spells the key " + Wording.quote(pair.get(0)) + " as "
                                + Wording.quote(pair.get(1)) + ", so SQLite would keep both rows.")
                        .withHint("Make " + Wording.quote(key) + " text in the table's spelling, with strftime.")
                        .error();
            }
        }
    }

    private List<String> given(List<@Nullable Object> key) {
        return keys.stream().filter(name -> key.get(keys.indexOf(name)) != null).toList();
    }

    /** @param part all the rows, or some of them */
    void upsert(BufferedRows part) throws SQLException, IOException {
        List<String> columns = part.names();
        List<String> others =
                columns.stream().filter(column -> !keys.contains(column)).toList();
        requireDistinct(part);
        if (!connection.product.isBundled()) {
            JdbcBulkLoader.inBatches(part, KEYS_A_QUERY, batch -> upsertBatch(batch, others));
            return;
        }
        connection.execute(sql.createLike(STAGE, table.name(), columns));
        loader.load(STAGE, table.columnsFor(part.fields()), part);
        requireTimesSpeltAlike();
        if (!others.isEmpty()) {
            connection.execute(sql.updateFrom(table.name(), STAGE, others, keys));
        }
        updated += part.count() - connection.execute(sql.insertFrom(table.name(), STAGE, columns, keys));
        // Afterwards, so that two new keys are compared with each other too.
        requireExactJoin(keys, List::equals);
        connection.execute(sql.dropTemporary(STAGE));
    }

    /** How many of the upserted rows had a key that was there already. */
    long updated() {
        return updated;
    }

    /** The step has found no key twice, but texts such as 1.5 and 1.50 are one key in a column of another type. */
    private void requireDistinct(BufferedRows part) {
        List<Integer> indexes = indexes(part, keys);
        if (IntStream.range(0, keys.size())
                .noneMatch(i -> part.fields().get(indexes.get(i)).type().is(Kind.TEXT)
                        && !keyColumns.get(i).typeName().matches("n?varchar.*|.*text"))) {
            return;
        }
        Map<List<@Nullable Object>, List<@Nullable Object>> spellings = new HashMap<>();
        part.forEach(row -> {
            List<@Nullable Object> key = pick(row, indexes);
            List<@Nullable Object> other = spellings.put(JdbcValueComparator.key(key, keyColumns), key);
            if (other != null) {
                throw takenFor(key, spellings.size(), other);
            }
        });
    }

    private void upsertBatch(List<List<@Nullable Object>> batch, List<String> others) throws SQLException, IOException {
        List<Integer> keyIndexes = indexes(rows, keys);
        List<List<@Nullable Object>> batchKeys =
                batch.stream().map(row -> pick(row, keyIndexes)).toList();
        BitSet found = lookUp(batchKeys, List::equals);
        List<Integer> order =
                indexes(rows, Stream.concat(others.stream(), keys.stream()).toList());
        if (!others.isEmpty()) {
            List<List<@Nullable Object>> changed =
                    found.stream().mapToObj(i -> pick(batch.get(i), order)).toList();
            List<Field> fields = order.stream().map(rows.fields()::get).toList();
            executeBatch(sql.update(table.name(), others, keys), fields, changed);
        }
        updated += found.cardinality();
        found.flip(0, batch.size());
        List<List<@Nullable Object>> added = found.stream().mapToObj(batch::get).toList();
        executeBatch(sql.insert(table.name(), rows.names()), rows.fields(), added);
        if (!textKeys.isEmpty() && found.cardinality() > 1) {
            lookUp(found.stream().mapToObj(batchKeys::get).toList(), List::equals);
        }
    }

    private void executeBatch(String statement, List<Field> fields, List<List<@Nullable Object>> batch)
            throws SQLException, IOException {
        try (PreparedStatement prepared = connection.jdbc.prepareStatement(statement)) {
            loader.executeBatch(prepared, table.columnsFor(fields), batch);
        }
    }

    private List<List<@Nullable Object>> parameters(List<List<@Nullable Object>> batch) {
        return batch.stream().map(key -> loader.parameters(key, keyColumns)).toList();
    }

    /** Which of these keys the table has. */
    private BitSet lookUp(List<List<@Nullable Object>> batch, KeyMatcher accepted) throws SQLException, IOException {
        return connection.query(sql.matches(table.name(), keys, parameters(batch)), 0, result -> {
            BitSet found = new BitSet();
            List<JdbcColumn> columns = JdbcColumn.of(result, connection).subList(0, keys.size());
            while (result.next()) {
                List<@Nullable Object> stored = JdbcColumn.values(columns, result);
                int index = result.getInt(keys.size() + 1);
                require(batch.get(index), stored, accepted);
                found.set(index);
            }
            return found;
        });
    }

    private void requireExactJoin(List<String> given, KeyMatcher accepted) throws SQLException, IOException {
        List<String> texts = given.stream().filter(textKeys::contains).toList();
        if (texts.isEmpty()) {
            return;
        }
        connection.query(bound(sql.looseMatches(table.name(), STAGE, keys, given, texts)), 0, result -> {
            List<JdbcColumn> columns = JdbcColumn.of(result, connection);
            while (result.next()) {
                List<@Nullable Object> both = JdbcColumn.values(columns, result);
                require(both.subList(keys.size(), both.size()), both.subList(0, keys.size()), accepted);
            }
            return true;
        });
    }

    private void require(List<@Nullable Object> sent, List<@Nullable Object> stored, KeyMatcher accepted) {
        List<@Nullable Object> key = JdbcValueComparator.key(sent, keyColumns);
        if (accepted.test(key, JdbcValueComparator.key(stored, keyColumns))) {
            return;
        }
        List<Integer> indexes = indexes(rows, keys);
        long[] index = {0};
        rows.forEach(row -> {
            if (JdbcValueComparator.key(pick(row, indexes), keyColumns).equals(key)) {
                throw takenFor(sent, index[0], stored);
            }
            index[0]++;
        });
        throw takenFor(sent, index[0], stored);
    }

    private DiagnosticException takenFor(List<@Nullable Object> sent, long row, List<@Nullable Object> stored) {
        return Diagnostic.failed("The database takes the key " + shown(sent) + place.apply(row)
                        + " for the different key " + shown(stored) + ".")
                .withHint("Spell them alike, or give the column a collation that tells them apart.")
                .error();
    }

    private static String shown(List<@Nullable Object> key) {
        return key.stream().map(JdbcValueComparator::shown).collect(Collectors.joining(", "));
    }
}
