package dev.pintail.engine;

import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbSql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of an output, which the engine holds in a table until Pintail has delivered them. */
public record BufferedRows(Session session, String table, List<Field> fields, long count) {
    private static final int CELLS_A_PAGE = 200_000;

    public interface Receiver<E extends Exception> {
        void accept(List<@Nullable Object> row) throws E;
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** Hands on each row in order, with nested values as JSON text. */
    public <E extends Exception> void forEach(Receiver<E> receiver) throws E {
        List<Type> types = fields.stream()
                .map(field -> field.type().is(Type.Kind.LIST) ? Type.JSON : field.type())
                .toList();
        long page = Math.max(1, CELLS_A_PAGE / Math.max(1, fields.size()));
        for (long from = 0; from < count; from += page) {
            for (List<@Nullable Object> row :
                    session.manyRows(DuckDbSql.page(table, fields, from, Math.min(count, from + page)), types)) {
                receiver.accept(row);
            }
        }
    }
}
