package dev.pintail.step.field;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.json.JsonValues;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.PivotColumnNames;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class UnpackDict {
    private static final Option<List<String>> KEYS = Option.optional(
                    "keys", "Keys", OptionType.TEXTS, "The keys to take. Without it, every key of every row, sorted.")
            .shownFirst();
    private static final Option<String> PREFIX = Option.of(
                    "prefix", "Prefix", OptionType.TEXT, "Goes before each new column's name.")
            .orElse("");

    public static final StepType TYPE = StepType.named(
                    "unpackdict", "Object to columns", StepCategory.FIELDS, "mdi2c-code-braces")
            .help("Puts an object's members into columns. A key that a row lacks gives None.")
            .caption("Expand {field} to columns")
            .aliases("flatten", "expand record", "json", "struct")
            .rowsCanFail()
            .options(Unpacking.FIELD, KEYS, PREFIX, Unpacking.INCLUDE_ORIGINAL)
            .example("""
                    {"field": "Place", "prefix": "geo_"}""", """
                    Place
                    {"zip": "01067", "city": "Dresden"}
                    {"city": "Wien"}
                    """, """
                    geo_city, geo_zip
                    "Dresden", "01067"
                    "Wien", null
                    """)
            .lower(UnpackDict::lower);

    private UnpackDict() {}

    private static Table lower(LoweringContext step) {
        Field field = step.get(Unpacking.FIELD);
        Unpacking.Opened objects = Unpacking.objects(step);
        RowBuilder row = step.row(objects.table());
        List<String> keys =
                step.find(KEYS).filter(given -> !given.isEmpty()).orElseGet(() -> allKeys(step, row, objects));
        List<String> pointers = keys.stream().map(JsonValues::pointer).toList();
        Map<String, Expr> members = new LinkedHashMap<>();
        if (!keys.isEmpty()) {
            Column values = row.cell("values", Op.JSON_VALUES.of(objects.value(), Exprs.texts(pointers)));
            for (int i = 0; i < keys.size(); i++) {
                String name = step.get(PREFIX) + keys.get(i);
                members.put(
                        name.isEmpty() ? Wording.unused(field.name(), keys::contains) : name,
                        Op.ITEM.of(values, i + 1));
            }
        }
        Schema remaining = Unpacking.remaining(step, field);
        List<String> replaced = members.keySet().stream().filter(remaining::has).toList();
        if (!replaced.isEmpty() && !step.options().has(KEYS)) {
            throw Diagnostic.failed("The object's members would replace the columns " + Wording.list(replaced) + ".")
                    .withHint("Set 'prefix' to keep both, or name them in 'keys' to replace the columns.")
                    .withFix(new Fix("Keep both", PREFIX.name(), field.name() + "_"))
                    .inOption(PREFIX.name())
                    .error();
        }
        return Unpacking.typed(step, row.finish().withSchema(remaining), members);
    }

    private static List<String> allKeys(LoweringContext step, RowBuilder row, Unpacking.Opened objects) {
        Expr own = Op.JSON_KEYS.of(objects.value());
        Definition key = Definition.itemsOf("key", own);
        Table rows = step.probe().sample(objects.table()).unnest(List.of(key), Column.root("index", Type.INTEGER));
        List<String> keys = PivotColumnNames.from(step, rows, key.column(), step.get(Unpacking.FIELD), "keys");
        row.replanIf(
                keys.isEmpty()
                        ? Op.LESS.of(0, Op.LENGTH.of(own))
                        : Exprs.not(Op.LIST_HAS_ALL.of(Exprs.texts(keys), own)),
                Exprs.concat("The object ", Exprs.shown(objects.value()), " has a key for which there is no column."));
        return keys;
    }
}
