package dev.pintail.step.field;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class Unpack {
    private static final Option<List<String>> NEW_FIELDS =
            Option.of("newfields", "New columns", OptionType.NAMES, "A name for each item.");

    private static final Option<Boolean> DROP_SURPLUS =
            Option.flag("drop_surplus", "Drop surplus items", "Leaves out the items that have no name.");

    public static final StepType TYPE = StepType.named(
                    "unpack", "List to columns", StepCategory.FIELDS, "mdi2c-code-brackets")
            .help(
                    "Puts a list's items into columns. Missing items are None, and a list with more items than names fails its row.")
            .caption("Expand {field} to columns")
            .aliases("array", "expand", "json")
            .rowsCanFail()
            .options(Unpacking.FIELD, NEW_FIELDS, DROP_SURPLUS, Unpacking.INCLUDE_ORIGINAL)
            .example("""
                    {"field": "Size", "newfields": ["Width", "Height"]}""", """
                    Size
                    [728, 90]
                    [300]
                    """, """
                    Width, Height
                    728, 90
                    300, null
                    """)
            .lower(Unpack::lower);

    private Unpack() {}

    private static Table lower(LoweringContext step) {
        Field field = step.get(Unpacking.FIELD);
        List<String> names = CellCoercion.distinctNames(step, NEW_FIELDS);
        Unpacking.Opened lists = Unpacking.lists(step, (block, list) -> {
            Expr length = Op.LENGTH.of(list);
            String advice = " items, and 'newfields' names " + names.size()
                    + ". Name the others, or set 'drop_surplus' to leave them out";
            Expr reason = Exprs.concat("Column " + Wording.quote(field.name()) + " holds ", length, advice);
            block.fail(step.get(DROP_SURPLUS) ? Exprs.FALSE : Op.LESS.of(names.size(), length), reason);
        });
        Map<String, Expr> items = new LinkedHashMap<>();
        names.forEach(name -> items.put(name, Op.ITEM.of(lists.value(), items.size() + 1)));
        return Unpacking.typed(step, lists.table().withSchema(Unpacking.remaining(step, field)), items);
    }
}
