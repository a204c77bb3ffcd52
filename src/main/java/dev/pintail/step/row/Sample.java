package dev.pintail.step.row;

import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.value.NumberOption;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;

public final class Sample {
    /** The product of two numbers below this prime fits an integer, and their fifth powers all differ. */
    private static final long PRIME = Integer.MAX_VALUE;

    private static final Option<Long> ROWS = Option.optional("rows", "Rows", OptionType.COUNT, "How many to keep.")
            .shownFirst();
    private static final Option<BigDecimal> PERCENT = Option.optional(
                    "percent",
                    "Or percent",
                    new NumberOption(0, 100, false),
                    "Each row's chance of being kept, so about this share is.")
            .shownFirst();
    private static final Option<Long> SEED = Option.of(
                    "seed", "Seed", OptionType.COUNT, "Another number picks other rows.")
            .orElse(1L);

    public static final StepType TYPE = StepType.named(
                    "sample", "Random sample", StepCategory.ROWS, "mdi2d-dice-5-outline")
            .help(
                    "Keeps rows at random, in their order. The same input and seed give the same rows, in every run and script.")
            .caption(stored -> stored.get(PERCENT.name()) == null ? "Sample {rows} rows" : "Sample {percent}%")
            .aliases("random", "rand", "subset", "spot check", "audit")
            .options(ROWS, PERCENT, SEED)
            .defaults(Map.of(ROWS.name(), 100L))
            .example("""
                    {"rows": 2}""", """
                    Order
                    1
                    2
                    3
                    4
                    """, """
                    Order
                    2
                    4
                    """)
            .lower(Sample::lower);

    private Sample() {}

    private static Table lower(LoweringContext step) {
        if (step.find(ROWS).isPresent() == step.find(PERCENT).isPresent()) {
            throw step.refuse(ROWS, "A sample takes either 'rows' or 'percent'.", null);
        }
        NumberedRows rows = NumberedRows.of(step, step.input());
        Block block = new Block();
        Column draw = block.define("draw", draw(block, rows.number(), step.get(SEED)));
        Table drawn = rows.table().compute(block);
        if (step.find(PERCENT).isPresent()) {
            return drawn.filter(Op.LESS.of(draw, Math.round(step.get(PERCENT).doubleValue() / 100 * PRIME)));
        }
        return drawn.sortBy(List.of(SortKey.ascending(draw)))
                .head(step.get(ROWS))
                .withOrder(drawn.order().lost());
    }

    /** A pseudorandom permutation of the row numbers, in arithmetic that every engine does alike. */
    private static Expr draw(Block block, Expr number, long seed) {
        Random random = new Random(seed);
        BinaryOperator<Expr> times = (a, b) -> block.let(Op.REMAINDER.of(Op.MULTIPLY.of(a, b), PRIME));
        Expr scaled = Op.MULTIPLY.of(number, 1 + random.nextInt((int) PRIME - 1));
        Expr base = block.let(Op.REMAINDER.of(Op.ADD.of(scaled, random.nextInt((int) PRIME)), PRIME));
        Expr square = times.apply(base, base);
        return times.apply(times.apply(square, square), base);
    }
}
