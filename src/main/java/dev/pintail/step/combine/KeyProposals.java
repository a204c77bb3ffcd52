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
import java.util.Set;
import java.util.stream.Collectors;

/** Proposes the keys of a join, from the names and the first values of both sides' columns. */
final class KeyProposals {
    private static final int LEFT_ROWS = 500;
    private static final int RIGHT_ROWS = 5000;
    private static final int MOST_COLUMNS = 60;
    private static final int MOST_PROPOSED = 3;
    private static final double LEAST_SCORE = 0.25;

    /** @param rows how many of the sampled rows have a value */
    private record Sampled(Field field, Set<String> values, long rows) {}

    private record Proposal(String left, String right, double score) {
        Fix fix() {
            if (left.equals(right)) {
                return new Fix("Match on " + Wording.quote(left), Join.KEYS.name(), List.of(left));
            }
            return Fix.of(
                    "Match " + Wording.quote(left) + " to " + Wording.quote(right),
                    Json.with(Map.of(Join.LEFT_KEYS.name(), List.of(left)), Join.RIGHT_KEYS.name(), List.of(right)));
        }
    }

    private KeyProposals() {}

    /** Asks for the keys, with a fix for each likely pair, the likeliest first. */
    static Diagnostic question(LoweringContext step, Table right) {
        List<Proposal> found = new ArrayList<>();
        List<Sampled> others = sample(step.probe(), right, RIGHT_ROWS);
        for (Sampled ours : sample(step.probe(), step.input(), LEFT_ROWS)) {
            others.forEach(
                    theirs -> found.add(new Proposal(ours.field.name(), theirs.field.name(), score(ours, theirs))));
        }
        List<Fix> fixes = found.stream()
                .filter(proposal -> proposal.score >= LEAST_SCORE)
                .sorted(Comparator.comparingDouble(Proposal::score).reversed())
                .limit(MOST_PROPOSED)
                .map(Proposal::fix)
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
            sampled.add(new Sampled(fields.get(sampled.size()), Set.copyOf(values), values.size()));
        }
        return sampled;
    }

    /** A good key's values are found on the right, and tell its rows apart. */
    private static double score(Sampled ours, Sampled theirs) {
        double found =
                (double) ours.values.stream().filter(theirs.values::contains).count() / Math.max(1, ours.values.size());
        double distinct = (double) theirs.values.size() / Math.max(1, theirs.rows);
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
