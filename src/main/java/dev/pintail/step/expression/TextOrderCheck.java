package dev.pintail.step.expression;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.python.PythonExpressions;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.expression.TextValueParser.Disorder;
import dev.pintail.step.option.Option;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Refuses to order text that is all numbers or dates, where its order as text is another: '9' is above '100'. */
public final class TextOrderCheck {
    public static final Option<Boolean> AS_TEXT = Option.flag(
            "as_text", "Order as text", "Allows numbers and dates that are still text to be ordered as text.");

    /** Values that agree in their shape and in so many first characters are in order if their least and greatest are. */
    private static final int PREFIX = 5;

    private static final String DIGITS = "[0-9]+";
    private static final String ISO_TIME = "[0-9]{4}-[0-9]{2}(-[0-9]{2}([T ][0-9]{2}:[0-9:.]+Z?)?)?";

    /**
     * What some rows hold, without the marks for a missing value.
     *
     * @param candidates stand for the values that look like numbers or dates, in their order as text
     * @param hasOther whether any value does not
     */
    private record Observed(List<String> candidates, boolean hasOther) {
        boolean isText() {
            return hasOther || (!candidates.isEmpty() && !TextValueParser.areNumbersOrDates(candidates));
        }

        /** Whether the values are of one length and of a kind that is in order as text. */
        boolean isUniform() {
            return allMatch(DIGITS) || allMatch(ISO_TIME);
        }

        boolean allMatch(String pattern) {
            return candidates.stream()
                    .allMatch(value -> value.length() == candidates.get(0).length() && value.matches(pattern));
        }
    }

    private TextOrderCheck() {}

    /** The table, with a check on later rows if only its first have been looked at. */
    public static Table checked(LoweringContext step, Table table, List<Field> fields) {
        Table result = table;
        for (Field field : fields.stream().distinct().toList()) {
            result = checked(step, result, field, List.of());
        }
        return result;
    }

    /** @param bounds constants with which the column is compared */
    public static Table checked(LoweringContext step, Table table, Field field, List<String> bounds) {
        if (!field.type().is(Type.Kind.TEXT) || step.get(AS_TEXT)) {
            return table;
        }
        Fix asText = new Fix("Order as text", AS_TEXT.name(), true);
        List<Table> columns = List.of(table.withFields(List.of(field)));
        Optional<Observed> assumed = examine(
                step.probe(),
                columns,
                bounds,
                found -> refusal(List.of(field), found, "set 'as_text'").withFix(asText));
        if (assumed.isEmpty()) {
            return table;
        }
        RowBuilder row = step.row(table);
        guard(row, field, assumed.get());
        return row.finish();
    }

    /** The same within an expression, such as {@code {Spend} > {Budget}}. */
    public static void check(Probe probe, RowBuilder row, PythonExpressions.Ordering ordering) {
        List<Field> fields = ordering.columns();
        List<Table> columns = fields.stream().map(row::withOnly).toList();
        String allowing = "write str({" + fields.get(0).name() + "})";
        examine(probe, columns, ordering.constants(), found -> refusal(fields, found, allowing))
                .ifPresent(assumed -> fields.forEach(field -> guard(row, field, assumed)));
    }

    /** In Python '55' * 2 is '5555'. */
    public static void refuseRepeatedNumbers(Probe probe, Table column) {
        Observed first = observe(probe, List.of(start(column)), List.of());
        if (!first.isText() && !first.candidates.isEmpty()) {
            String name = column.schema().names().get(0);
            throw Diagnostic.failed("Column " + Wording.quote(name) + " is still text, which * would repeat.")
                    .withHint("Add a convertnumbers step first, or write str({" + name + "}) to repeat it.")
                    .error();
        }
    }

    /**
     * Refuses the values if they are out of order. Returns what later rows must be like, if they need a check.
     *
     * @param columns tables of one column each
     */
    private static Optional<Observed> examine(
            Probe probe, List<Table> columns, List<String> bounds, Function<Disorder, Diagnostic> refusal) {
        if (!bounds.stream().allMatch(bound -> bound.matches(TextValueParser.CANDIDATE))) {
            return Optional.empty();
        }
        long bytes = Rels.bytes(columns.get(0).rel());
        if (bytes > Probe.SMALL_BYTES) {
            Observed sample =
                    observe(probe, columns.stream().map(TextOrderCheck::start).toList(), bounds);
            if (sample.isText()
                    && Rels.sample(columns.get(0).rel(), Probe.SAMPLE_ROWS).isPresent()) {
                return Optional.empty();
            } else if (sample.isUniform() && probe.guesses(bytes)) {
                return Optional.of(sample);
            }
        }
        Observed all = observe(probe, columns, bounds);
        if (all.isText()) {
            return Optional.empty();
        }
        Optional<Disorder> disorder = TextValueParser.disorder(all.candidates);
        if (disorder.isPresent()) {
            throw refusal.apply(disorder.get()).error();
        }
        return probe.isForExport() && !all.candidates.isEmpty() && all.isUniform()
                ? Optional.of(all)
                : Optional.empty();
    }

    /** The first rows. After an aggregate they are approximate, since only the sources' first rows are read. */
    private static Table start(Table table) {
        return table.withRel(Rels.sample(table.rel(), Probe.SAMPLE_ROWS)
                .orElseGet(() -> Rels.replaceScans(
                        table.rel(), scan -> new Rel.Limit(scan.step(), scan, List.of(), Probe.SAMPLE_ROWS))));
    }

    private static Observed observe(Probe probe, List<Table> columns, List<String> bounds) {
        Set<String> candidates = new TreeSet<>(bounds);
        boolean hasOther = false;
        for (Table column : columns) {
            hasOther |= collect(probe, column, candidates);
        }
        return new Observed(List.copyOf(candidates), hasOther);
    }

    /** Adds the column's candidates, and returns whether it has other values. */
    private static boolean collect(Probe probe, Table table, Set<String> candidates) {
        Column text = table.schema().columns().get(0);
        Block block = new Block();
        Expr shape = Exprs.concat(Op.REGEX_REPLACE_ALL.of(text, "[0-9]", "0"), Op.SLICE.of(text, 1, PREFIX));
        Column group = block.define(
                "shape", Exprs.when(isCandidate(text), shape, Exprs.when(Exprs.not(CellCoercion.isNoValue(text)), "")));
        AggregateCall least = AggregateCall.of("least", AggregateCall.AggregateFunction.MIN, text);
        AggregateCall greatest = AggregateCall.of("greatest", AggregateCall.AggregateFunction.MAX, text);
        Table groups = table.compute(block)
                .aggregate(List.of(new Field("shape", group)), List.of(least, greatest), true)
                .filter(Exprs.notNull(group));
        boolean hasOther = false;
        for (Probe.Facts facts : probe.facts(groups, List.of(group, least.column(), greatest.column()))) {
            if ("".equals(facts.get(group))) {
                hasOther = true;
            } else {
                facts.text(least.column()).ifPresent(candidates::add);
                facts.text(greatest.column()).ifPresent(candidates::add);
            }
        }
        return hasOther;
    }

    private static Expr isCandidate(Expr text) {
        return Op.REGEX_FULL_MATCH.of(text, TextValueParser.CANDIDATE);
    }

    /** A quick test for a row that could be out of order, if the values so far are uniform. */
    private static Expr unlike(Observed seen, Column text) {
        if (seen.candidates.isEmpty()) {
            return isCandidate(text);
        }
        Expr odd = seen.allMatch(DIGITS)
                ? Exprs.or(Op.LESS.of(text, "0"), Op.CONTAINS.of(text, "."), Op.CONTAINS.of(text, ","))
                : Op.NOT_EQUAL.of(Op.POSITION.of(text, "-"), "2026-".length());
        int length = seen.candidates.get(0).length();
        return Exprs.when(Exprs.or(Op.NOT_EQUAL.of(Op.BYTE_LENGTH.of(text), length), odd), isCandidate(text));
    }

    private static void guard(RowBuilder row, Field field, Observed assumed) {
        row.replanIf(
                unlike(assumed, field.column()),
                CellCoercion.about(
                        field, field.column(), "is unlike the other values, and may be out of order as text."));
    }

    private static Diagnostic refusal(List<Field> fields, Disorder found, String allowing) {
        List<String> names = fields.stream().map(Field::name).distinct().toList();
        boolean one = names.size() == 1;
        return Diagnostic.failed((one ? "Column " : "Columns ") + Wording.list(names) + (one ? " holds " : " hold ")
                        + found.kind() + " as text, so " + Wording.quote(found.earlier()) + " would come before "
                        + Wording.quote(found.later()) + ".")
                .withHint(
                        "Add a convert" + found.kind() + " step first, or " + allowing + " to keep the order of text.");
    }
}
