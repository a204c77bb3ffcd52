package dev.pintail.step.code;

import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.FailureHandling;
import dev.pintail.step.LoweringContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The {@code metadata} argument of a transform.
 *
 * @param table the step's input, with the hidden columns that the entries need
 */
record Metadata(Table table, Map<String, Expr> entries, boolean used) {
    private static final Pattern PARAMETERS =
            Pattern.compile("transform(?:Attribute)?\\s*(?:=\\s*(?:function)?\\s*)?\\(\\s*\\w+\\s*,\\s*(\\w+)");

    /** Finding each row's line takes a pass over the file, so the source is searched for signs that it is wanted. */
    static Metadata of(LoweringContext step, String source) {
        List<String> names = PARAMETERS
                .matcher(source)
                .results()
                .map(found -> found.group(1))
                .toList();
        ToLongFunction<String> count = after -> names.stream()
                .distinct()
                .mapToLong(name -> Pattern.compile("\\b" + name + "\\b" + after)
                        .matcher(source)
                        .results()
                        .count())
                .sum();
        boolean unseen = source.matches(
                "(?s).*(?:arguments|\\*args|\\.\\.\\.\\w|locals\\(|transform\\w* *= *\\w+\\s*(?:\\n|$)).*");
        boolean used = unseen || count.applyAsLong("") > names.size();
        boolean passedOn = unseen || count.applyAsLong("(?!\\[['\"]|\\.(?:get\\(['\"]|\\w+\\b(?!\\()))") > names.size();
        Table table = step.input();
        Expr line = Exprs.none(Type.INTEGER);
        if (passedOn || source.contains("sourceOffset")) {
            Table located = FailureHandling.explained(table, Exprs.none(Type.TEXT));
            line = located.schema().columns().get(located.schema().columns().size() - 1);
            table = located.withSchema(table.schema());
        }
        RowOrigin origin = table.origin();
        Map<String, Expr> entries = new LinkedHashMap<>(origin.meta());
        UnaryOperator<Expr> text = value -> Exprs.cast(value, Type.TEXT);
        Function<String, Expr> fact = key -> text.apply(origin.meta().getOrDefault(key, Exprs.NONE));
        Function<String, Expr> millis =
                key -> Op.QUOTIENT.of(Op.TO_EPOCH.of(Exprs.cast(fact.apply(key), Type.TIMESTAMP)), 1000);
        Expr path = Op.REPLACE.of(text.apply(origin.file()), "\\", "/");
        entries.put("ingestTime", Exprs.coalesce(millis.apply("created"), millis.apply("run_time")));
        entries.put("transformTime", millis.apply("run_time"));
        entries.put("transformTimeISO8601", fact.apply("run_time"));
        String reader = Rels.scans(List.of(step.input().rel())).stream()
                .map(Rel::step)
                .findFirst()
                .orElse(step.id());
        entries.put("resourceId", Exprs.expr((long) (reader.hashCode() & Integer.MAX_VALUE)));
        entries.put("resourceName", Exprs.expr(reader));
        entries.put("resourceType", Exprs.expr("SOURCE"));
        entries.put("runID", millis.apply("run_time"));
        entries.put("sourceBucket", Op.REGEX_GROUP.of(path, "^/?([^/]+)/", 1));
        entries.put("sourcePath", Op.REGEX_REPLACE_FIRST.of(path, "^/?[^/]+/", ""));
        entries.put("sourceOffset", line);
        entries.put("sourceType", fact.apply("source_type"));
        entries.put("tags", tags(origin.meta().getOrDefault("tags", Exprs.NONE)));
        entries.put("trackerId", Exprs.concat(Exprs.coalesce(path, ""), ":", origin.record()));
        return new Metadata(table, entries, used);
    }

    /** A source's tags as a dict. Each of a list is True. */
    private static Expr tags(Expr list) {
        Expr items = list.type().is(Type.Kind.LIST) ? list : Op.JSON_ITEMS.of(Exprs.cast(list, Type.JSON));
        Expr members =
                Op.LIST_MAP.of(items, Exprs.lambda(items, tag -> Exprs.concat(Exprs.cast(tag, Type.JSON), ":true")));
        Expr flags = Op.PARSE_JSON.of(Exprs.concat("{", Exprs.coalesce(Op.LIST_JOIN.of(members, ","), ""), "}"));
        return list.type().is(Type.Kind.JSON)
                ? Exprs.when(Exprs.isTrue(Op.REGEX_SEARCH.of(Exprs.cast(list, Type.TEXT), "^\\{")), list, flags)
                : flags;
    }

    Value value() {
        Map<String, Value> values = new LinkedHashMap<>();
        entries.forEach((key, entry) -> values.put(key, Values.cell(entry)));
        return Value.Entries.of(values);
    }
}
