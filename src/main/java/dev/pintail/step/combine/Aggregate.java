package dev.pintail.step.combine;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.combine.SummaryFunction.Rows;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.expression.TextOrderCheck;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Options;
import dev.pintail.step.option.SourceCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

public final class Aggregate {
    /** A call that puts a column's values in order, such as max({a}) or max(v for v in {a} if v). */
    private static final Pattern ORDERING = Pattern.compile(
            "\\b(?:min|max|sorted)\\(\\s*(?:\\[?\\s*(\\w+)\\s+for\\s+\\1\\s+in\\s+)?(\\{[^{}]+}|[\\p{L}\\w]+)\\s*(?:[)\\]]|\\sif\\b|,(?![^)]*\\bkey\\s*=))");

    private static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Group by", OptionType.COLUMNS, "Without any, all rows are one group.")
            .orElse(List.of())
            .shownFirst();
    private static final Option<String> FIELD =
            Option.of("field", "Column", OptionType.NAME, "The name of the result.");
    private static final Option<String> RULE_FUNCTION = Option.optional(
                    "function",
                    "Function",
                    SummaryFunction.TYPE,
                    "count counts the values that are not None, or the rows if there is no such column.")
            .shownFirst();
    private static final Option<SourceCode> EXPRESSION = Option.optional(
            "expression",
            "Or expression",
            OptionType.EXPRESSION,
            "Python in which {Column} is the list of the group's values, None included.");
    private static final Option<Field> SOURCE = Option.optional(
                    "source", "From column", OptionType.COLUMN, "Without it, the column of the result's name.")
            .shownFirst();
    private static final Option<Field> WEIGHT = Option.optional(
                    "weight", "Weight", OptionType.COLUMN, "For weighted_avg.")
            .onlyWith(RULE_FUNCTION, "weighted_avg")
            .shownFirst();
    private static final Option<String> SEPARATOR = Option.of("separator", "Separator", OptionType.TEXT, "For join.")
            .orElse(", ")
            .onlyWith(RULE_FUNCTION, "join")
            .shownFirst();
    private static final Option<List<Options>> RULES = Option.of(
                    "rules",
                    "Results",
                    new ListType<>(GroupType.of(FIELD, RULE_FUNCTION, SOURCE, WEIGHT, SEPARATOR, EXPRESSION)),
                    "A column for each.")
            .orElse(List.of())
            .shownFirst();
    private static final Option<String> FUNCTION = Option.optional(
            "function",
            "For all other columns",
            SummaryFunction.TYPE,
            "Applies to every column that is no key and has no rule.");
    static final Option<Boolean> SORT = Option.of(
                    "sort", "Sort by key", OptionType.FLAG, "Otherwise groups come in the order of their first rows.")
            .orElse(true);

    public static final StepType TYPE = StepType.named(
                    "aggregate", "Group and total", StepCategory.COMBINE, "mdi2s-sigma")
            .help(
                    "Gives one row per key, with sums, averages and the like. They skip None, and a sum of nothing is None.")
            .caption(stored -> stored.containsKey(KEYS.name()) ? "Group by {keys}" : "Total {rules.field}")
            .aliases(
                    "group by",
                    "sum",
                    "summarize",
                    "count",
                    "average",
                    "subtotal",
                    "sumif",
                    "sumifs",
                    "countif",
                    "countifs",
                    "aggregate",
                    "totals")
            .preset("AggregateByColumnStep", "", Map.of("sort", false))
            .preset("GroupByAndAggregateStep", "", Map.of("sort", false))
            .rowsCanFail()
            .options(KEYS, RULES, FUNCTION, SORT, TextOrderCheck.AS_TEXT)
            .example("""
                    {"keys": ["Campaign"], "rules": [{"field": "Clicks", "function": "sum"}, {"field": "Rows", "function": "count"}]}""", """
                    Campaign, Clicks
                    "Sale", 4
                    "Brand", 3
                    "Sale", 1
                    """, """
                    Campaign, Clicks, Rows
                    "Brand", 3, 1
                    "Sale", 5, 2
                    """)
            .lower(Aggregate::lower);

    private Aggregate() {}

    private static Table lower(LoweringContext step) {
        Table input = step.input();
        List<Field> keys = step.get(KEYS);
        Rows rows = new Rows(input);
        Map<String, Function<RowBuilder, Expr>> results = new LinkedHashMap<>();
        List<Field> ordered = new ArrayList<>();
        for (Options rule : step.get(RULES)) {
            String name = rule.get(FIELD);
            if (results.put(name, step.about(RULES, () -> result(rule, input.schema(), rows, ordered))) != null
                    || new Schema(keys).has(name)) {
                throw rule.refuse(
                        FIELD,
                        "Two columns would be named " + Wording.quote(name) + ".",
                        "Give the result another name, and set its 'source'.");
            }
        }
        if (step.find(FUNCTION).isPresent()) {
            SummaryFunction summary = step.options().get(FUNCTION, SummaryFunction.class);
            for (Field field : input.schema().without(keys).fields()) {
                if (summary.ordersValues() && !results.containsKey(field.name())) {
                    ordered.add(field);
                }
                results.computeIfAbsent(
                        field.name(),
                        name -> step.about(
                                FUNCTION, () -> summary.over(rows, field).compose(RowBuilder::block)));
            }
        } else if (keys.isEmpty() && results.isEmpty()) {
            throw step.refuse(RULES, "There is nothing to group by and nothing to total.", "Set 'keys' or 'rules'.");
        }
        // What an expression sees. A list that none of them uses is never made.
        List<Field> lists = new ArrayList<>();
        for (Field field : input.schema().fields()) {
            AggregateCall list = AggregateCall.of(field.name(), AggregateCall.AggregateFunction.LIST, field.column());
            lists.add(new Field(field.name(), rows.add(list.inOrder(rows.order()))));
        }
        Table members = TextOrderCheck.checked(step, input, ordered);
        Table groups = members.groups(keys, rows.measures(), step.get(SORT));
        RowBuilder group = step.row(groups.withFields(lists));
        List<Field> fields = new ArrayList<>(groups.schema().fields());
        results.forEach((name, result) -> fields.add(new Field(name, group.cell(name, result.apply(group)))));
        return group.finishGroups(
                        members, CellCoercion.columns(keys), groups.schema().columns())
                .withFields(fields);
    }

    /** @param ordered takes the columns whose values the rule puts in order */
    private static Function<RowBuilder, Expr> result(Options rule, Schema input, Rows rows, List<Field> ordered) {
        if (rule.has(EXPRESSION) == rule.has(RULE_FUNCTION)) {
            throw rule.refuseEitherOr(RULE_FUNCTION, "A rule needs either a 'function' or an 'expression'.");
        }
        String function = rule.find(RULE_FUNCTION).orElse("An expression");
        rule.refuseUnused(function, WEIGHT, SEPARATOR);
        if (rule.has(RULE_FUNCTION)) {
            return summary(rule, input, rows, ordered).compose(RowBuilder::block);
        } else if (rule.has(SOURCE)) {
            throw rule.unused(function, SOURCE);
        }
        ORDERING.matcher(rule.get(EXPRESSION).source())
                .results()
                .forEach(
                        call -> input.find(call.group(2).replaceAll("[{}]", "")).ifPresent(ordered::add));
        return group -> group.value(rule.get(EXPRESSION));
    }

    private static Function<Block, Expr> summary(Options rule, Schema input, Rows rows, List<Field> ordered) {
        String name = rule.get(FIELD);
        SummaryFunction summary = rule.get(RULE_FUNCTION, SummaryFunction.class);
        if (summary == SummaryFunction.COUNT
                && rule.find(SOURCE).isEmpty()
                && input.find(name).isEmpty()) {
            Column count = rows.add(name, AggregateCall.AggregateFunction.COUNT);
            return block -> count;
        }
        Field source = rule.find(SOURCE).orElseGet(() -> input.field(name));
        if (summary.ordersValues()) {
            ordered.add(source);
        }
        return summary.over(rows, source, rule.find(WEIGHT), rule.get(SEPARATOR));
    }
}
