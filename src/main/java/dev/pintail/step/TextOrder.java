package dev.pintail.step;

import dev.pintail.plan.Rel;
import dev.pintail.plan.Column;
import java.util.TreeSet;
import java.util.function.Predicate;
import dev.pintail.plan.Block;
import dev.pintail.plan.Type;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Table;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Op;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Field;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Diagnostic;
import java.util.Set;
import dev.pintail.plan.Rels;
import java.util.Optional;
import java.util.List;
import dev.pintail.plan.Exprs;
/** Refuses to order text that is all numbers or dates, where its order as text is another: '9' is above '100'. */
public final class TextOrder {
    public static final Option<Boolean> AS_TEXT = Option.flag(
            "as_text", "Order as text", "Allows numbers and dates that are still text to be ordered as text.");

    /** Values that agree in their shape and in so many first characters are in order if their least and greatest are. */
    private static final int PREFIX = 5;

    /**
     * What some rows hold, without the marks for a missing value.
     *
     * @param candidates stand for the values that look like numbers or dates, in their order as text
     * @param hasOther whether any value does not
     */
    private record Survey(List<String> candidates, boolean hasOther) {
        boolean isText() {
            return hasOther || (!candidates.isEmpty() && !TextValues.areNumbersOrDates(candidates));
        }
    }

    private TextOrder() {}

    /** The table, with a check on later rows if only its first have been looked at. */
    public static Table checked(Lowering step, Table table, List<Field> fields) {
        Table result = table;
        for (Field field : fields.stream().distinct().toList()) {
            result = checked(step, result, field, List.of());
        }
        return result;
    }

    /** @param bounds constants with which the column is compared */
    public static Table checked(Lowering step, Table table, Field field, List<String> bounds) {
        if (!field.type().is(Type.Kind.TEXT)
                || step.get(AS_TEXT)
                || !bounds.stream().allMatch(bound -> bound.matches(TextValues.CANDIDATE))) {
            return table;
        }
        Probe probe = step.probe();
        long bytes = Rels.bytes(table.rel());
        if (bytes > Probe.SMALL_BYTES) {
            Optional<Rel> start = Rels.sample(table.rel(), Probe.SAMPLE_ROWS);
            // Above an aggregate the start of the sources gives no true rows, and so only a guess.
            Rel first = start.orElseGet(() -> Rels.replaceScans(
                    table.rel(), scan -> new Rel.Limit(scan.step(), scan, List.of(), Probe.SAMPLE_ROWS)));
            Survey sample = survey(probe, table.withRel(first), field, bounds);
            if (start.isPresent() && sample.isText()) {
                return table;
            }
            Optional<Expr> unlike = unlike(sample, field.column());
            if (unlike.isPresent() && probe.guesses(bytes)) {
                return guarded(step, table, field, unlike.get());
            }
        }
        Survey all = survey(probe, table, field, bounds);
        if (all.isText()) {
            return table;
        }
        TextValues.disorder(all.candidates).ifPresent(found -> {
            throw refusal(field, found).error();
        });
        return unlike(all, field.column())
                .filter(unused -> probe.isForExport() && !all.candidates.isEmpty())
                .map(unlike -> guarded(step, table, field, unlike))
                .orElse(table);
    }

    private static Survey survey(Probe probe, Table table, Field field, List<String> bounds) {
        Column text = field.column();
        Block block = new Block();
        Expr shape = Exprs.concat(Op.REGEX_REPLACE_ALL.of(text, "[0-9]", "0"), Op.SLICE.of(text, 1, PREFIX));
        Column group = block.define(
                "shape", Exprs.when(isCandidate(text), shape, Exprs.when(Exprs.not(Cells.isNoValue(text)), "")));
        Measure least = Measure.of("least", Measure.Fold.MIN, text);
        Measure greatest = Measure.of("greatest", Measure.Fold.MAX, text);
        Table groups = table.compute(block)
                .aggregate(List.of(new Field("shape", group)), List.of(least, greatest), true)
                .filter(Exprs.notNull(group));
        Set<String> candidates = new TreeSet<>(bounds);
        boolean hasOther = false;
        for (Probe.Facts facts : probe.facts(groups, List.of(group, least.column(), greatest.column()))) {
            if ("".equals(facts.get(group))) {
                hasOther = true;
            } else {
                facts.text(least.column()).ifPresent(candidates::add);
                facts.text(greatest.column()).ifPresent(candidates::add);
            }
        }
        return new Survey(List.copyOf(candidates), hasOther);
    }

    private static Expr isCandidate(Expr text) {
        return Op.REGEX_FULL_MATCH.of(text, TextValues.CANDIDATE);
    }

    /** A quick test for a row that could put the order in doubt, if the values so far are all of one harmless kind. */
    private static Optional<Expr> unlike(Survey survey, Column text) {
        List<String> values = survey.candidates;
        if (values.isEmpty()) {
            return Optional.of(isCandidate(text));
        }
        int length = values.get(0).length();
        Predicate<String> allMatch =
                pattern -> values.stream().allMatch(value -> value.length() == length && value.matches(pattern));
        Expr odd;
        if (allMatch.test("[0-9]+")) {
            odd = Exprs.or(Op.LESS.of(text, "0"), Op.CONTAINS.of(text, "."), Op.CONTAINS.of(text, ","));
        } else if (allMatch.test("[0-9]{4}-[0-9]{2}(-[0-9]{2}([T ][0-9]{2}:[0-9:.]+Z?)?)?")) {
            odd = Op.NOT_EQUAL.of(Op.POSITION.of(text, "-"), "2026-".length());
        } else {
            return Optional.empty();
        }
        return Optional.of(
                Exprs.when(Exprs.or(Op.NOT_EQUAL.of(Op.BYTE_LENGTH.of(text), length), odd), isCandidate(text)));
    }

    private static Table guarded(Lowering step, Table table, Field field, Expr unlike) {
        Row row = step.row(table);
        row.surprisedIf(
                unlike, Cells.about(field, field.column(), "is unlike the other values, and may be out of order as text."));
        return row.finish();
    }

    private static Diagnostic refusal(Field field, TextValues.Disorder found) {
        return Diagnostic.failed("Column " + Words.quote(field.name()) + " holds " + found.kind()
                        + " as text, so " + Words.quote(found.earlier()) + " would come before "
                        + Words.quote(found.later()) + ".")
                .withHint("Convert it with a convert" + found.kind()
                        + " step first, or set 'as_text' to order it as text.")
                .withFix(new Fix("Order as text", AS_TEXT.name(), true));
    }
}
