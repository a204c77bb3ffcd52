package dev.pintail.step.control;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.convert.ValueQuery;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

public final class CheckDrift {
    private static final Option<String> MAX_CHANGE = Option.of(
                    "max_change",
                    "Largest change",
                    OptionType.TEXT,
                    "How far a figure may move from the last successful run's, up or down, such as 20%.")
            .orElse("20%")
            .shownFirst();
    private static final Option<Boolean> ROWS = Option.of(
                    "rows", "Number of rows", OptionType.FLAG, "Whether the number of rows is checked.")
            .orElse(true)
            .shownFirst();
    private static final Option<List<Field>> SUMS = Option.optional(
                    "sums", "Sums of", OptionType.COLUMNS, "The number columns whose sums are checked.")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "checkdrift", "Check against the last run", StepCategory.CONTROL, "mdi2c-chart-timeline-variant")
            .help("""
                    Stops a run whose number of rows, or sum of a column, has moved by more than a share since the last
                    successful run, and passes its input on. The first run sets the figures. To take a true change, press
                    Accept in the History tab, or call 'pintail accept'.""")
            .caption("Check against the last run")
            .aliases("drift", "anomaly", "row count", "volume", "sanity check", "assert")
            .traits(StepTrait.CHECKS)
            .options(MAX_CHANGE, ROWS, SUMS)
            .example("""
                    {"max_change": "30%", "sums": ["Cost"]}""", """
                    Campaign, Cost
                    "Brand", 70
                    """, """
                    Campaign, Cost
                    "Brand", 70
                    """)
            .lower(CheckDrift::lower);

    /**
     * @param name such as "the number of rows"
     * @param percent how far it may move
     */
    public record Figure(String step, String name, BigDecimal value, BigDecimal percent) {}

    /** The figures of one run, which the run compares with its history. */
    public static final class Figures {
        private final Map<List<String>, Figure> all = new LinkedHashMap<>();

        public static Figures of(Probe probe) {
            return probe.remember(Figures.class, Figures.class, Figures::new);
        }

        private synchronized void add(Figure figure) {
            all.put(List.of(figure.step, figure.name), figure);
        }

        public synchronized List<Figure> all() {
            return List.copyOf(all.values());
        }
    }

    private CheckDrift() {}

    private static Table lower(LoweringContext step) {
        String share = step.get(MAX_CHANGE).strip();
        if (!share.matches("\\d{1,9}(\\.\\d{1,6})? ?%")) {
            throw step.refuse(MAX_CHANGE, "It must be a share such as \"20%\".", null);
        }
        BigDecimal percent = new BigDecimal(share.replaceAll("[ %]", ""));
        Map<String, AggregateCall> measures = new LinkedHashMap<>();
        if (step.get(ROWS)) {
            measures.put("the number of rows", AggregateCall.of("rows", AggregateCall.AggregateFunction.COUNT));
        }
        for (Field field : step.find(SUMS).orElse(List.of())) {
            if (!field.type().isNumber() && !field.type().is(Type.Kind.NONE)) {
                throw step.refuse(
                        SUMS,
                        "The column " + Wording.quote(field.name()) + " is "
                                + field.type().label() + ", which has no sum.",
                        "Convert it to numbers first.");
            }
            Expr value = field.type().isNumber() ? field.column() : Exprs.expr(0);
            measures.put(
                    "the sum of " + Wording.quote(field.name()),
                    AggregateCall.of("sum", AggregateCall.AggregateFunction.SUM, value));
        }
        if (measures.isEmpty()) {
            throw step.refuse(SUMS, "There is nothing to check.", "Name a column, or set 'rows'.");
        } else if (step.planning().projects().size() > 1) {
            throw Diagnostic.invalid("A called project has no history of its runs to compare with.")
                    .withHint("Put this check in the calling project.")
                    .error();
        } else if (step.probe().isForExport()) {
            throw Diagnostic.invalid("A SQL script has no history of its runs to compare with.")
                    .withHint("Export a bundle, or disable this step for the script.")
                    .because(Diagnostic.Cause.SCRIPT_LIMIT)
                    .error();
        }
        Table input = step.input();
        step.beforeCommit(context -> {
            Probe.Facts totals = ValueQuery.totals(context.probe(), input, measures.values());
            measures.forEach((name, measure) -> {
                Object total = Objects.requireNonNullElse(totals.get(measure.column()), 0);
                if (total instanceof Double real && !Double.isFinite(real)) {
                    throw Diagnostic.failed("It cannot compare " + name + ", which is " + real + ".")
                            .inStep(step.id())
                            .error();
                }
                BigDecimal value = new BigDecimal(total.toString());
                // A sum of floats differs in its last digits from run to run.
                Figures.of(context.probe())
                        .add(new Figure(
                                step.id(),
                                name,
                                total instanceof Double ? value.round(new MathContext(12)) : value,
                                percent));
            });
        });
        return input;
    }
}
