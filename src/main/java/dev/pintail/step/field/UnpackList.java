package dev.pintail.step.field;

import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import java.util.List;
import java.util.Map;

public final class UnpackList {
    public static final StepType TYPE = StepType.named(
                    "unpacklist", "List to rows", StepCategory.FIELDS, "mdi2f-format-list-bulleted")
            .help("Gives a row for each item of a list, in place. An empty list keeps its row, with None.")
            .caption("Expand {field} to rows")
            .aliases("explode", "unnest", "expand", "json")
            .rowsCanFail()
            .options(Unpacking.FIELD)
            .example("""
                    {"field": "Tags"}""", """
                    Ad, Tags
                    1, ["new", "sale"]
                    2, []
                    """, """
                    Ad, Tags
                    1, "new"
                    1, "sale"
                    2, null
                    """)
            .lower(UnpackList::lower);

    private UnpackList() {}

    private static Table lower(LoweringContext step) {
        String name = step.get(Unpacking.FIELD).name();
        Unpacking.Opened lists = Unpacking.lists(step);
        Column list = lists.value();
        Block block = new Block();
        Expr onlyNone = Op.LIST.of(Exprs.none(list.type().item()));
        Column padded = block.define("items", Exprs.when(Op.LESS.of(0, Op.LENGTH.of(list)), list, onlyNone));
        Definition item = Definition.itemsOf(name, padded);
        return Unpacking.typed(
                step,
                lists.table().compute(block).unnest(List.of(item), Column.root("item", Type.INTEGER)),
                Map.of(name, item.column()));
    }
}
