package dev.pintail.sql;

import dev.pintail.plan.Column;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Job;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Prints the statements of a run, for Pintail's own engine. */
final class RunPrinter extends ScriptPrinter {
    private final List<Script.Statement> statements = new ArrayList<>();
    private final Map<Column, Long> counters = new HashMap<>();
    private final Function<Rel.Scan, Optional<String>> loaded;
    private final LongSupplier newCounter;
    private final Function<Output, String> target;

    RunPrinter(Function<Rel.Scan, Optional<String>> loaded, LongSupplier newCounter, Function<Output, String> target) {
        this.loaded = loaded;
        this.newCounter = newCounter;
        this.target = target;
    }

    Script script(Job job) {
        print(job, List.of());
        return new Script(List.copyOf(statements), counters);
    }

    @Override
    public Dialect dialect() {
        return DuckDbDialect.PLAIN;
    }

    @Override
    public Rows rows(Rel.Scan scan, List<String> names) {
        return DuckDbSql.rows(scan, names, loaded.apply(scan));
    }

    @Override
    public Optional<String> onFailure(Rel.Check check, ExprPrinter exprs) {
        return Optional.of(
                check.action() == Rel.Check.Action.COUNT
                        ? Script.COUNT_FUNCTION + "("
                                + counters.computeIfAbsent(check.failure(), unused -> newCounter.getAsLong()) + ")"
                        : dialect().failure(exprs.bare(Exprs.concat(Script.FAILED_CHECK + ": ", check.failure()))));
    }

    @Override
    public String gateName(Rel.Check check) {
        return counters.containsKey(check.failure())
                ? Script.COUNTER_COLUMN + counters.get(check.failure())
                : "checked";
    }

    @Override
    void add(String step, String sql, boolean heavy, @Nullable Output output) {
        statements.add(new Script.Statement(step, sql, heavy, output));
    }

    @Override
    boolean acts(Rel.Check check) {
        return true;
    }

    @Override
    boolean writesLast(Job job) {
        return false;
    }

    @Override
    void write(Output output, Relation relation) {
        String place = target.apply(output);
        if (output.isHeld()) {
            List<Column> columns = output.table().schema().columns();
            add(output.step(), DuckDbSql.create("TEMP TABLE " + place, columns), false, null);
            add(
                    output.step(),
                    "INSERT INTO " + place + "\n"
                            + DuckDbFiles.ordered(
                                    output,
                                    relation,
                                    dialect(),
                                    relation.exprs(dialect()).list(columns)),
                    true,
                    output);
        } else {
            boolean streams = output.table().order().streaming()
                    && Rels.inputsFirst(List.of(output.table().rel())).stream()
                            .allMatch(rel -> Rels.isRowByRow(rel)
                                    || rel instanceof Rel.Scan
                                    || rel instanceof Rel.Union
                                    || isNumbering(rel));
            if (streams) {
                add(output.step(), DuckDbFunctions.streaming(), false, null);
            }
            add(output.step(), DuckDbFiles.copy(output, relation, dialect(), Quoting.text(place), false), true, output);
            add(output.step(), DuckDbFunctions.END_STREAMING, false, null);
        }
    }

    private static boolean isNumbering(Rel rel) {
        return rel instanceof Rel.Window window
                && window.keys().isEmpty()
                && window.measures().stream()
                        .allMatch(measure -> measure.fold() == Measure.Fold.ROW_NUMBER
                                && measure.order().isEmpty());
    }
}
