package dev.pintail.step.control;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.project.Step;
import dev.pintail.step.FailureHandling;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.NestedSteps;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.ConstantEvaluator;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.SourceCode;
import java.util.List;

public final class If {
    private static final Option<SourceCode> CONDITION = Option.of(
            "condition",
            "Condition",
            OptionType.EXPRESSION,
            "With steps to run, it may use only meta. With an action, it may use cells too.");
    private static final Option<List<Step>> THEN =
            Option.optional("then", "Then", OptionType.STEPS, "The steps to run if it is true.");
    private static final Option<List<Step>> ELSE =
            Option.optional("else", "Else", OptionType.STEPS, "The steps to run if it is false.");
    private static final Option<String> ACTION = Option.optional(
            "action",
            "Or if it is false",
            ChoiceType.of("remove", "raise", "notify", "break"),
            "If it is false for any row: remove leaves no rows, raise fails, notify warns, and break keeps the rows above the first such row.");
    private static final Option<String> MESSAGE = Option.optional(
                    "message", "Message", OptionType.TEXT, "What raise and notify say.")
            .onlyWith(ACTION, "raise", "notify");

    public static final StepType TYPE = StepType.named(
                    "if", "Run steps or stop", StepCategory.CONTROL, "mdi2s-source-branch")
            .help("Runs some steps or others, depending on the metadata; or acts when a condition is false.")
            .caption("If {condition}")
            .aliases("stop", "alert", "branch")
            .rowsCanFail()
            .options(CONDITION, THEN, ELSE, ACTION, MESSAGE)
            .example("""
                    {"condition": "meta['source_type'] == 'FILE'", "then": [{"type": "head", "rows": 1}]}""", """
                    Clicks
                    3
                    5
                    """, """
                    Clicks
                    3
                    """)
            .example("""
                    {"condition": "{Campaign} != 'Total'", "action": "break"}""", """
                    Campaign
                    "Brand"
                    "Total"
                    "Footnote"
                    """, """
                    Campaign
                    "Brand"
                    """)
            .lower(If::lower);

    private If() {}

    private static Table lower(LoweringContext step) {
        boolean branches = step.options().has(THEN) || step.options().has(ELSE);
        if (branches == step.options().has(ACTION)) {
            throw step.options()
                    .refuseEitherOr(ACTION, "An if needs either steps under 'then' or 'else', or an 'action'.");
        }
        step.options().refuseUnused(step.find(ACTION).orElse("An if with steps"), MESSAGE);
        ConstantEvaluator condition = new ConstantEvaluator(step, row -> row.truth(step.get(CONDITION)));
        ConstantEvaluator.Uses uses = condition.uses();
        if (!uses.meta().isEmpty()) {
            throw step.refuse(
                    CONDITION,
                    "The metadata " + Wording.list(uses.meta()) + " differs from row to row here.",
                    "Put the if before the tables are stacked, or use a select step.");
        } else if (branches && !uses.isEmpty()) {
            throw step.refuse(
                    CONDITION,
                    "With 'then' or 'else' it may use only meta, and it uses the column " + Wording.list(uses.columns())
                            + ".",
                    "To treat rows differently, use a split step.");
        } else if (!uses.isEmpty()) {
            return byRow(step);
        }
        boolean holds = step.about(CONDITION, condition::constant).equals(Exprs.TRUE);
        if (branches) {
            return NestedSteps.branch(step, holds ? THEN : ELSE);
        }
        return holds ? step.input() : onFalse(step);
    }

    private static Table onFalse(LoweringContext step) {
        String message = step.find(MESSAGE)
                .orElse("It is not true that " + step.get(CONDITION).source().strip() + ".");
        switch (step.get(ACTION)) {
            case "notify" -> step.report(Diagnostic.warning(message));
            case "raise" -> {
                // As a check, so that the steps after it can still be previewed.
                Block block = new Block();
                Column reason = block.define("failure", Exprs.expr(message));
                step.failures().stop(Table.single(step.id()).compute(block), reason);
            }
            default -> {
                return step.input().filter(Exprs.FALSE);
            }
        }
        return step.input();
    }

    private static Table byRow(LoweringContext step) {
        String action = step.get(ACTION);
        if (action.equals("break")) {
            return aboveFirstFalse(step);
        }
        RowBuilder row = step.row();
        Expr isFalse = Exprs.not(row.cell("holds", row.truth(step.get(CONDITION))));
        Expr message = step.find(MESSAGE).map(Exprs::expr).orElseGet(() -> Validate.broken(step, step.get(CONDITION)));
        if (action.equals("raise")) {
            row.failIf(isFalse, message);
            return row.finish(FailureHandling.Otherwise.DROPPED);
        }
        Column reason = row.cell("reason", Exprs.when(isFalse, message));
        Table table = row.finish(FailureHandling.Otherwise.DROPPED);
        if (action.equals("notify")) {
            return step.failures().count(table, reason, "did not meet the condition", Severity.WARNING);
        }
        AggregateCall broken = AggregateCall.of("broken", AggregateCall.AggregateFunction.COUNT, reason);
        return table.window(List.of(), List.of(broken)).filter(Op.EQUAL.of(broken.column(), 0));
    }

    /** The rows below the first false one are never looked at, so that a footer cannot fail the condition. */
    private static Table aboveFirstFalse(LoweringContext step) {
        RowBuilder lenient = step.scratch().row();
        Column holds = lenient.cell("holds", lenient.truth(step.get(CONDITION)));
        Table tested = lenient.finish();
        AggregateCall broken = AggregateCall.of("broken", AggregateCall.AggregateFunction.COUNT)
                .where(Exprs.not(holds))
                .over(AggregateCall.Frame.UP_TO_HERE, tested.order().keys());
        RowBuilder row = step.row(tested.window(List.of(), List.of(broken)).filter(Op.EQUAL.of(broken.column(), 0)));
        row.cell("holds", row.truth(step.get(CONDITION)));
        return row.finish(FailureHandling.Otherwise.DROPPED);
    }
}
