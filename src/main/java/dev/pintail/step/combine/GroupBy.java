package dev.pintail.step.combine;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Parameters;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

public final class GroupBy {
    private static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Group by", OptionType.COLUMNS, "Without any, all rows are one group.")
            .orElse(List.of())
            .shownFirst();
    private static final Option<String> FIELD = Option.of(
                    "field", "List column", OptionType.NAME, "The name of the column that holds each group's rows.")
            .orElse("rows");

    public static final StepType TYPE = StepType.named(
                    "groupby", "Nest rows by key", StepCategory.COMBINE, "mdi2f-file-tree-outline")
            .help("Gives one row per key, with its other columns as a list of records.")
            .caption("Nest rows by {keys}")
            .aliases("nest", "collect")
            .preset("GroupByColumnStep", "", Map.of("sort", false))
            .options(KEYS, FIELD, Aggregate.SORT)
            .example("""
                    {"keys": ["Campaign"]}""", """
                    Campaign, Clicks
                    "Sale", 4
                    "Brand", 3
                    "Sale", 1
                    """, """
                    Campaign, rows
                    "Brand", [{"Clicks": 3}]
                    "Sale", [{"Clicks": 4}, {"Clicks": 1}]
                    """)
            .lower(GroupBy::lower);

    private GroupBy() {}

    private static Table lower(LoweringContext step) {
        List<Field> keys = step.get(KEYS);
        Block block = new Block();
        for (Field field : step.input().schema().without(keys).fields()) {
            Casts.checked(block, field.name(), field.column(), Type.JSON);
        }
        Table input = Casts.computed(step.input(), block, step.failures()::stop);
        String name = step.get(FIELD);
        Expr record = Op.JSON_OBJECT.over(input.schema().without(keys).fields().stream()
                .flatMap(field -> Stream.of(Exprs.expr(field.name()), field.column()))
                .toList());
        AggregateCall records = AggregateCall.of(name, AggregateCall.AggregateFunction.LIST, record)
                .inOrder(input.order().keys());
        Table groups = input.groups(keys, List.of(records), step.get(Aggregate.SORT));
        RowBuilder row = step.row(groups);
        Field nested = new Field(
                name, row.cell(name, Exprs.coalesce(Op.TO_JSON.of(records.column()), Parameters.literal(List.of()))));
        List<Field> fields = Stream.concat(groups.schema().fields().stream(), Stream.of(nested))
                .toList();
        return step.about(FIELD, () -> row.finish().withFields(fields));
    }
}
