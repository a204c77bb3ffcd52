package dev.pintail.step.code;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.function.InterpreterProtocol;
import dev.pintail.function.Value;
import dev.pintail.function.json.JsonValues;
import dev.pintail.plan.CodeExecutor;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.script.RecordCode;
import dev.pintail.step.FailureHandling;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.expression.Lookups;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs code on a table's rows, once and in order, and turns its results into columns. */
final class InterpretedRecords {
    private static final int MOST_PRINTED_SHOWN = 20;

    private final LoweringContext step;
    private final CodeExecutor.Ran ran;
    private final boolean sampled;
    private final RowBuilder row;
    private final Expr answer;
    private final Expr records;

    /**
     * @param given the columns that the code sees
     * @param program all of it but what is added here; records.py describes it
     */
    InterpretedRecords(
            LoweringContext step,
            Table input,
            List<Field> given,
            Optional<Value> metadata,
            UserCode code,
            Map<String, @Nullable Object> program) {
        this.step = step;
        Block block = new Block();
        given.forEach(field -> Casts.checked(block, field.name(), field.column(), Type.JSON));
        Value record = Value.Entries.ofRow(given, Value::of);
        Value arguments = new Value.Items("list", List.of(record, metadata.orElse(Value.NONE)));
        Column line = block.define("record", Exprs.cast(JsonValues.toJson(block, arguments), Type.TEXT));
        Query rows = Casts.computed(input, block, step.failures()::stop).query(List.of(line));
        Map<String, @Nullable Object> whole = new LinkedHashMap<>(program);
        whole.putAll(Map.of("name", code.name(), "source", code.source()));
        List<List<String>> decodings = given.stream()
                .map(field -> List.of(field.name(), InterpreterProtocol.decoding(field.type())))
                .filter(pair -> !pair.get(1).isEmpty())
                .toList();
        whole.put("decodings", decodings);
        whole.putAll(Lookups.environment(step, code.source() + Json.oneLine(program.get("args"))));
        boolean guesses = step.probe().guesses(Rels.bytes(input.rel()));
        ran = step.probe().scripting().run(guesses ? rows.first(Probe.SAMPLE_ROWS) : rows, Json.oneLine(whole));
        sampled = guesses && ran.rows() == Probe.SAMPLE_ROWS;
        if (!ran.printed().isEmpty()) {
            List<String> shown =
                    ran.printed().stream().limit(MOST_PRINTED_SHOWN).toList();
            step.report(Diagnostic.note("The code printed:\n" + String.join("\n", shown))
                    .inOption(code.option()));
        }
        // With no keys and no order of its own, this numbering keeps the rows streaming.
        AggregateCall number = AggregateCall.of("number", AggregateCall.AggregateFunction.ROW_NUMBER)
                .inOrder(input.order().needed());
        row = step.row(input.withRel(new Rel.Window(step.id(), input.rel(), List.of(), List.of(number))));
        answer = row.block().let("answer", Op.INTERPRET.of(ran.handle(), number.column()));
        if (sampled) {
            row.replanIf(Exprs.isNull(answer), "The code has seen only the first rows.");
        }
        records = ran.anyFailed() ? Op.ITEM.of(Op.SPLIT.of(answer, String.valueOf(RecordCode.FAILED)), 1) : answer;
        if (ran.anyFailed()) {
            Expr reason = row.block().let(Op.ITEM.of(Op.SPLIT.of(answer, String.valueOf(RecordCode.FAILED)), 2));
            row.failIf(Exprs.notNull(reason), reason);
        }
    }

    /** The input, with the columns of each row's one record set. */
    Table asCells(List<String> names) {
        List<Field> fields = cells(row.block(), records, "/0", names);
        return seen(row.finish().put(fields));
    }

    /** The records in place of the rows. */
    Table asRecords() {
        List<String> names = List.copyOf(ran.columns().keySet());
        Column json = row.block().define("records", records);
        Table table = seen(row.finish(FailureHandling.Otherwise.DROPPED));
        boolean several = ran.mostRecords() > 1;
        Definition each = Definition.itemsOf("record", Op.JSON_ITEMS.of(json));
        if (several) {
            table = table.unnest(List.of(each), Column.root("item", Type.INTEGER));
        } else if (ran.fewestRecords() == 0) {
            table = table.filter(Op.NOT_EQUAL.of(json, "[]"));
        }
        Block block = new Block();
        List<Field> fields = several ? cells(block, each.column(), "", names) : cells(block, json, "/0", names);
        // Where the code has given no record there are no rows either, and the steps after it still find their columns.
        return names.isEmpty() && ran.mostRecords() == 0
                ? table
                : table.compute(block).withFields(fields);
    }

    /** A sample preview shows no rows that the code has not seen. */
    private Table seen(Table table) {
        return sampled
                ? table.withRel(
                        new Rel.Limit(step.id(), table.rel(), table.order().needed(), Probe.SAMPLE_ROWS))
                : table;
    }

    /** The members of a record as columns. {@code root} is the record's JSON pointer within {@code json}. */
    private List<Field> cells(Block block, Expr json, String root, List<String> names) {
        List<String> pointers =
                names.stream().map(name -> root + JsonValues.pointer(name)).toList();
        Expr values = block.let("values", Op.JSON_VALUES.of(json, Exprs.texts(pointers)));
        return IntStream.range(0, names.size())
                .mapToObj(i -> cell(block, names.get(i), Op.ITEM.of(values, i + 1)))
                .toList();
    }

    private Field cell(Block block, String name, Expr json) {
        Type type = ran.columns().getOrDefault(name, Type.NONE);
        Expr value = switch (type.kind()) {
            case NONE -> Exprs.NONE;
            case JSON -> JsonValues.present(json);
            case TEXT, DATE, TIMESTAMP -> Exprs.cast(Op.JSON_TEXT.of(json), type);
            default -> Exprs.cast(Exprs.cast(json, Type.TEXT), type);
        };
        return new Field(name, block.define(name, value));
    }
}
