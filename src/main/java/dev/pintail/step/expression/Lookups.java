package dev.pintail.step.expression;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.Conversions;
import dev.pintail.function.InterpreterProtocol;
import dev.pintail.function.Value;
import dev.pintail.function.json.JsonValues;
import dev.pintail.plan.Field;
import dev.pintail.plan.MixedKeys;
import dev.pintail.plan.Query;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.step.LoweringContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How code reaches the project's lookups: by a join where it is compiled, and by a handle where it is not. */
public final class Lookups {
    private Lookups() {}

    /** A lookup's rows that have a key, with the key's text as a hidden column. */
    public record Keyed(Table table, Column key) {}

    public static Keyed keyed(LoweringContext step, String id) {
        Lookup lookup = step.lookup(id);
        Block block = new Block();
        Column cell = lookup.key().column();
        Expr text = switch (cell.type().kind()) {
            case BOOLEAN -> Exprs.when(Exprs.notNull(cell), Conversions.text(block, Value.of(cell)));
            case JSON -> MixedKeys.text(cell);
            default -> Exprs.asText(cell);
        };
        Column key = block.define("key", Exprs.emptyAsNone(text));
        return new Keyed(lookup.table().compute(block).filter(Exprs.notNull(key)), key);
    }

    /**
     * What a program needs to call {@code nexla_fn}.
     *
     * @param mentions its text. The lookups that it names are loaded, or all if it uses some and names none.
     */
    public static Map<String, Object> environment(LoweringContext step, String mentions) {
        Map<String, Object> environment = new LinkedHashMap<>();
        if (mentions.contains("GeoDetection")) {
            step.geoDatabase()
                    .ifPresent(file -> environment.putAll(new TreeMap<>(Map.of(
                            InterpreterProtocol.GEO_DATABASE, file.path().toString(), "geoStamp", file.stamp()))));
        }
        if (Stream.of("toMapValue2", "getMap", "oneHotEncoding").anyMatch(mentions::contains)) {
            Set<String> declared =
                    Json.members(step.settings().get(Lookup.SETTING.name())).keySet();
            List<String> named = declared.stream()
                    .filter(id -> Pattern.compile("(?<!\\w)" + Pattern.quote(id) + "(?!\\w)")
                            .matcher(mentions)
                            .find())
                    .toList();
            Map<String, String> handles = new LinkedHashMap<>();
            (named.isEmpty() ? declared : named).forEach(id -> handles.put(id, handle(step, id)));
            environment.put(InterpreterProtocol.LOOKUPS, handles);
        }
        return environment;
    }

    private static String handle(LoweringContext step, String id) {
        Keyed lookup = keyed(step, id);
        Block block = new Block();
        Value cells = Value.Entries.ofRow(lookup.table.schema().fields(), Value::of);
        Column row = block.define("row", Exprs.cast(JsonValues.toJson(block, cells), Type.TEXT));
        Table rows = lookup.table.compute(block);
        // No output depends on these rows, so the check for a repeated key would not act by itself.
        AggregateCall count = AggregateCall.of("rows", AggregateCall.AggregateFunction.COUNT);
        Query repeated = rows.aggregate(List.of(new Field("key", lookup.key)), List.of(count), true)
                .filter(Op.LESS.of(1, count.column()))
                .query()
                .first(1);
        for (List<@Nullable Object> key : step.probe().rows(repeated)) {
            throw Diagnostic.failed("The lookup " + Wording.quote(id) + " has a repeated key: "
                            + Wording.quote(String.valueOf(key.get(0))) + ".")
                    .error();
        }
        return step.probe().scripting().table(rows.query(List.of(lookup.key, row)));
    }
}
