package dev.pintail.sql.postgres;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Output;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.sql.ExportPlan;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.NameAllocator;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.RelPrinter;
import dev.pintail.sql.SqlDialect;
import dev.pintail.sql.StatementContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One output's rows as a single SELECT over the database's tables, for a view or a dbt model. Its checks stop it by a failing cast. */
public final class PostgresSelect implements StatementContext {
    private final ExportPlan export;
    private final PostgresCatalog catalog;
    private final PostgresDialect dialect;
    private final NameAllocator relations = new NameAllocator();

    /** The common table expressions that hold the user's own SQL, and so must stay as they are. */
    private final List<String> sources = new ArrayList<>();

    /** The relations all of whose rows must be checked, though the result may not need them. */
    private final List<PrintedRelation> checked = new ArrayList<>();

    /** @param sameRun whether it keeps today's run id and time */
    public PostgresSelect(ExportPlan export, PostgresCatalog catalog, boolean sameRun) {
        this.dialect = new PostgresDialect(true, sameRun);
        this.export = export;
        this.catalog = catalog;
        catalog.reserve(relations);
    }

    /** Call either this or {@link #trialRows}, once. */
    public String text(Output output) {
        return text(output, exprs -> PostgresWrite.columns(output, exprs, false));
    }

    /** The same query, with each row as a JSON object. */
    public String trialRows(Output output) {
        return text(output, exprs -> exprs.print(PostgresExport.record(output)));
    }

    private String text(Output output, Function<ExprPrinter, String> columns) {
        Rel rel = output.table().rel();
        Set<String> steps =
                Rels.inputsFirst(List.of(rel)).stream().map(Rel::step).collect(Collectors.toSet());
        List<Rel> deadEnds = export.job().deadEnds().stream()
                .filter(check -> steps.contains(check.step()))
                .toList();
        List<SortKey> order = isSorted(output.table()) ? output.table().order().keys() : List.of();
        List<Query> queries =
                new ArrayList<>(List.of(new Query(rel, output.table().schema().columns(), order)));
        deadEnds.forEach(check -> queries.add(new Query(check, List.of(), List.of())));
        RelPrinter printer =
                new RelPrinter(relations, new Liveness(queries, PostgresSelect::acts), this, export.sections());
        PrintedRelation result = printer.print(rel);
        deadEnds.forEach(check -> store(check.step(), check.step() + "_rows", printer.print(check), List.of()));

        ExprPrinter exprs = result.exprs(dialect);
        StringJoiner where = new StringJoiner("\n  AND ", "\nWHERE ", "").setEmptyValue("");
        Optional.ofNullable(result.gate()).ifPresent(gate -> where.add(exprs.print(gate)));
        checked.forEach(relation -> where.add("(SELECT count(*) FROM " + relation.name() + ") >= 0"));
        List<PrintedRelation.Cte> ctes = Stream.concat(Stream.of(result), checked.stream())
                .flatMap(relation -> relation.ctes().stream())
                .distinct()
                .toList();
        String with = new PrintedRelation(result.name(), Map.of(), null, ctes, 0)
                .with(step -> export.headings().apply(step).get(0));
        String select =
                with.replaceFirst("^WITH\\s+", "") + "SELECT " + columns.apply(exprs) + "\nFROM " + result.name()
                        + where + exprs.orderBy(order, result.name() + ".").replaceFirst("^ ", "\n");
        return Quoting.comment("The rows of step " + Wording.quote(output.step()) + " of " + export.title()
                        + ", exported by Pintail for PostgreSQL 15 or later.")
                + "\nWITH\n" + String.join("", sources) + PostgresText.wrapped(dialect.functions.inlined(select))
                + "\n";
    }

    /** The order in which a table happens to give its rows is not worth a sort. */
    private boolean isSorted(Table table) {
        List<SortKey> keys = table.order().keys();
        boolean ofQuery = catalog.inputs().keySet().stream().anyMatch(DatabaseLink.Selection::isQuery);
        return !keys.isEmpty()
                && (ofQuery
                        || Rels.scans(List.of(table.rel())).stream()
                                .noneMatch(scan ->
                                        scan.position().equals(keys.get(0).column())));
    }

    private static boolean acts(Rel.Check check) {
        return check.action() != Rel.Check.Action.COUNT;
    }

    @Override
    public SqlDialect dialect() {
        return dialect;
    }

    @Override
    public boolean isForReading() {
        return true;
    }

    @Override
    public Rows rows(Rel.Scan scan, List<String> names) {
        Source.Remote source = (Source.Remote) scan.source();
        PostgresCatalog.Input input = catalog.input(source);
        String from = input.from();
        if (source.selection().isQuery()) {
            from = dialect.identifier(relations.fresh(scan.step() + "_source"));
            sources.add(from + PostgresSources.aliases(input) + " AS (\n" + input.from() + "\n),\n");
        }
        return new Rows(from, PostgresSources.cells(scan, input), Optional.empty());
    }

    @Override
    public Optional<String> onFailure(Rel.Check check, ExprPrinter exprs) {
        String advice = check.action() == Rel.Check.Action.REPLAN ? " " + ExportPrinter.EXPORT_AGAIN : "";
        return Optional.of(check)
                .filter(PostgresSelect::acts)
                .map(any -> dialect.failure(
                        exprs.bare(Exprs.concat(ExportPrinter.inStep(check.step(), ""), check.failure(), advice))));
    }

    /** A common table expression that is read twice is calculated once, and the count makes that read all rows. */
    @Override
    public PrintedRelation store(String step, String name, PrintedRelation relation, List<Column> columns) {
        if (relation.gate() == null) {
            return relation;
        }
        Map<Column, String> names = new LinkedHashMap<>();
        columns.forEach(column -> names.put(column, relation.columns().get(column)));
        String list = columns.isEmpty()
                ? SqlDialect.NO_COLUMNS
                : relation.exprs(dialect).list(columns);
        PrintedRelation.Cte rows = new PrintedRelation.Cte(
                dialect.identifier(relations.fresh(name)),
                step,
                "SELECT " + list + "\n" + relation.checkedFrom(dialect));
        checked.add(PrintedRelation.after(List.of(relation), rows, names, null));
        return checked.get(checked.size() - 1);
    }
}
