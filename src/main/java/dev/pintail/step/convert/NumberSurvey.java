package dev.pintail.step.convert;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.Lowering;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Settles from the data what convertnumbers was not told: each column's decimal mark, type and currency. */
final class NumberSurvey {
    /** No float is written with more digits than these, so a value that has no more loses nothing by becoming one. */
    static final int FLOAT_DIGITS = 17;

    private static final int FLOAT_RANGE = 308;

    private final Lowering step;

    NumberSurvey(Lowering step) {
        this.step = step;
    }

    Map<Field, NumberForm> settle(List<Field> fields) {
        Table rows = step.probe().sample(step.input());
        boolean told = step.find(ConvertNumbers.DECIMAL).isPresent()
                || step.find(ConvertNumbers.TYPE_OPTION).isPresent();
        Map<Field, NumberForm> known =
                told || fields.stream().anyMatch(field -> field.type().isNumber())
                        ? Map.of()
                        : PlainColumns.forms(step.probe(), rows, fields);
        Map<Field, NumberForm> forms = new LinkedHashMap<>();
        Iterator<NumberEvidence> others = NumberEvidence.gather(
                        step.probe(),
                        rows,
                        fields.stream()
                                .filter(field -> !known.containsKey(field))
                                .toList())
                .iterator();
        fields.forEach(field -> forms.put(field, known.containsKey(field) ? known.get(field) : form(others.next())));
        return forms;
    }

    private NumberForm form(NumberEvidence column) {
        List<String> currencies = column.currencies();
        if (currencies.size() > 1) {
            throw Diagnostic.failed("Column " + Words.quote(column.field().name()) + " holds amounts in "
                            + String.join(" and in ", currencies) + ", which cannot be one column of numbers.")
                    .withHint("Move the currency to a column of its own first.")
                    .error();
        }
        Optional<Character> given = column.field().type().isNumber()
                ? Optional.of('.')
                : step.find(ConvertNumbers.DECIMAL).map(text -> text.charAt(0));
        Optional<Character> found = given.or(() -> findMark(column));
        NumberEvidence.Reading reading = column.reading(found.orElse('.'));
        NumberForm.Basis basis = given.isPresent()
                ? NumberForm.Basis.GIVEN
                : found.isPresent() ? NumberForm.Basis.FOUND : NumberForm.Basis.NOT_NEEDED;
        boolean typeGiven = step.find(ConvertNumbers.TYPE_OPTION).isPresent();
        boolean simple = reading.simple() && !typeGiven && !step.probe().isForExport();
        return new NumberForm(
                found.orElse('.'),
                basis,
                type(column.field(), reading),
                typeGiven,
                String.join("", currencies),
                simple ? NumberForm.Spelling.SIMPLE : NumberForm.Spelling.ANY);
    }

    private Optional<Character> findMark(NumberEvidence column) {
        Optional<String> point = column.point().proof();
        Optional<String> comma = column.comma().proof();
        if (point.isPresent() && comma.isPresent()) {
            throw ask(column, "holds both " + Words.quote(point.get()) + " and " + Words.quote(comma.get()));
        } else if (point.isPresent() || comma.isPresent()) {
            return Optional.of(point.isPresent() ? '.' : ',');
        }
        return column.ambiguous()
                .map(
                        value -> markOfFile()
                                .orElseThrow(
                                        () -> ask(
                                                column,
                                                "holds " + Words.quote(value)
                                                        + ", which is one number if the point is the decimal mark and another if the comma is")));
    }

    /** From all rows, since nothing later verifies the other columns. */
    private Optional<Character> markOfFile() {
        Table input = step.input();
        List<Field> texts = input.schema().fields().stream()
                .filter(field -> field.type().is(Type.Kind.TEXT))
                .toList();
        List<NumberEvidence> columns = NumberEvidence.gather(step.probe(), input, texts);
        List<Character> marks = Stream.of('.', ',')
                .filter(mark ->
                        columns.stream().anyMatch(column -> column.reading(mark).speaksForFile()))
                .toList();
        // Where the comma is the decimal mark, it does not separate cells; and JSON has points.
        boolean pointsAreUsual =
                input.origin().files().stream().allMatch(file -> Set.of(",", "").contains(file.delimiter()));
        return marks.size() == 1
                ? Optional.of(marks.get(0))
                : Optional.of('.').filter(unused -> marks.isEmpty() && pointsAreUsual);
    }

    private static DiagnosticException ask(NumberEvidence column, String finding) {
        String option = ConvertNumbers.DECIMAL.name();
        return Diagnostic.failed("Column " + Words.quote(column.field().name()) + " " + finding + ".")
                .withHint("Set 'decimal' to '.' or to ','.")
                .withFix(new Fix("1,234.5", option, "."))
                .withFix(new Fix("1.234,5", option, ","))
                .inOption(option)
                .error();
    }

    private Type type(Field field, NumberEvidence.Reading reading) {
        int digits = reading.wholeDigits() + reading.neededScale();
        String given = step.find(ConvertNumbers.TYPE_OPTION).orElse("");
        boolean floatsSuffice = reading.significantDigits() <= FLOAT_DIGITS && reading.wholeDigits() <= FLOAT_RANGE;
        if (given.equals("integer") || (given.isEmpty() && reading.writtenScale() == 0 && reading.fitsInteger())) {
            return Type.INTEGER;
        } else if (!given.equals("float") && digits <= Type.MOST_DIGITS) {
            return Type.decimal(
                    reading.wholeDigits(), Math.min(reading.writtenScale(), Type.MOST_DIGITS - reading.wholeDigits()));
        } else if (given.equals("float") || (given.isEmpty() && floatsSuffice)) {
            return Type.FLOAT;
        }
        throw Diagnostic.failed("Column " + Words.quote(field.name()) + " needs " + digits
                        + " digits, and an exact number has " + Type.MOST_DIGITS + ".")
                .withHint("Set 'number_type' to 'float' to round them.")
                .error();
    }
}
