package dev.pintail.step.convert.number;

import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Probe.Facts;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.convert.ConventionEvidence;
import dev.pintail.step.convert.ValueCount;
import dev.pintail.step.convert.ValueQuery;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a column's values in some files say about how its numbers are written.
 *
 * @param ambiguous the values that are another number with either mark
 * @param round whether all of those end in a zero
 * @param currencies none, the one, or two of several
 */
record NumberEvidence(
        Reading point, Reading comma, ValueCount ambiguous, boolean round, List<String> currencies, Sides sides) {
    private static final int SIMPLE_WHOLE_DIGITS = 12;
    private static final int SIMPLE_SCALE = 6;

    /**
     * What they say if one mark is taken as the decimal mark.
     *
     * @param proofs the values that are numbers only with this mark
     * @param firm whether one of those is no likely typing error
     * @param millions whether one of those has several marks between thousands and no fraction
     * @param fraction an ambiguous value that has a fraction with this mark
     * @param speaksForFile whether it is a column of numbers, with fractions that only this mark explains
     * @param simple whether every value is empty or has the simplest form
     */
    record Reading(
            ValueCount proofs,
            boolean firm,
            boolean millions,
            Optional<String> fraction,
            boolean speaksForFile,
            boolean simple,
            Size size) {}

    /** The most digits that the values have. */
    record Size(boolean fitsInteger, boolean fitsFloat, int wholeDigits, int writtenScale, int neededScale) {
        Size max(Size other) {
            return new Size(
                    fitsInteger && other.fitsInteger,
                    fitsFloat && other.fitsFloat,
                    Math.max(wholeDigits, other.wholeDigits),
                    Math.max(writtenScale, other.writtenScale),
                    Math.max(neededScale, other.neededScale));
        }
    }

    /** A value that is marked as a debit, one marked as a credit, and a positive one that has no such mark. */
    record Sides(Optional<String> debit, Optional<String> credit, Optional<String> unmarked) {}

    Reading reading(char mark) {
        return mark == '.' ? point : comma;
    }

    ConventionEvidence votes(char mark) {
        Reading other = reading(NumberForm.opposite(mark));
        return new ConventionEvidence(reading(mark).proofs, other.proofs, other.firm, ambiguous);
    }

    /**
     * Looks at all the fields in one pass.
     *
     * @param groups for each field, the whole number that names the row's group
     * @return the evidence by a field and a group
     */
    static BiFunction<Field, Integer, NumberEvidence> gather(
            Probe probe, Table rows, List<Field> fields, List<Expr> groups) {
        Definition cell = ValueQuery.cells(fields);
        Definition group = Definition.itemsOf("group", Op.LIST.over(groups));
        List<Field> keys =
                List.of(new Field("field", Column.root("field", Type.INTEGER)), new Field("group", group.column()));
        ValueQuery query = byShape(rows.unnest(List.of(cell, group), keys.get(0).column()), keys, cell.column());

        NumberText number = new NumberText(query.block, query.text);
        Expr isAmbiguous = query.block.let("ambiguous", number.matches(NumberText.AMBIGUOUS));
        Function<Facts, ValueCount> ambiguous = query.valueCount(isAmbiguous);
        Function<Facts, Reading> point = reading(query, number, '.', isAmbiguous, ambiguous);
        Function<Facts, Reading> comma = reading(query, number, ',', isAmbiguous, ambiguous);
        Column uneven = query.count(Exprs.and(isAmbiguous, number.matches(".*[1-9]")));
        Column lowest = query.ask(AggregateFunction.MIN, number.currency, Exprs.TRUE);
        Column highest = query.ask(AggregateFunction.MAX, number.currency, Exprs.TRUE);
        Column debit = query.example(number.isDebit);
        Column credit = query.example(Exprs.not(number.isDebit));
        Column unmarked = query.example(Exprs.and(
                Exprs.isNull(number.isDebit),
                number.matches(".*[1-9].*"),
                Exprs.not(number.digits('.').negative())));

        Function<List<Integer>, Facts> answers = query.run(probe);
        return (field, index) -> {
            Facts facts = answers.apply(List.of(fields.indexOf(field) + 1, index));
            List<String> currencies = Stream.of(lowest, highest)
                    .flatMap(column -> facts.text(column).stream())
                    .distinct()
                    .toList();
            Sides sides = new Sides(facts.text(debit), facts.text(credit), facts.text(unmarked));
            boolean round = facts.whole(uneven) == 0;
            return new NumberEvidence(
                    point.apply(facts), comma.apply(facts), ambiguous.apply(facts), round, currencies, sides);
        };
    }

    /** Values that differ only in digits from 1 to 9 say the same, unless these are an exponent or near 64 bits. */
    private static ValueQuery byShape(Table cells, List<Field> keys, Column cell) {
        Block block = new Block();
        Expr digitsMatter = Op.REGEX_SEARCH.of(cell, "[0-9.,][eE][+-]?[0-9]|(?:[0-9][^0-9]?){19}");
        Column shape =
                block.define("shape", Exprs.when(digitsMatter, cell, Op.TRANSLATE.of(cell, "23456789", "11111111")));
        AggregateCall ofValue = AggregateCall.of("rows", AggregateFunction.COUNT);
        AggregateCall ofShape = AggregateCall.of("rows", AggregateFunction.SUM, ofValue.column());
        AggregateCall text = AggregateCall.of("text", AggregateFunction.MIN, cell);
        Table shapes = cells.aggregate(with(keys, new Field("cell", cell)), List.of(ofValue), true)
                .compute(block)
                .aggregate(with(keys, new Field("shape", shape)), List.of(text, ofShape), true);
        return new ValueQuery(shapes, keys, text.column(), ofShape.column());
    }

    private static List<Field> with(List<Field> keys, Field last) {
        return Stream.concat(keys.stream(), Stream.of(last)).toList();
    }

    private static Function<Facts, Reading> reading(
            ValueQuery query, NumberText number, char mark, Expr isAmbiguous, Function<Facts, ValueCount> ambiguous) {
        Expr valid = number.isValid(mark);
        Expr proves = query.block.let("proves", Exprs.and(valid, Exprs.not(number.isValid(NumberForm.opposite(mark)))));
        NumberText.Digits digits = number.digits(mark);
        Expr simple = Op.REGEX_FULL_MATCH.of(
                query.text, "-?" + NumberText.simple(mark, SIMPLE_WHOLE_DIGITS, SIMPLE_SCALE, true));
        Function<Facts, ValueCount> proofs = query.valueCount(proves);
        Column firm = query.count(Exprs.and(proves, Exprs.not(number.matches(NumberText.LIKELY_TYPO))));
        Column fractions = query.count(Exprs.and(proves, number.has(mark)));
        Column millions = query.count(
                Exprs.and(proves, number.matches("[0-9]+(?:[" + NumberForm.opposite(mark) + "][0-9]+){2,}")));
        Column fraction = query.example(Exprs.and(isAmbiguous, number.has(mark)));
        Column numbers = query.count(valid);
        Column others = query.count(Exprs.not(Exprs.or(valid, number.empty)));
        Column odd = query.count(Exprs.not(Exprs.or(simple, number.empty)));
        Column beyondInteger = query.count(Exprs.and(valid, Exprs.isNull(Exprs.cast(digits.plain(), Type.INTEGER))));
        Column beyondFloat = query.count(Exprs.and(valid, digits.exceedsFloat()));
        List<Column> most = Stream.of(digits.whole(), digits.writtenScale(), digits.neededScale())
                .map(count -> query.ask(AggregateFunction.MAX, Op.GREATEST.of(count, 0), valid))
                .toList();
        return facts -> new Reading(
                proofs.apply(facts),
                facts.whole(firm) > 0,
                facts.whole(millions) > 0,
                facts.text(fraction),
                facts.whole(fractions) >= Math.max(1, ambiguous.apply(facts).rows())
                        && facts.whole(numbers) >= facts.whole(others),
                facts.whole(odd) == 0,
                new Size(
                        facts.whole(beyondInteger) == 0,
                        facts.whole(beyondFloat) == 0,
                        facts.whole(most.get(0)),
                        facts.whole(most.get(1)),
                        facts.whole(most.get(2))));
    }
}
