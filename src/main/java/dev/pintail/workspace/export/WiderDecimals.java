package dev.pintail.workspace.export;

import dev.pintail.plan.Field;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;

/** Decides whether a script may compute with more decimal places than today's data has, and still write what a run writes. */
final class WiderDecimals {
    private WiderDecimals() {}

    /** Whether the outputs have no fixed types, and no value depends on how many places a decimal is spelt with. */
    static boolean mayServe(Job job) {
        return job.outputs().stream()
                        .allMatch(output ->
                                output.format() instanceof Output.Csv || output.format() instanceof Output.JsonRecords)
                && Rels.inputsFirst(job.roots()).stream().noneMatch(Rel.Sql.class::isInstance)
                && count(job, expr -> expr.type().is(Type.Kind.DECIMAL), true) > 0
                && count(job, WiderDecimals::spellsDecimal, false) == 0;
    }

    /** The wide job, with the zeros of the added places  left out of its files. Empty if it computes otherwise. */
    static Optional<Job> fitted(Job wide, Job narrow) {
        Predicate<Expr> isFloat = expr -> expr.type().is(Type.Kind.FLOAT);
        if (!mayServe(wide) || count(wide, isFloat, false) != count(narrow, isFloat, false)) {
            return Optional.empty();
        }
        List<Output> outputs = new ArrayList<>();
        for (Output output : wide.outputs()) {
            Schema wanted = narrow.outputs().get(outputs.size()).table().schema();
            // Spare places would change the names of parts.
            if (!wanted.names().equals(output.table().schema().names())
                    || !narrow.outputs()
                            .get(outputs.size())
                            .parts()
                            .keys()
                            .equals(output.parts().keys())) {
                return Optional.empty();
            }
            Block block = new Block();
            List<Field> fields = new ArrayList<>();
            Expr whole = DuckDbFiles.object(output.writtenFields());
            Expr record = whole;
            for (Field field : output.table().schema().fields()) {
                Type usual = wanted.fields().get(fields.size()).type();
                int added = field.type().scale() - usual.scale();
                if (field.type().kind() != usual.kind()
                        || (!field.type().equals(usual) && (usual.scale() == 0 || added < 0))) {
                    return Optional.empty();
                }
                if (added > 0 && output.format() instanceof Output.JsonRecords) {
                    record = withoutSpareZeros(record, field.name(), usual.scale());
                }
                boolean trims = added > 0 && output.format() instanceof Output.Csv;
                Expr text = Op.REGEX_REPLACE_FIRST.of(Exprs.asText(field.column()), "0{1," + added + "}$", "");
                fields.add(trims ? new Field(field.name(), block.define(field.name(), text)) : field);
            }
            if (!record.equals(whole)) {
                fields.subList(0, output.writtenFields().size()).clear();
                fields.add(0, new Field(Output.JsonRecords.VERBATIM, block.define("record", record)));
            }
            outputs.add(output.of(output.table().compute(block).withFields(fields)));
        }
        return Optional.of(new Job(outputs, wide.deadEnds()));
    }

    /** Only a member's name can end in a quote that has no backslash before it and a colon after it. */
    private static Expr withoutSpareZeros(Expr record, String name, int places) {
        String member = "\"" + name.replaceAll("[^A-Za-z0-9 _]", Matcher.quoteReplacement("[^\"\\\\]")) + "\":";
        String pattern = "(" + member + "-?[0-9]+[.][0-9]{" + places + "}(?:[0-9]*[1-9])?)0*";
        return Op.REGEX_REPLACE_FIRST.of(Exprs.cast(record, Type.TEXT), pattern, "\\1");
    }

    private static long count(Job job, Predicate<Expr> test, boolean withChecks) {
        return PlanExpressions.of(job, withChecks)
                .mapToLong(expr -> count(expr, test))
                .sum();
    }

    private static long count(Expr expr, Predicate<Expr> test) {
        List<Expr> parts = expr instanceof Expr.Use use ? List.of(use.inlined()) : expr.children();
        // The way to a float may lead through text, where zeros at the end change nothing.
        if (expr instanceof Expr.Cast cast
                && cast.type().is(Type.Kind.FLOAT)
                && cast.value() instanceof Expr.Cast text) {
            parts = text.children();
        }
        return (test.test(expr) ? 1 : 0)
                + parts.stream().mapToLong(part -> count(part, test)).sum();
    }

    private static boolean spellsDecimal(Expr expr) {
        Type.Kind kind = innermost(expr.type()).kind();
        return (kind == Type.Kind.TEXT || kind == Type.Kind.JSON)
                && expr.children().stream()
                        .anyMatch(part -> innermost(part.type()).is(Type.Kind.DECIMAL));
    }

    private static Type innermost(Type type) {
        return type.is(Type.Kind.LIST) ? innermost(type.item()) : type;
    }
}
