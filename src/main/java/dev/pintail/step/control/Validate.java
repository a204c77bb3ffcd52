package dev.pintail.step.control;

import dev.pintail.diagnostic.Wording;
import dev.pintail.formula.FormulaParser;
import dev.pintail.formula.FormulaText;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.project.Json;
import dev.pintail.python.BareNames;
import dev.pintail.step.FailureHandling;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Options;
import dev.pintail.step.option.SourceCode;
import java.util.List;

public final class Validate {
    private static final Option<SourceCode> WHERE =
            Option.of("where", "Must hold", OptionType.EXPRESSION, "A condition that is true for a good row.");
    private static final Option<String> MESSAGE =
            Option.optional("message", "Message", OptionType.TEXT, "The reason to give. Without it, the expression.");
    private static final Option<List<Options>> RULES = Option.of(
            "rules",
            "Rules",
            new ListType<>(GroupType.of(WHERE, MESSAGE)),
            "A row gets the reason of the first one that it breaks.");

    public static final StepType TYPE = StepType.named(
                    "validate", "Check rows", StepCategory.CONTROL, "mdi2c-check-decagram-outline")
            .help("Fails each row for which a rule is not true. Wire the rejects port to collect them.")
            .caption(stored ->
                    "Check " + Wording.count(Json.items(stored.get("rules")).size(), "rule"))
            .traits(StepTrait.CHECKS)
            .aliases("assert", "quality", "constraint", "test", "data validation")
            .rowsCanFail()
            .options(RULES)
            .example("""
                    {"rules": [{"where": "{Cost} >= 0", "message": "Negative cost"}], "errors": "ignore"}""", """
                    Cost
                    5
                    -2
                    null
                    """, """
                    Cost
                    5
                    """)
            .lower(Validate::lower);

    private Validate() {}

    private static Table lower(LoweringContext step) {
        RowBuilder row = step.row();
        for (Options rule : step.get(RULES)) {
            SourceCode where = rule.get(WHERE);
            Column holds = row.cell("holds", row.truth(where));
            row.failIf(Exprs.not(holds), rule.has(MESSAGE) ? rule.get(MESSAGE) : broken(step, where));
            // Closes the rule, so that the next one's cells are no part of its reason.
            row.cell("checked", holds);
        }
        return row.finish(FailureHandling.Otherwise.DROPPED);
    }

    /** Says that the condition is not true, and what the cells in it are. */
    static Expr broken(LoweringContext step, SourceCode condition) {
        Schema schema = step.input().schema();
        String source = condition.source();
        List<String> names = FormulaParser.isFormula(source)
                ? FormulaText.columns(source, schema.names())
                : BareNames.columns(source, schema.names());
        List<Field> used =
                names.stream().flatMap(name -> schema.find(name).stream()).toList();
        return RowBuilder.withCells("It is not true that " + condition.source().strip(), used);
    }
}
