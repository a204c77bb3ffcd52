package dev.pintail.plan.optimize;

import dev.pintail.plan.FormulaGuard;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.Optional;
import org.graalvm.polyglot.Context;

/**
 * Sorts delimited text before its cells are formatted. The sort then holds a text key once, not twice.
 *
 * <pre>Sort(Format(rows))  ->  Format(Sort(rows))</pre>
 */
final class SortBeforeFormatting implements Rule {
    static final Rule RULE = new SortBeforeFormatting();

    @Override
    public Optional<Job> apply(Job job, Context context) {
        if (job.outputs().stream().noneMatch(output -> pays(output, context))) {
            return Optional.empty();
        }
        return Optional.of(new Job(
                job.outputs().stream()
                        .map(output -> pays(output, context) ? sorted(output) : output)
                        .toList(),
                job.deadEnds()));
    }

    private static boolean pays(Output output, Context context) {
        return output.format() instanceof Output.Csv
                && !ScanPlanner.sortsLines(output, context.mayAssume())
                && !output.isHeld()
                && output.table().order().needed().stream()
                        .anyMatch(key -> key.column().type().is(Type.Kind.TEXT))
                && Rels.bytes(output.table().rel()) > Probe.SMALL_BYTES;
    }

    private static Output sorted(Output output) {
        Table table = output.table();
        List<SortKey> keys = table.order().needed();
        Rel sorted = FormulaGuard.beneath(table.rel(), rel -> new Rel.Limit(table.step(), rel, keys, Rel.Limit.ALL));
        return output.of(table.withRel(sorted).withOrder(new RowOrder(keys, true)));
    }
}
