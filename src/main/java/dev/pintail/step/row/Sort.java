package dev.pintail.step.row;

import dev.pintail.function.text.TextNormalization;
import dev.pintail.function.time.DateParts;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.TextOrderCheck;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Options;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

public final class Sort {
    private static final Option<Field> FIELD =
            Option.of("field", "Column", OptionType.COLUMN, "The column to sort by.");
    private static final Option<Boolean> DESCENDING =
            Option.flag("descending", "Descending", "The greatest comes first.");
    public static final OptionType<List<Options>> ORDER = new ListType<>(GroupType.of(FIELD, DESCENDING));
    private static final Option<List<Options>> BY = Option.of(
            "by", "Sort by", ORDER, "A later column decides between rows that are equal in the earlier ones.");

    private static final Option<Boolean> ALPHABETICAL =
            Option.flag("alphabetical", "Alphabetical", "Ignores case and accents. Otherwise text goes by code point.");

    private static final Option<Boolean> MONTH_NAMES = Option.flag(
                    "month_names",
                    "Months in calendar order",
                    "Puts English names of months, such as Jan or March, in calendar order and before other text.")
            .shownFirst();

    public static final StepType TYPE = StepType.named("sort", "Sort rows", StepCategory.ROWS, "mdi2s-sort")
            .help("Sorts the rows. Equal rows keep their order, and None comes last.")
            .caption("Sort by {by.field}")
            .aliases("SortStep", "order by", "arrange")
            .options(BY, MONTH_NAMES, ALPHABETICAL, TextOrderCheck.AS_TEXT)
            .defaults(Map.of(ALPHABETICAL.name(), true))
            .example("""
                    {"by": [{"field": "Clicks", "descending": true}]}""", """
                    Campaign, Clicks
                    "New", null
                    "Brand", 3
                    "Sale", 9
                    """, """
                    Campaign, Clicks
                    "Sale", 9
                    "Brand", 3
                    "New", null
                    """)
            .lower(Sort::lower);

    private Sort() {}

    private static Table lower(LoweringContext step) {
        Table input = TextOrderCheck.checked(step, step.input(), fields(step.get(BY)));
        Block block = new Block();
        List<SortKey> keys = keys(step.get(BY)).stream()
                .flatMap(key -> Stream.concat(
                        step.get(MONTH_NAMES) ? byMonth(block, key).stream() : Stream.empty(),
                        Stream.of(step.get(ALPHABETICAL) ? alphabetical(block, key) : key)))
                .toList();
        return input.compute(block).sortBy(keys);
    }

    private static Optional<SortKey> byMonth(Block block, SortKey key) {
        return key.column().type().is(Type.Kind.TEXT)
                ? Optional.of(new SortKey(
                        block.define("month", DateParts.monthOfName(block.let(Op.LOWER.of(key.column())))),
                        key.descending()))
                : Optional.empty();
    }

    private static SortKey alphabetical(Block block, SortKey key) {
        Column cell = key.column();
        if (!cell.type().is(Type.Kind.TEXT) && !cell.type().is(Type.Kind.JSON)) {
            return key;
        }
        Expr lower = block.let(Op.LOWER.of(Exprs.asText(cell)));
        Expr plain = TextNormalization.plainLetters(Op.STRIP_ACCENTS.of(lower));
        Expr folded = Exprs.when(TextNormalization.isAscii(lower), lower, plain);
        if (cell.type().is(Type.Kind.JSON)) {
            // Numbers among the texts still go by size.
            folded = Exprs.when(Op.EQUAL.of(Op.JSON_TYPE.of(cell), "VARCHAR"), Op.TO_JSON.of(folded), cell);
        }
        return new SortKey(block.define("alphabetical", folded), key.descending());
    }

    public static List<Field> fields(List<Options> entries) {
        return entries.stream().map(entry -> entry.get(FIELD)).toList();
    }

    public static List<SortKey> keys(List<Options> entries) {
        return entries.stream()
                .map(entry -> new SortKey(entry.get(FIELD).column(), entry.get(DESCENDING)))
                .toList();
    }
}
