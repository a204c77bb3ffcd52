package dev.pintail.step.io;

import dev.pintail.plan.Probe;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.option.Parameters;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** What is the same for all steps of one run, and differs in the next. */
public record RunMetadata(String id, String time) {
    static RunMetadata of(LoweringContext step) {
        return of(step.probe());
    }

    public static RunMetadata of(Probe probe) {
        return probe.remember(RunMetadata.class, RunMetadata.class, () -> {
            String time = text(Instant.now());
            return new RunMetadata(
                    time.replaceAll("[-:Z]", "") + "-"
                            + Integer.toHexString(ThreadLocalRandom.current().nextInt(1 << 20, 1 << 24)),
                    time);
        });
    }

    /** In UTC, to the second. */
    public static String text(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    /** A source's table with the project's parameters and its own facts as metadata. */
    public static Table describe(LoweringContext step, Table table, Map<String, @Nullable Object> own) {
        RunMetadata run = of(step);
        Map<String, Expr> facts = new LinkedHashMap<>(step.parameters().asMeta());
        facts.putIfAbsent("run_id", changing(step, "run_id", run.id, Expr.Variable.Meaning.RUN_ID, null));
        facts.putIfAbsent("run_time", changing(step, "run_time", run.time, Expr.Variable.Meaning.RUN_TIME, null));
        facts.putIfAbsent("tags", Parameters.literal(List.of()));
        own.forEach((key, value) -> facts.put(key, Parameters.literal(value)));
        return table.withOrigin(table.origin().withMeta(facts));
    }

    /** A constant of a run, which a script must find anew. */
    public static Expr changing(
            LoweringContext step,
            String name,
            Object today,
            Expr.Variable.Meaning meaning,
            Source.@Nullable Direct file) {
        return step.probe().isForExport()
                ? new Expr.Variable(name, Parameters.literal(today), meaning, file)
                : Parameters.literal(today);
    }
}
