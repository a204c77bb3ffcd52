package dev.pintail.sql;

import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Prints the statements of a run or of an exported script. They differ only in where files go and how checks report. */
final class ScriptPrinter implements Statements {
    private final Names names = new Names();
    private final ExprPrinter exprs = new ExprPrinter(names);
    private final List<Script.Statement> statements = new ArrayList<>();
    private final Map<Column, Long> counters = new HashMap<>();
    private final Set<String> guarded = new HashSet<>();
    private final Function<Rel.Scan, Optional<String>> loaded;
    private final UnaryOperator<String> describeStep;
    private final LongSupplier newCounter;
    private final boolean export;

    ScriptPrinter(
            Function<Rel.Scan, Optional<String>> loaded,
            UnaryOperator<String> describeStep,
            LongSupplier newCounter,
            boolean export) {
        this.loaded = loaded;
        this.describeStep = describeStep;
        this.newCounter = newCounter;
        this.export = export;
    }

    Script print(Job job, Function<Output, String> target) {
        RelPrinter printer = new RelPrinter(names, new Liveness(job.queries(), this::acts), this);
        for (Rel check : job.deadEnds()) {
            Relation relation = printer.print(check);
            add(
                    check.step(),
                    relation.with(describeStep) + "SELECT count(*) AS rows_checked\n" + relation.checkedFrom(),
                    true,
                    null);
        }
        // A script cannot put its files in place together, so it writes none until all of its checks have passed.
        boolean staged = export && job.outputs().size() > 1;
        List<Relation> results = new ArrayList<>();
        for (Output output : job.outputs()) {
            Relation relation = printer.print(output.table().rel());
            results.add(
                    staged && !relation.ctes().isEmpty()
                            ? store(output.step(), relation, relation.columns())
                            : relation);
        }
        for (int i = 0; i < results.size(); i++) {
            copy(
                    job.outputs().get(i),
                    results.get(i),
                    target.apply(job.outputs().get(i)));
        }
        return new Script(List.copyOf(statements), counters);
    }

    private void copy(Output output, Relation relation, String target) {
        if (export) {
            Deque<String> folders = new ArrayDeque<>();
            for (Path folder = Path.of(target).getParent();
                    folder != null && !folder.endsWith("..") && !folder.endsWith(".") && folder.getFileName() != null;
                    folder = folder.getParent()) {
                folders.addFirst(folder.toString());
            }
            folders.stream()
                    .filter(guarded::add)
                    .forEach(folder -> add(
                            output.step(),
                            Quoting.comment("Makes the folder if it is not there.") + "\n"
                                    + DuckDbFiles.makeFolder(folder),
                            false,
                            null));
        }
        // Qualified, since a bare name in ORDER BY means an output column of that name.
        String order = exprs.orderBy(output.table().order().needed(), relation.name() + ".");
        UnaryOperator<String> select =
                columns -> relation.with(describeStep) + Quoting.comment(describeStep.apply(output.step()))
                        + "\nSELECT\n  " + columns + "\n" + relation.checkedFrom() + order;
        if (output.isHeld()) {
            List<Column> columns = output.table().schema().columns();
            add(output.step(), DuckDbSql.create("TEMP TABLE " + target, columns), false, null);
            add(output.step(), "INSERT INTO " + target + "\n" + select.apply(exprs.list(columns)), true, output);
            return;
        }
        DuckDbFiles.Copy copy = DuckDbFiles.copy(output, exprs);
        String compression = output.format() instanceof Output.Parquet
                ? "snappy"
                : output.isGzipped() && output.foreignCharset().isEmpty() ? "gzip" : "none";
        add(
                output.step(),
                "COPY (\n" + select.apply(copy.columns()).indent(2) + ") TO " + Quoting.text(DuckDbFiles.local(target))
                        + " (" + copy.options() + ", COMPRESSION " + compression + ", USE_TMP_FILE " + export + ")",
                true,
                output);
    }

    private void add(String step, String sql, boolean heavy, @Nullable Output output) {
        statements.add(new Script.Statement(step, sql, heavy, output));
    }

    private boolean acts(Rel.Check check) {
        return !export || check.action() != Rel.Check.Action.COUNT;
    }

    @Override
    public Optional<String> loaded(Rel.Scan scan) {
        if (export && scan.source() instanceof Source.Csv csv && !csv.header().isEmpty() && guarded.add(csv.key())) {
            add(
                    scan.step(),
                    Quoting.comment("Columns are read by position, so the header must not have changed.") + "\n"
                            + DuckDbFiles.headerGuard(scan.step(), csv),
                    false,
                    null);
        }
        return loaded.apply(scan);
    }

    @Override
    public boolean relativePaths() {
        return export;
    }

    @Override
    public Optional<String> onFailure(Rel.Check check) {
        if (!acts(check)) {
            return Optional.empty();
        } else if (check.action() == Rel.Check.Action.COUNT) {
            return Optional.of(Script.COUNT_FUNCTION + "("
                    + counters.computeIfAbsent(check.failure(), unused -> newCounter.getAsLong()) + ")");
        }
        String start = export ? "step " + Words.quote(check.step()) + ": " : Script.FAILED_CHECK + ": ";
        String end = check.action() == Rel.Check.Action.REPLAN ? " " + Script.EXPORT_AGAIN : "";
        Expr message = end.isEmpty() ? Exprs.concat(start, check.failure()) : Exprs.concat(start, check.failure(), end);
        return Optional.of("error(" + exprs.bare(message) + ")");
    }

    @Override
    public boolean canStore() {
        return true;
    }

    @Override
    public Relation store(String step, Relation relation, List<Column> columns) {
        String table = Quoting.identifier(names.fresh(step + "_rows"));
        String list = columns.isEmpty() ? DuckDbSql.NO_COLUMNS : exprs.list(columns);
        add(
                step,
                "CREATE TEMP TABLE " + table + " AS\n" + relation.with(describeStep) + "SELECT " + list + "\n"
                        + relation.checkedFrom(),
                true,
                null);
        return Relation.table(table, columns);
    }
}
