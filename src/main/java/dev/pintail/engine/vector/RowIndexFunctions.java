package dev.pintail.engine.vector;

import dev.pintail.engine.FunctionRegistry;
import dev.pintail.format.memory.Memory;
import dev.pintail.plan.LookupIndex;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.duckdb.DuckDBScalarFunction;

/** The SQL functions that fill and probe a {@link RowIndex}. An index lasts as long as its session. */
public final class RowIndexFunctions {
    private final Map<Long, Map<Integer, RowIndex>> bySession = new ConcurrentHashMap<>();

    private final Map<Long, Map<Integer, BestRows>> bestBySession = new ConcurrentHashMap<>();

    public void define(FunctionRegistry functions) {
        functions.define(DuckDbFunctions.name(Op.OFFER_ROW), function -> {
            VectorFunction offer = (handle, operands, taken, rows) -> contests(handle)
                    .computeIfAbsent(
                            LookupIndex.of(handle).number(),
                            number -> new BestRows(function.type(), LookupIndex.columnOf(handle)))
                    .offer(operands[0], operands[1], operands[2], taken, rows);
            function.scalar(
                    true,
                    List.of(Type.INTEGER, Type.INTEGER, Type.INTEGER, function.type()),
                    null,
                    Type.BOOLEAN,
                    offer.asFunction());
        });
        functions.define(DuckDbFunctions.name(Op.IS_BEST_ROW), function -> {
            VectorFunction test = (handle, operands, won, rows) -> Objects.requireNonNull(
                            contests(handle).get(LookupIndex.of(handle).number()))
                    .test(operands[0], won, rows);
            function.scalar(true, List.of(Type.INTEGER, Type.INTEGER), null, Type.BOOLEAN, test.asFunction());
        });
        for (Op op : List.of(
                Op.PLACE_IN_INDEX, Op.FIND_IN_INDEX, Op.ENTER_IN_INDEX, Op.RECALL_IN_INDEX, Op.INTERN_IN_INDEX)) {
            functions.define(DuckDbFunctions.name(op), function -> {
                DuckDBScalarFunction body = kernel(op, Type.INTEGER).asFunction();
                function.scalar(true, List.of(Type.INTEGER), Type.TEXT, Type.INTEGER, body);
            });
        }
        functions.define(DuckDbFunctions.name(Op.STORE_IN_INDEX), function -> {
            DuckDBScalarFunction body =
                    kernel(Op.STORE_IN_INDEX, function.type()).asFunction();
            function.scalar(true, List.of(Type.INTEGER, Type.INTEGER, function.type()), null, Type.INTEGER, body);
        });
        functions.define(DuckDbFunctions.name(Op.CELL_IN_INDEX), function -> {
            DuckDBScalarFunction body =
                    kernel(Op.CELL_IN_INDEX, function.type()).asFunction();
            function.scalar(true, List.of(Type.INTEGER, Type.INTEGER), null, function.type(), body);
        });
    }

    /** @param cells the type of those that it stores or gives */
    VectorFunction kernel(Op op, Type cells) {
        int width = Vector.width(cells);
        return switch (op) {
            case FIND_IN_INDEX -> (handle, key, places, rows) -> index(handle).find(key, places, rows);
            case ENTER_IN_INDEX -> (handle, key, places, rows) -> index(handle).enter(key, places, rows);
            case RECALL_IN_INDEX -> (handle, key, places, rows) -> index(handle).recall(key, places, rows);
            case INTERN_IN_INDEX -> (handle, key, places, rows) -> index(handle).findOrAdd(key, places, rows, true);
            case PLACE_IN_INDEX -> (handle, key, places, rows) -> index(handle).findOrAdd(key, places, rows, false);
            case CELL_IN_INDEX ->
                (handle, places, values, rows) ->
                        index(handle).fetch(LookupIndex.columnOf(handle), places[0], values, width, rows);
            case STORE_IN_INDEX ->
                (handle, operands, same, rows) -> {
                    index(handle).store(LookupIndex.columnOf(handle), operands[0], operands[1], width, rows);
                    Memory.copyMemory(operands[0].data(), same.data(), (long) rows * Long.BYTES);
                };
            default -> throw new IllegalArgumentException(op.name());
        };
    }

    public void release(long session) {
        bySession.remove(session);
        bestBySession.remove(session);
    }

    private Map<Integer, BestRows> contests(long handle) {
        return bestBySession.computeIfAbsent(DuckDbFunctions.sessionOf(handle), session -> new ConcurrentHashMap<>());
    }

    private RowIndex index(long handle) {
        LookupIndex shape = LookupIndex.of(handle);
        return bySession
                .computeIfAbsent(DuckDbFunctions.sessionOf(handle), session -> new ConcurrentHashMap<>())
                .computeIfAbsent(shape.number(), number -> new RowIndex(shape));
    }
}
