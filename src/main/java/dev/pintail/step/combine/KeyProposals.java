package dev.pintail.step.combine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.text.TextNormalization;
import dev.pintail.plan.Field;
import dev.pintail.plan.MixedKeys;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.project.Json;
import dev.pintail.step.LoweringContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Proposes the keys of a join, from the names and the first values of both sides' columns. */
final class KeyProposals {
    private static final int LEFT_ROWS = 500;
    private static final int RIGHT_ROWS = 5000;
    private static final int MOST_COLUMNS = 60;
    private static final int MOST_PROPOSED = 3;
    private static final double LEAST_SCORE = 0.25;

    /** @param cells of each sampled row, with "" for an empty one */
    private record Sampled(Field field, Set<String> values, List<String> cells) {
        long rows() {
            return cells.stream().filter(cell -> !cell.isEmpty()).count();
        }
    }

    private record Proposal(Sampled ours, Sampled theirs, double score) {
        String left() {
            return ours.field.name();
        }

        String right() {
            return theirs.field.name();
        }

        String label() {
            return Wording.quote(left()) + (left().equals(right()) ? "" : " to " + Wording.quote(right()));
        }
    }

    private KeyProposals() {}

    /** Asks for the keys, with a fix for each likely pair, the likeliest first. */
    static Diagnostic question(LoweringContext step, Table right) {
        List<Proposal> found = new ArrayList<>();
        List<Sampled> others = sample(step.probe(), right, RIGHT_ROWS);
        for (Sampled ours : sample(step.probe(), step.input(), LEFT_ROWS)) {
            others.forEach(theirs -> found.add(new Proposal(ours, theirs, score(ours, theirs))));
        }
        List<Proposal> likely = found.stream()
                .filter(proposal -> proposal.score >= LEAST_SCORE)
                .sorted(Comparator.comparingDouble(Proposal::score).reversed())
                .toList();
        List<Fix> fixes = Stream.concat(
                        combination(likely).stream(), likely.stream().map(List::of))
                .limit(MOST_PROPOSED)
                .map(KeyProposals::fix)
                .toList();
        String advice = fixes.stream()
                .findFirst()
                .map(likeliest -> likeliest.changes().entrySet().stream()
                        .map(change -> Wording.quote(change.getKey()) + " to " + Json.oneLine(change.getValue()))
                        .collect(Collectors.joining(" and ", "For the likeliest, set ", ".")))
                .orElse(null);
        Diagnostic question =
                Diagnostic.invalid("Choose the columns on which rows match.").withHint(advice);
        for (Fix fix : fixes) {
            question = question.withFix(fix);
        }
        return question;
    }

    /** The likeliest pairs that together tell the right rows apart, as department and month do, if the first alone does not. */
    private static Optional<List<Proposal>> combination(List<Proposal> likely) {
        List<Proposal> chosen = new ArrayList<>();
        for (Proposal next : likely) {
            if (chosen.stream()
                    .noneMatch(pair ->
                            pair.left().equals(next.left()) || pair.right().equals(next.right()))) {
                chosen.add(next);
                int rows = next.theirs.cells.size();
                if (IntStream.range(0, rows)
                                .mapToObj(row -> chosen.stream()
                                        .map(pair -> pair.theirs.cells.get(row))
                                        .toList())
                                .distinct()
                                .count()
                        == rows) {
                    return Optional.of(chosen).filter(pairs -> pairs.size() > 1 && pairs.size() <= MOST_PROPOSED);
                }
            }
        }
        return Optional.empty();
    }

    private static Fix fix(List<Proposal> pairs) {
        List<String> left = pairs.stream().map(Proposal::left).toList();
        List<String> right = pairs.stream().map(Proposal::right).toList();
        String label = pairs.stream().map(Proposal::label).collect(Collectors.joining(" and "));
        return left.equals(right)
                ? new Fix("Match on " + label, Join.KEYS.name(), left)
                : Fix.of(
                        "Match " + label,
                        Json.with(Map.of(Join.LEFT_KEYS.name(), left), Join.RIGHT_KEYS.name(), right));
    }

    private static List<Sampled> sample(Probe probe, Table table, int rows) {
        List<Field> fields =
                table.schema().fields().stream().limit(MOST_COLUMNS).toList();
        Block block = new Block();
        List<Column> keys = fields.stream()
                .map(field -> block.define(
                        "key",
                        Exprs.emptyAsNone(TextNormalization.looseKey(block.let(MixedKeys.text(field.column()))))))
                .toList();
        List<Probe.Facts> first = keys.isEmpty()
                ? List.of()
                : probe.facts(probe.sample(table).head(rows).compute(block), keys);
        List<Sampled> sampled = new ArrayList<>();
        for (Column key : keys) {
            List<String> values =
                    first.stream().flatMap(row -> row.text(key).stream()).toList();
            sampled.add(new Sampled(
                    fields.get(sampled.size()),
                    Set.copyOf(values),
                    first.stream().map(row -> row.text(key).orElse("")).toList()));
        }
        return sampled;
    }

    /** A good key's values are found on the right, and tell its rows apart. */
    private static double score(Sampled ours, Sampled theirs) {
        double found =
                (double) ours.values.stream().filter(theirs.values::contains).count() / Math.max(1, ours.values.size());
        double distinct = (double) theirs.values.size() / Math.max(1, theirs.rows());
        double named = NameSuggestions.similarity(ours.field.name(), theirs.field.name());
        double score = found * (1 + distinct) / 2 + named * named * (0.3 + found / 2);
        // Amounts and counts share values by chance, so they need their names to agree.
        if (ours.values.stream().anyMatch(value -> value.matches("-?[0-9]+\\.[0-9]+"))) {
            return score * named / 2;
        }
        return ours.values.stream().allMatch(value -> value.matches("[0-9]{0,2}"))
                ? score * (0.2 + 0.6 * named)
                : score;
    }
}
