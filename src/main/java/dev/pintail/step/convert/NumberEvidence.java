package dev.pintail.step.convert;

import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Definition;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Measure.Fold;
import dev.pintail.plan.Op;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a column's values say about how its numbers are written.
 *
 * @param ambiguous a value that is another number with either mark
 * @param currencies none, the one, or two of several
 */
record NumberEvidence(Field field, Reading point, Reading comma, Optional<String> ambiguous, List<String> currencies) {
    private static final int SIMPLE_WHOLE_DIGITS = 12;
    private static final int SIMPLE_SCALE = 6;

    /**
     * What they say if one mark is taken as the decimal mark.
     *
     * @param proof a value that is a number only with this mark
     * @param speaksForFile whether it is a column of numbers, some with a fraction that only this mark explains
     * @param simple whether every value is empty or has the simplest form
     */
    record Reading(
            Optional<String> proof,
            boolean speaksForFile,
            boolean simple,
            boolean fitsInteger,
            int wholeDigits,
            int writtenScale,
            int neededScale,
            int significantDigits) {}

    Reading reading(char mark) {
        return mark == '.' ? point : comma;
    }

    /** Looks at all the fields in one pass. */
    static List<NumberEvidence> gather(Probe probe, Table rows, List<Field> fields) {
        if (fields.isEmpty()) {
            return List.of();
        }
        Definition cell = cells(fields);
        Field index = new Field("field", Column.root("field", Type.INTEGER));
        Table cells = rows.unnest(List.of(cell), index.column());
        Measure text = Measure.of("text", Fold.MIN, cell.column());
        Table shapes = byShape(cells, index, cell.column(), text);

        Questions questions = new Questions(text.column());
        Function<Probe.Facts, Reading> point = questions.reading('.');
        Function<Probe.Facts, Reading> comma = questions.reading(',');
        NumberText number = questions.number;
        Column ambiguous = questions.ask(
                Fold.MIN, text.column(), Exprs.and(number.isValid('.'), number.isValid(','), number.hasMark()));
        Column lowest = questions.ask(Fold.MIN, number.currency, Exprs.TRUE);
        Column highest = questions.ask(Fold.MAX, number.currency, Exprs.TRUE);
        List<Column> answers = questions.measures.stream().map(Measure::column).toList();
        List<Probe.Facts> found = probe.facts(
                shapes.compute(questions.block).aggregate(List.of(index), questions.measures, true), answers);

        List<NumberEvidence> evidence = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Probe.Facts facts = found.isEmpty()
                    ? new Probe.Facts(answers, Collections.nCopies(answers.size(), null))
                    : found.get(i);
            List<String> currencies = Stream.of(lowest, highest)
                    .flatMap(column -> facts.text(column).stream())
                    .distinct()
                    .toList();
            evidence.add(new NumberEvidence(
                    fields.get(i), point.apply(facts), comma.apply(facts), facts.text(ambiguous), currencies));
        }
        return evidence;
    }

    /** For a row to each of the fields' cells. */
    static Definition cells(List<Field> fields) {
        return Definition.itemsOf(
                "cell",
                Op.LIST.over(fields.stream()
                        .map(field -> Exprs.asText(field.column()))
                        .toList()));
    }

    /** Values that differ only in digits from 1 to 9 say the same, unless these are an exponent or near 64 bits. */
    private static Table byShape(Table cells, Field index, Column cell, Measure speaker) {
        Block block = new Block();
        Column shape = block.define(
                "shape",
                Exprs.when(
                        Op.REGEX_SEARCH.of(cell, "[0-9.][eE][+-]?[0-9]|(?:[0-9][^0-9]?){19}"),
                        cell,
                        Op.TRANSLATE.of(cell, "23456789", "11111111")));
        return cells.aggregate(List.of(index, new Field("cell", cell)), List.of(), true)
                .compute(block)
                .aggregate(List.of(index, new Field("shape", shape)), List.of(speaker), true);
    }

    private static final class Questions {
        final Block block = new Block();
        final List<Measure> measures = new ArrayList<>();
        final Column text;
        final NumberText number;

        Questions(Column text) {
            this.text = text;
            this.number = new NumberText(block, text);
        }

        Column ask(Fold fold, Expr value, Expr where) {
            Measure measure = Measure.of("fact", fold, block.define("fact", Exprs.when(where, value)));
            measures.add(measure);
            return measure.column();
        }

        Function<Probe.Facts, Reading> reading(char mark) {
            Expr valid = number.isValid(mark);
            Expr proves = block.let("proves", Exprs.and(valid, Exprs.not(number.isValid(NumberForm.opposite(mark)))));
            NumberText.Digits digits = number.digits(mark);
            Expr simple = Op.REGEX_FULL_MATCH.of(
                    text, "-?" + NumberText.simple(mark, SIMPLE_WHOLE_DIGITS, SIMPLE_SCALE, true));
            Column proof = ask(Fold.MIN, text, proves);
            Column fractions = ask(Fold.COUNT, text, Exprs.and(proves, number.has(mark)));
            Column numbers = ask(Fold.COUNT, text, valid);
            Column others = ask(Fold.COUNT, text, Exprs.not(Exprs.or(valid, number.empty)));
            Column odd = ask(Fold.COUNT, text, Exprs.not(Exprs.or(simple, number.empty)));
            Column beyond =
                    ask(Fold.COUNT, text, Exprs.and(valid, Exprs.isNull(Exprs.cast(digits.plain(), Type.INTEGER))));
            List<Column> most = Stream.of(
                            digits.whole(),
                            digits.writtenScale(),
                            digits.neededScale(),
                            Op.LENGTH.of(digits.significant()))
                    .map(count -> ask(Fold.MAX, Op.GREATEST.of(count, 0), valid))
                    .toList();
            return facts -> new Reading(
                    facts.text(proof),
                    facts.whole(fractions) > 0 && facts.whole(numbers) >= facts.whole(others),
                    facts.whole(odd) == 0,
                    facts.whole(beyond) == 0,
                    facts.whole(most.get(0)),
                    facts.whole(most.get(1)),
                    facts.whole(most.get(2)),
                    facts.whole(most.get(3)));
        }
    }
}
