package dev.pintail.sql.duckdb;

import dev.pintail.plan.Field;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.plan.optimize.ScanPlanner;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.RunScript;
import dev.pintail.sql.ScriptPrinter;
import dev.pintail.sql.SqlDialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints the statements of a run, for Pintail's own engine. */
final class RunPrinter extends ScriptPrinter {
    private final List<RunScript.Statement> statements = new ArrayList<>();
    private final Map<Column, Long> counters = new HashMap<>();
    private final Function<Rel.Scan, Optional<String>> loaded;
    private final ScanPlanner scanPlan;
    private final ToLongFunction<Rel.Scan> newTableFunction;

    private final IdentityHashMap<Rel.Scan, Long> tableFunctions = new IdentityHashMap<>();

    private final LongSupplier newCounter;
    private final Function<Output, String> target;

    RunPrinter(
            ScanPlanner scanPlan,
            Function<Rel.Scan, Optional<String>> loaded,
            ToLongFunction<Rel.Scan> newTableFunction,
            LongSupplier newCounter,
            Function<Output, String> target) {
        this.scanPlan = scanPlan;
        this.loaded = loaded;
        this.newTableFunction = newTableFunction;
        this.newCounter = newCounter;
        this.target = target;
    }

    RunScript script() {
        print(scanPlan.job(), List.of());
        return new RunScript(List.copyOf(statements), counters);
    }

    @Override
    public SqlDialect dialect() {
        return EmbeddedDuckDbDialect.INSTANCE;
    }

    @Override
    public Rows rows(Rel.Scan scan, List<String> names) {
        if (!scanPlan.scans().containsKey(scan)) {
            Rows rows = DuckDbSql.rows(scan, names, loaded.apply(scan));
            return scan.source() instanceof Source.JsonRecords ? counted(scan, rows) : rows;
        }
        tableFunctions.put(scan, newTableFunction.applyAsLong(scan));
        return new Rows(
                DuckDbFunctions.READ + "(" + tableFunctions.get(scan) + ")",
                DuckDbSql.loadedColumns(names.size()),
                Optional.of(DuckDbSql.ROW_INDEX));
    }

    /** Has a counter, under the scan's column of indexes, take the number of rows that the engine reads. */
    private Rows counted(Rel.Scan scan, Rows rows) {
        long counter = counter(scan.position());
        String from = "(FROM " + rows.from() + " WHERE " + RunScript.COUNT_FUNCTION + "(" + counter + "))";
        return new Rows(from, rows.cells(), rows.position());
    }

    @Override
    public Optional<String> onFailure(Rel.Check check, ExprPrinter exprs) {
        return Optional.of(
                check.action() == Rel.Check.Action.COUNT
                        ? RunScript.COUNT_FUNCTION + "(" + counter(check.failure()) + ")"
                        : dialect().failure(exprs.bare(Exprs.concat(RunScript.FAILED_CHECK + ": ", check.failure()))));
    }

    @Override
    public String gateName(Rel.Check check) {
        return counters.containsKey(check.failure())
                ? RunScript.COUNTER_COLUMN + counters.get(check.failure())
                : "checked";
    }

    @Override
    protected void add(String step, String sql, boolean heavy, @Nullable Output output) {
        statements.add(new RunScript.Statement(step, sql, heavy, false, output, null));
    }

    @Override
    protected boolean acts(Rel.Check check) {
        return true;
    }

    @Override
    protected boolean writesLast(Job job) {
        return false;
    }

    @Override
    protected void write(Output output, PrintedRelation relation) {
        String place = target.apply(output);
        ScanPlanner.Sink sink = scanPlan.sinks().get(output);
        if (sink != null) {
            sink(output, relation, sink, place);
        } else if (output.isHeld()) {
            List<Column> columns = output.table().schema().columns();
            add(output.step(), DuckDbSql.create("TEMP TABLE " + place, columns), false, null);
            String list = relation.exprs(dialect()).list(columns);
            String select = DuckDbFiles.ordered(output, relation, dialect(), list);
            add(output.step(), "INSERT INTO " + place + "\n" + select, true, output);
        } else {
            boolean streams = output.table().order().streaming()
                    && Rels.inputsFirst(List.of(output.table().rel())).stream()
                            .allMatch(rel -> Rels.isRowByRow(rel)
                                    || rel instanceof Rel.Scan
                                    || rel instanceof Rel.Union
                                    || (rel instanceof Rel.Window window
                                            && window.keys().isEmpty()
                                            && window.numbersRowsAsTheyCome()));
            if (streams) {
                add(output.step(), DuckDbFunctions.streaming(), false, null);
            }
            String copy = DuckDbFiles.copy(output, relation, dialect(), Quoting.text(place), false);
            boolean oneThread = streams
                    && Rels.scans(List.of(output.table().rel())).stream()
                            .allMatch(scan -> scan.source() instanceof Source.Delimited);
            statements.add(new RunScript.Statement(output.step(), copy, true, oneThread, output, null));
            add(output.step(), DuckDbFunctions.END_STREAMING, false, null);
        }
    }

    private void sink(Output output, PrintedRelation relation, ScanPlanner.Sink sink, String path) {
        List<Field> fields = output.table().schema().fields();
        long function = Objects.requireNonNull(tableFunctions.get(sink.source()));
        boolean gzip = output.isGzipped() && output.foreignCharset().isEmpty();
        boolean sorted = !sink.order().isEmpty();
        List<Expr> texts;
        RunScript.Sink target;
        if (output.format() instanceof Output.Csv csv) {
            texts = IntStream.range(0, fields.size())
                    .filter(i -> sink.sources().get(i) == ScanPlanner.Sink.COMPUTED)
                    .mapToObj(i -> DuckDbFiles.cell(fields.get(i)))
                    .toList();
            RunScript.Framing lines = new RunScript.Framing(DuckDbFiles.header(csv, fields) + "\n", "", "", "");
            OptionalLong formulas =
                    sink.formulas().stream().mapToLong(this::counter).findAny();
            target = new RunScript.Sink(function, path, csv.delimiter(), lines, gzip, formulas, sink.sources(), sorted);
        } else {
            texts = List.of(DuckDbFiles.object(fields));
            RunScript.Framing records = ((Output.JsonRecords) output.format()).array()
                    ? new RunScript.Framing("[\n\t", ",\n\t", "", "\n]\n")
                    : new RunScript.Framing("", "\n", "\n", "");
            List<Integer> sources = List.of(ScanPlanner.Sink.COMPUTED);
            target = new RunScript.Sink(
                    function, path, RunScript.Sink.VERBATIM, records, gzip, OptionalLong.empty(), sources, sorted);
        }
        ExprPrinter exprs = relation.exprs(dialect());
        String cells = texts.stream()
                .map(text ->
                        ", " + exprs.print(text.type().is(Type.Kind.DECIMAL) ? new Expr.Cast(text, Type.TEXT) : text)
                                + "::VARCHAR")
                .collect(Collectors.joining());
        String call = DuckDbFunctions.WRITE + "(" + function + ", "
                + exprs.print(sink.source().position()) + cells + ")";
        // A line's place grows with its row's index, and so breaks ties.
        String order = sorted ? exprs.orderBy(sink.order(), relation.name() + ".") + ", 1" : "";
        String sql = relation.with() + "SELECT " + (sorted ? call : "count(" + call + ")") + "\n"
                + relation.checkedFrom(dialect()) + order;
        statements.add(new RunScript.Statement(output.step(), sql, true, false, output, target));
    }

    private long counter(Column counted) {
        return counters.computeIfAbsent(counted, unused -> newCounter.getAsLong());
    }
}
