package dev.pintail.workspace.testing;

import dev.pintail.diagnostic.Sha256;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A small table in memory. */
record Rows(List<String> names, List<Type> types, List<List<@Nullable Object>> rows) {
    static Rows of(Table table, Probe probe) {
        List<Field> fields = table.schema().fields();
        // A query needs a column, though a table may have none.
        Block block = new Block();
        List<Column> columns = fields.isEmpty()
                ? List.of(block.define("row", Exprs.TRUE))
                : table.schema().columns();
        return new Rows(
                table.schema().names(),
                fields.stream().map(Field::type).toList(),
                probe.rows(table.compute(block).query(columns)));
    }

    /** @param columns as {@link #columns} gives them */
    static Rows parse(@Nullable Object columns, String lines) {
        Map<String, @Nullable Object> declared = Json.members(columns);
        List<String> names = List.copyOf(declared.keySet());
        List<Type> types = declared.values().stream()
                .map(name -> Cells.type(String.valueOf(name)))
                .toList();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        lines.lines().filter(line -> !line.isBlank()).forEach(line -> {
            Map<String, @Nullable Object> record = Json.members(Json.parse(line));
            if (!record.keySet().equals(declared.keySet())) {
                throw new IllegalArgumentException(
                        "row " + (rows.size() + 1) + " does not have the columns " + Wording.list(names));
            }
            List<@Nullable Object> row = new ArrayList<>();
            for (int i = 0; i < names.size(); i++) {
                row.add(Cells.fromJson(record.get(names.get(i)), types.get(i)));
            }
            rows.add(row);
        });
        return new Rows(names, types, rows);
    }

    /** From each column's name to its type. */
    Map<String, String> columns() {
        Map<String, String> columns = new LinkedHashMap<>();
        IntStream.range(0, names.size()).forEach(i -> columns.put(names.get(i), Cells.name(types.get(i))));
        return columns;
    }

    /** An object to a line, so that version control shows each row that has changed. */
    String lines() {
        StringBuilder text = new StringBuilder();
        for (List<@Nullable Object> row : rows) {
            Map<String, @Nullable Object> record = new LinkedHashMap<>();
            IntStream.range(0, names.size()).forEach(i -> record.put(names.get(i), Cells.toJson(row.get(i))));
            text.append(Json.oneLine(record)).append('\n');
        }
        return text.toString();
    }

    /** The rows as the source of a plan. */
    Table table(String step) {
        Block block = new Block();
        List<Field> loaded = new ArrayList<>();
        List<Field> shown = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Type type = types.get(i);
            // The engine takes a list only as JSON.
            Column column = Column.root(names.get(i), type.is(Type.Kind.LIST) ? Type.JSON : type);
            loaded.add(new Field(names.get(i), column));
            shown.add(new Field(
                    names.get(i),
                    type.is(Type.Kind.LIST) ? block.define(names.get(i), Exprs.cast(column, type)) : column));
        }
        List<Column> filler = names.isEmpty() ? List.of(Column.root("row", Type.BOOLEAN)) : List.of();
        String key = HexFormat.of().formatHex(Sha256.of(columns() + lines()));
        Source source = new Source.Supplied(
                key, "recorded rows", receiver -> rows.forEach(row -> receiver.accept(loadable(row))));
        return Table.scan(step, source, loaded, filler, List.of())
                .compute(block)
                .withFields(shown);
    }

    private @Nullable Object[] loadable(List<@Nullable Object> row) {
        @Nullable Object[] cells = new Object[Math.max(1, names.size())];
        for (int i = 0; i < names.size(); i++) {
            cells[i] = row.get(i) instanceof List ? Json.oneLine(Cells.toJson(row.get(i))) : row.get(i);
        }
        return cells;
    }
}
