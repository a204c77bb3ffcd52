package dev.pintail.step.combine;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Table;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.SourceCodeType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class Sql {
    private static final String INPUT = "input";
    /** A text, a comment or an alias, which name no column; a quoted identifier; or a word that calls no function. */
    private static final Pattern TOKEN = Pattern.compile(
            "(?is)'[^']*'|--[^\\n]*|/\\*.*?\\*/|\\bas\\s+(?:\"[^\"]*\"|\\w+)|\"((?:[^\"]|\"\")++)\"|([\\p{L}_][\\p{L}\\p{N}_]*+)(?!\\s*\\()|\\w+");

    private static final Option<String> QUERY = Option.of(
            "query",
            "Query",
            new SourceCodeType("SQL"),
            "One SELECT in DuckDB's dialect. The step's input is the table input.");
    private static final Option<List<Table>> TABLES = Option.of(
                    "tables",
                    "Further tables",
                    new ListType<>(OptionType.TABLE),
                    "Each is a table under its step's id, with _ for the dot before a port.")
            .orElse(List.of());

    public static final StepType TYPE = StepType.named(
                    "sql", "SQL query", StepCategory.COMBINE, "mdi2d-database-search-outline")
            .help("""
                    Runs one SELECT over its inputs. It can reach no file, database or extension. The parameters are the
                    columns of the one-row table parameters. Without ORDER BY, grouped or joined rows are sorted by all columns.""")
            .aliases("query", "duckdb")
            .options(QUERY, TABLES)
            .example("""
                    {"query": "SELECT Campaign, max(Clicks) AS Best FROM input GROUP BY ALL"}""", """
                    Campaign, Clicks
                    "Sale", 4
                    "Brand", 3
                    "Sale", 1
                    """, """
                    Campaign, Best
                    "Brand", 3
                    "Sale", 4
                    """)
            .lower(Sql::lower);

    private Sql() {}

    private static Table lower(LoweringContext step) {
        Map<String, Table> tables = new LinkedHashMap<>(Map.of(INPUT, step.input()));
        List<@Nullable Object> references = Json.items(step.options().stored(TABLES));
        for (int i = 0; i < references.size(); i++) {
            String name = String.valueOf(references.get(i)).replace('.', '_');
            if (tables.put(name, step.get(TABLES).get(i).inStep(step.id())) != null) {
                throw step.refuse(
                        TABLES, "Two tables would be named " + Wording.quote(name) + ".", "Rename one of the steps.");
            }
        }
        tables.values().forEach(table -> step.mentions(table, identifiers(step.get(QUERY), table)));
        if (!step.parameters().values().isEmpty()) {
            RowBuilder row = step.row(Table.single(step.id()));
            step.parameters().asMeta().forEach(row::set);
            tables.putIfAbsent(Project.PARAMETERS, row.finish());
        }
        return step.about(QUERY, () -> step.planning().select(step.id(), step.get(QUERY), tables));
    }

    /** The query's words that may name the table's columns. SQL ignores case by itself, so that is left as it is. */
    private static List<String> identifiers(String query, Table table) {
        List<String> names = table.schema().names();
        return TOKEN.matcher(query)
                .results()
                .flatMap(token -> Stream.of(token.group(1), token.group(2)).filter(Objects::nonNull))
                .map(word -> word.replace("\"\"", "\""))
                .distinct()
                .map(word -> names.stream()
                        .filter(word::equalsIgnoreCase)
                        .findFirst()
                        .orElse(word))
                .toList();
    }
}
