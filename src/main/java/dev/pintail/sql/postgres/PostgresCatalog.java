package dev.pintail.sql.postgres;

import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.Output;
import dev.pintail.plan.Source;
import dev.pintail.sql.NameAllocator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a project's database says at the time of an export.
 *
 * @param searchPath the schemas in which a query's names are found
 * @param relations the names of the tables and views on that path, which no name of the script may hide
 * @param targets by the name that a step gives
 */
public record PostgresCatalog(
        String database,
        List<String> searchPath,
        List<String> relations,
        Map<DatabaseLink.Selection, Input> inputs,
        Map<String, Target> targets) {
    /** Gives the database's name, its encoding, and what tells it from a copy. */
    public static final String FACTS =
            "SELECT current_database(), current_setting('server_encoding'), extract(epoch FROM pg_postmaster_start_time())";

    public static final String SEARCH_PATH = "SELECT unnest(current_schemas(false))";

    public static final String RELATIONS =
            "SELECT relname FROM pg_class WHERE relkind IN ('r', 'p', 'v', 'm', 'f', 'S') AND pg_table_is_visible(oid) ORDER BY 1";

    /** @param from a table's name with its schema, or a query with its parameters filled in */
    public record Input(String from, List<InputColumn> columns) {}

    /** @param base the type behind a domain, or else the type itself */
    public record InputColumn(String name, String type, String base) {}

    /** @param name the schema and the table */
    public record Target(List<String> name, boolean exists) {}

    /** One row with the type and the base type of each of so many columns, for which no row of the query is read. */
    public static String types(String query, int columns) {
        List<String> names =
                IntStream.rangeClosed(1, columns).mapToObj(i -> "c" + i).toList();
        return names.stream()
                        .map(name -> "pg_typeof(" + name + ")::text || '|' || pg_typeof(coalesce(" + name + ", NULL))")
                        .collect(Collectors.joining(", ", "SELECT ", ""))
                + " FROM (SELECT) AS one LEFT JOIN (\n" + PostgresSources.withoutEnding(query) + "\n) AS q("
                + String.join(", ", names) + ") ON false";
    }

    public static String table(List<String> name) {
        return PostgresText.exactNames(name, ".");
    }

    /** Keeps a script's own names apart from those of the database, and of the tables that it will create. */
    void reserve(NameAllocator names) {
        Stream.concat(relations.stream(), targets.values().stream().map(target -> target.name.get(1)))
                .distinct()
                .forEach(names::fresh);
    }

    Input input(Source.Remote source) {
        return Objects.requireNonNull(inputs.get(source.selection()));
    }

    Target target(Output.DatabaseTable table) {
        return Objects.requireNonNull(targets.get(table.name()));
    }
}
