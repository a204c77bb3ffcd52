package dev.pintail.step.value;

import dev.pintail.plan.Table;
import dev.pintail.plan.UnionBuilder;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Options;
import dev.pintail.step.option.SourceCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

public final class Cases {
    private static final Option<String> FIELD =
            Option.of("field", "New column", OptionType.NAME, "The name of the result.");
    private static final Option<SourceCode> WHERE =
            Option.of("where", "If", OptionType.EXPRESSION, "The rule's condition.");
    private static final Option<Function<RowBuilder, Expr>> VALUE = Option.optional(
                    "value", "Then", CellValue.TYPE, "Without it, None.")
            .shownFirst();
    private static final Option<List<Options>> RULES = Option.of(
            "rules",
            "Rules",
            new ListType<>(GroupType.of(WHERE, VALUE)),
            "The first that holds gives the value: a constant, a {column}, an expression with one in it, or a formula.");
    private static final Option<Function<RowBuilder, Expr>> OTHERWISE = Option.optional(
                    "otherwise", "Otherwise", CellValue.TYPE, "The value where no rule holds. Without it, None.")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "cases", "Conditional column", StepCategory.FIELDS, "mdi2c-call-split")
            .help(
                    "Adds a column whose value depends on rules. A rule that cannot be decided because of a None gives None.")
            .caption("Set {field} by rules")
            .aliases(
                    "conditional",
                    "if",
                    "if then else",
                    "ifs",
                    "case when",
                    "switch",
                    "status",
                    "flag",
                    "categorise",
                    "categorize")
            .traits(StepTrait.LEAVES_BLANKS_UNDECIDED)
            .rowsCanFail()
            .options(FIELD, RULES, OTHERWISE)
            .example("""
                    {"field": "Status", "rules": [{"where": "{Spent} > 100", "value": "over"}], "otherwise": "ok"}""", """
                    Spent
                    120
                    95
                    null
                    """, """
                    Spent, Status
                    120, "over"
                    95, "ok"
                    null, null
                    """)
            .lower(Cases::lower);

    private Cases() {}

    private static Table lower(LoweringContext step) {
        RowBuilder row = step.row();
        Block block = row.block();
        List<Expr> taken = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        // Each rule is computed only for the rows that reach it, so that no other row fails in it.
        Expr open = Exprs.TRUE;
        for (Options rule : step.get(RULES)) {
            Expr holds = block.branch(open, () -> block.let("holds", row.decision(rule.get(WHERE))));
            Expr chosen = block.let("chosen", Exprs.and(open, holds));
            taken.add(chosen);
            values.add(value(row, chosen, rule.find(VALUE)));
            open = block.let("open", Exprs.and(open, Exprs.not(holds)));
        }
        taken.add(open);
        values.add(value(row, open, step.find(OTHERWISE)));

        Type day = values.stream()
                .map(Expr::type)
                .filter(CellCoercion::isDay)
                .findFirst()
                .orElse(Type.NONE);
        values.replaceAll(value -> CellCoercion.beside(day, value));
        // An empty field of the form is no reason to make text of numbers.
        if (values.stream()
                        .allMatch(value ->
                                value.equals(Exprs.expr("")) || !value.type().is(Type.Kind.TEXT))
                && values.stream().anyMatch(value -> value.type().isNumber() || CellCoercion.isDay(value.type()))) {
            values.replaceAll(value -> value.equals(Exprs.expr("")) ? Exprs.NONE : value);
        }
        Type type = values.stream().map(Expr::type).reduce(UnionBuilder::mixed).orElseThrow();
        List<Expr.When> whens = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Expr value = values.get(i);
            block.raise(
                    Block.Concern.STOP,
                    Exprs.and(taken.get(i), Casts.loses(value, type)),
                    Casts.reason(step.get(FIELD), value, type));
            whens.add(new Expr.When(taken.get(i), Exprs.cast(value, type)));
        }
        row.set(step.get(FIELD), Exprs.cases(whens, Exprs.none(type)));
        return row.finish();
    }

    private static Expr value(RowBuilder row, Expr chosen, Optional<Function<RowBuilder, Expr>> given) {
        return given.map(value -> row.block().branch(chosen, () -> row.block().let(value.apply(row))))
                .orElse(Exprs.NONE);
    }
}
