package dev.pintail.engine;

import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBScalarFunction;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.jspecify.annotations.Nullable;

/** Adds each function of ours to the database when a statement first names it, since most runs need few of them. */
public final class FunctionRegistry {
    private final DuckDBConnection connection;
    private final Set<String> added = new HashSet<>();
    private final Map<String, Adder> definitions = new HashMap<>();

    /** Adds one function. Those that exist for several types have the type in their name. */
    public interface Adder {
        void add(Signature function) throws SQLException;
    }

    /** A function that is being added. */
    public record Signature(DuckDBConnection connection, String name, Type type) {
        /**
         * @param effects whether it must be called once for each row, and just where it stands
         * @param further the type of any number of further parameters
         */
        public void scalar(
                boolean effects, List<Type> parameters, @Nullable Type further, Type result, DuckDBScalarFunction body)
                throws SQLException {
            try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction();
                    DuckDBLogicalType returned = logical(result);
                    DuckDBLogicalType rest = further == null ? null : logical(further)) {
                for (Type parameter : parameters) {
                    try (DuckDBLogicalType taken = logical(parameter)) {
                        function.withParameter(taken);
                    }
                }
                if (rest != null) {
                    function.withVarArgs(rest);
                }
                if (effects) {
                    function.withVolatile();
                }
                function.withName(name)
                        .withReturnType(returned)
                        .withVectorizedFunction(body)
                        .register(connection);
            }
        }
    }

    public static DuckDBLogicalType logical(Type type) throws SQLException {
        return type.is(Type.Kind.DECIMAL)
                ? DuckDBLogicalType.decimal(type.precision(), type.scale())
                : DuckDBLogicalType.of(DuckDBColumnType.valueOf(DuckDbFunctions.type(type)));
    }

    FunctionRegistry(DuckDBConnection connection) {
        this.connection = connection;
    }

    public FunctionRegistry define(String name, Adder definition) {
        definitions.put(name, definition);
        return this;
    }

    synchronized void provideFor(String sql) throws SQLException {
        for (DuckDbFunctions.Named function : DuckDbFunctions.namedIn(sql)) {
            Adder definition = definitions.get(function.family());
            if (definition != null && added.add(function.name())) {
                definition.add(new Signature(connection, function.name(), function.type()));
            }
        }
    }
}
