package dev.pintail.step.convert.number;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.convert.ColumnFiles;
import dev.pintail.step.convert.ConventionBasis;
import dev.pintail.step.convert.FileGroup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Settles from the data what convertnumbers was not told: each column's decimal marks, type and currency. The first rows
 * do only where a later row that would change the outcome is recognised as such; what rests on counts is taken from all.
 */
final class NumberFormatDetector {
    /** The group of the values that are stored as numbers. */
    private static final int STORED = -1;

    private final LoweringContext step;
    private final Map<List<Object>, BiFunction<Field, Integer, NumberEvidence>> neighbours = new HashMap<>();

    NumberFormatDetector(LoweringContext step) {
        this.step = step;
    }

    List<NumberColumn> settle(List<Field> fields) {
        Table input = step.input();
        Table sample = step.probe().sample(input);
        List<Subject> subjects = fields.stream()
                .map(field -> new Subject(ColumnFiles.of(step, input, field)))
                .toList();
        Map<Field, NumberForm> plain = new HashMap<>();
        if (!NumberType.isGiven(step)) {
            Map<Field, FileGroup<String>> uniform = new LinkedHashMap<>();
            subjects.stream()
                    .filter(subject -> subject.groups.size() == 1 && subject.isStored.equals(Exprs.FALSE))
                    .forEach(subject -> uniform.put(subject.column.field(), subject.groups.get(0)));
            plain.putAll(PlainNumberDetector.forms(step.probe(), sample, uniform));
        }
        List<Subject> open = subjects.stream()
                .filter(subject -> !plain.containsKey(subject.column.field()))
                .toList();
        examine(sample, open);
        if (!input.equals(sample)) {
            examine(input, open.stream().filter(Subject::needsAllRows).toList());
        }
        List<NumberColumn> columns = new ArrayList<>();
        for (Subject subject : subjects) {
            ColumnFiles column = subject.column;
            NumberForm form = plain.get(column.field());
            columns.add(
                    form == null
                            ? subject.settle()
                            : new NumberColumn(column, Map.of(form, column.files()), Exprs.FALSE, form));
        }
        return columns;
    }

    private void examine(Table rows, List<Subject> subjects) {
        if (subjects.isEmpty()) {
            return;
        }
        List<Field> fields =
                subjects.stream().map(subject -> subject.column.field()).toList();
        List<Expr> groups = subjects.stream()
                .map(subject -> subject.group(FileGroup.files(subject.groups)))
                .toList();
        BiFunction<Field, Integer, NumberEvidence> found = NumberEvidence.gather(step.probe(), rows, fields, groups);
        for (Subject subject : subjects) {
            subject.evidence = group -> found.apply(subject.column.field(), group);
            subject.complete = rows.equals(step.input());
        }
    }

    /** One column while it is being settled. */
    private final class Subject {
        final ColumnFiles column;
        final List<FileGroup<String>> groups;
        final Expr isStored;
        IntFunction<NumberEvidence> evidence = group -> {
            throw new IllegalStateException("no rows have been looked at");
        };
        boolean complete;

        Subject(ColumnFiles column) {
            this.column = column;
            this.groups = ConvertNumbers.MARK.groups(column);
            this.isStored = StoredNumbers.inRow(column);
        }

        Expr group(List<List<SourceFile>> files) {
            return Exprs.when(isStored, STORED, column.groupIndex(files));
        }

        private IntStream indexes() {
            return IntStream.range(0, groups.size());
        }

        private Stream<NumberEvidence> texts() {
            return indexes().mapToObj(evidence);
        }

        private Optional<Character> given(int group) {
            return groups.get(group).stored().map(text -> text.charAt(0));
        }

        boolean needsAllRows() {
            return ConvertNumbers.MARK.spansDelimiters(groups)
                    || step.find(ConvertNumbers.DEBIT).isPresent()
                    || indexes()
                            .anyMatch(i -> given(i).isEmpty()
                                    && mark(i).isTentative()
                                    && evidence.apply(i).ambiguous().any());
        }

        private DecimalMarkDetector mark(int group) {
            Optional<NumberEvidence.Size> stored = column.field().type().is(Type.Kind.JSON)
                    ? Optional.of(evidence.apply(STORED).point().size())
                    : Optional.empty();
            return new DecimalMarkDetector(
                    column, groups.get(group), evidence.apply(group), () -> marksOfNeighbours(group), stored);
        }

        /** From all rows, since nothing later verifies the other columns. */
        private Set<Character> marksOfNeighbours(int group) {
            List<Field> texts = column.textColumns();
            List<Field> others = texts.stream()
                    .filter(field -> !field.equals(column.field()))
                    .toList();
            if (others.isEmpty()) {
                return Set.of();
            }
            Expr index = column.groupIndex(FileGroup.files(groups));
            BiFunction<Field, Integer, NumberEvidence> found = neighbours.computeIfAbsent(
                    List.of(texts, index),
                    unused -> NumberEvidence.gather(
                            step.probe(), column.table(), texts, Collections.nCopies(texts.size(), index)));
            return Stream.of('.', ',')
                    .filter(mark -> others.stream()
                            .anyMatch(other ->
                                    found.apply(other, group).reading(mark).speaksForFile()))
                    .collect(Collectors.toSet());
        }

        NumberColumn settle() {
            String currency = currency();
            checkSides();
            ConventionBasis ofOption = checkOption() ? ConventionBasis.CHECKED : ConventionBasis.GIVEN;
            List<Optional<Character>> marks =
                    indexes().mapToObj(i -> given(i).or(() -> mark(i).settle())).toList();
            List<NumberEvidence.Reading> readings = new ArrayList<>();
            indexes()
                    .forEach(i ->
                            readings.add(evidence.apply(i).reading(marks.get(i).orElse('.'))));
            readings.add(evidence.apply(STORED).point());
            NumberEvidence.Size size = readings.stream()
                    .map(NumberEvidence.Reading::size)
                    .reduce(NumberEvidence.Size::max)
                    .orElseThrow();
            NumberType type = NumberType.of(step, column.field(), size);
            boolean simple = readings.stream().allMatch(NumberEvidence.Reading::simple)
                    && !NumberType.isGiven(step)
                    && !step.probe().isForExport();
            NumberForm.Spelling spelling = simple ? NumberForm.Spelling.SIMPLE : NumberForm.Spelling.ANY;
            Optional<Boolean> negativeDebits = step.find(ConvertNumbers.DEBIT).map("negative"::equals);
            BiFunction<Character, ConventionBasis, NumberForm> form =
                    (mark, basis) -> new NumberForm(mark, basis, type, currency, negativeDebits, spelling);
            Map<NumberForm, List<SourceFile>> forms = new LinkedHashMap<>();
            for (int i = 0; i < groups.size(); i++) {
                ConventionBasis basis = ConventionBasis.NOT_NEEDED;
                if (given(i).isPresent()) {
                    basis = ofOption;
                } else if (marks.get(i).isPresent()) {
                    basis = !complete && mark(i).isTentative() ? ConventionBasis.TENTATIVE : ConventionBasis.FOUND;
                }
                forms.computeIfAbsent(form.apply(marks.get(i).orElse('.'), basis), unused -> new ArrayList<>())
                        .addAll(groups.get(i).files());
            }
            return new NumberColumn(column, forms, isStored, form.apply('.', ConventionBasis.CHECKED));
        }

        /** Whether some values contradict the stored mark, though no file does as a whole. */
        private boolean checkOption() {
            boolean contradicted = indexes()
                    .anyMatch(i -> given(i).filter(mark ->
                                    evidence.apply(i).votes(mark).objections().any())
                            .isPresent());
            if (contradicted) {
                ConvertNumbers.MARK.checkEachFile(column, groups, (files, mark) -> {
                    BiFunction<Field, Integer, NumberEvidence> found = NumberEvidence.gather(
                            step.probe(), column.table(), List.of(column.field()), List.of(group(files)));
                    return file -> found.apply(column.field(), file).votes(mark.charAt(0));
                });
            }
            if (ConvertNumbers.MARK.spansDelimiters(groups)) {
                ConvertNumbers.MARK.checkUnlikeFiles(
                        column,
                        groups,
                        (i, mark) -> evidence.apply(i).votes(mark.charAt(0)),
                        i -> mark(i).find().map(String::valueOf));
            }
            return contradicted;
        }

        private String currency() {
            List<String> currencies = texts().flatMap(each -> each.currencies().stream())
                    .distinct()
                    .toList();
            if (currencies.size() > 1) {
                throw Diagnostic.failed(column.holds() + "amounts in " + String.join(" and in ", currencies)
                                + ", which cannot be one column of numbers.")
                        .withHint("Move the currency to a column of its own first.")
                        .error();
            }
            return String.join("", currencies);
        }

        private Optional<String> example(Function<NumberEvidence.Sides, Optional<String>> side) {
            return texts().flatMap(each -> side.apply(each.sides()).stream()).findFirst();
        }

        private void checkSides() {
            String option = ConvertNumbers.DEBIT.name();
            Optional<String> debit = example(NumberEvidence.Sides::debit);
            Optional<String> credit = example(NumberEvidence.Sides::credit);
            Optional<String> marked = debit.or(() -> credit);
            Optional<String> unmarked = example(NumberEvidence.Sides::unmarked);
            Optional<String> given = step.find(ConvertNumbers.DEBIT);
            if (marked.isEmpty()) {
                return;
            } else if (given.isEmpty()) {
                throw Diagnostic.failed(column.holds() + column.located(marked.get(), column.files())
                                + ". Either debits or credits may be the negative amounts.")
                        .withHint(
                                "Set 'debit' to 'negative', as on a bank statement, or to 'positive', as in a ledger.")
                        .withFix(new Fix("Debits are negative", option, "negative"))
                        .withFix(new Fix("Debits are positive", option, "positive"))
                        .inOption(option)
                        .error();
            }
            boolean negative = given.get().equals("negative");
            if ((negative ? debit : credit).isEmpty() && unmarked.isPresent()) {
                String other = negative ? "positive" : "negative";
                throw Diagnostic.failed(column.holds() + column.located(marked.get(), column.files()) + " beside "
                                + Wording.quote(unmarked.get()) + ", which has no mark. Both would be positive.")
                        .withHint(
                                "Set 'debit' to " + Wording.quote(other) + ", so that the marked amounts are negative.")
                        .withFix(new Fix("Debits are " + other, option, other))
                        .inOption(option)
                        .error();
            }
        }
    }
}
