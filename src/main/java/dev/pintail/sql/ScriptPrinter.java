package dev.pintail.sql;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints a job as statements: those that store what is needed twice, those that only check, and those that write. */
public abstract class ScriptPrinter implements StatementContext {
    public final NameAllocator relations = new NameAllocator();

    protected abstract void add(String step, String sql, boolean heavy, @Nullable Output output);

    protected abstract boolean acts(Rel.Check check);

    /** Whether all outputs are worked out before the first is written, because they cannot be put in place together. */
    protected abstract boolean writesLast(Job job);

    /** Adds what must be done or checked for an output before the first of all is written. */
    protected void prepare(Output output, PrintedRelation relation) {}

    protected abstract void write(Output output, PrintedRelation relation);

    /** The SQL that stores a query's rows under a name. */
    protected String keeping(String table, String query) {
        return "CREATE TEMP TABLE " + table + " AS\n" + query;
    }

    public final void print(Job job, List<ScriptSection> sections) {
        Liveness live = new Liveness(job.queries(), this::acts);
        RelPrinter printer = new RelPrinter(relations, live, this, sections);
        List<Rel> deadEnds = new ArrayList<>(job.deadEnds());
        for (ScriptSection section : sections) {
            if (live.reaches(section.rel())) {
                printer.print(section.rel());
            }
            List<Rel> own = deadEnds.stream()
                    .filter(check -> check.step().equals(section.rel().step()))
                    .toList();
            own.forEach(check -> check(check, printer));
            deadEnds.removeIf(check -> check.step().equals(section.rel().step()));
        }
        deadEnds.forEach(check -> check(check, printer));
        List<PrintedRelation> results = new ArrayList<>();
        for (Output output : job.outputs()) {
            PrintedRelation relation = printer.print(output.table().rel());
            List<Column> columns = relation.columnsAmong(live.of(output.table().rel()));
            results.add(
                    writesLast(job) && relation.depth() > 0
                            ? store(output.step(), output.step() + "_rows", relation, columns)
                            : relation);
        }
        for (int i = 0; i < results.size(); i++) {
            prepare(job.outputs().get(i), results.get(i));
        }
        for (int i = 0; i < results.size(); i++) {
            Output output = job.outputs().get(i);
            PrintedRelation relation = results.get(i);
            DiagnosticException.runInStep(output.step(), () -> write(output, relation));
        }
    }

    /** A query that makes every check of the relation act. */
    protected String checking(PrintedRelation relation) {
        return relation.with() + "SELECT count(*) AS rows_checked\n" + relation.checkedFrom(dialect());
    }

    private void check(Rel check, RelPrinter printer) {
        PrintedRelation relation = printer.print(check);
        if (relation.gate() != null) {
            add(check.step(), checking(relation), true, null);
        }
    }

    @Override
    public final boolean canStore() {
        return true;
    }

    @Override
    public final PrintedRelation store(String step, String name, PrintedRelation relation, List<Column> columns) {
        String table = dialect().identifier(relations.fresh(name));
        Map<Column, String> names = new LinkedHashMap<>();
        columns.forEach(column -> names.put(column, relation.columns().get(column)));
        String query = !relation.ctes().isEmpty() && relation.gate() == null && names.equals(relation.columns())
                ? relation.query()
                : relation.with() + "SELECT "
                        + (columns.isEmpty()
                                ? SqlDialect.NO_COLUMNS
                                : relation.exprs(dialect()).list(columns)) + "\n" + relation.checkedFrom(dialect());
        add(step, keeping(table, query), true, null);
        return PrintedRelation.table(table, names);
    }
}
