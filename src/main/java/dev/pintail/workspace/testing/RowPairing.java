package dev.pintail.workspace.testing;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds which row of an output is which of the recorded rows, with no key to go by. */
final class RowPairing {
    /** How far apart two rows that differ may be, among all those that do. It bounds the search. */
    private static final int REACH = 300;

    private static final int CANDIDATES = 10;
    private static final double MOST_ROWS_BY_CHANCE = 1.5;
    private static final Comparator<Candidate> BEST_FIRST =
            Comparator.comparingDouble(Candidate::likeness).reversed().thenComparingInt(Candidate::distance);

    private final List<List<String>> before;
    private final List<List<String>> after;
    private final List<Map<String, Long>> frequencies = new ArrayList<>();
    private final int[] partners;

    private record Candidate(int before, int after, double likeness, int distance) {}

    private RowPairing(List<List<String>> before, List<List<String>> after) {
        this.before = before;
        this.after = after;
        this.partners = new int[after.size()];
        Arrays.fill(partners, -1);
    }

    /** For each row after, the index of the row that it was, or -1 for a new one. */
    static int[] of(List<List<String>> before, List<List<String>> after) {
        RowPairing pairing = new RowPairing(before, after);
        pairing.pairEqualRows();
        pairing.pairSimilarRows();
        return pairing.partners;
    }

    private void pairEqualRows() {
        Map<List<String>, Deque<Integer>> places = new HashMap<>();
        for (int i = 0; i < before.size(); i++) {
            places.computeIfAbsent(before.get(i), row -> new ArrayDeque<>()).add(i);
        }
        for (int i = 0; i < after.size(); i++) {
            Deque<Integer> same = places.get(after.get(i));
            if (same != null && !same.isEmpty()) {
                partners[i] = same.remove();
            }
        }
    }

    private void pairSimilarRows() {
        BitSet taken = new BitSet();
        Arrays.stream(partners).filter(index -> index >= 0).forEach(taken::set);
        int[] gone = IntStream.range(0, before.size())
                .filter(index -> !taken.get(index))
                .toArray();
        int[] come = IntStream.range(0, after.size())
                .filter(index -> partners[index] < 0)
                .toArray();
        if (gone.length == 0 || come.length == 0) {
            return;
        }
        for (int column = 0; column < before.get(0).size(); column++) {
            int index = column;
            frequencies.add(
                    before.stream().collect(Collectors.groupingBy(row -> row.get(index), Collectors.counting())));
        }
        List<Candidate> candidates = new ArrayList<>();
        for (int i = 0; i < come.length; i++) {
            int middle = (int) ((long) i * gone.length / come.length);
            List<Candidate> near = new ArrayList<>();
            for (int j = Math.max(0, middle - REACH); j < Math.min(gone.length, middle + REACH); j++) {
                double likeness = likeness(gone[j], come[i]);
                if (likeness >= 0) {
                    near.add(new Candidate(gone[j], come[i], likeness, Math.abs(j - middle)));
                }
            }
            near.stream().sorted(BEST_FIRST).limit(CANDIDATES).forEach(candidates::add);
        }
        candidates.sort(BEST_FIRST);
        for (Candidate candidate : candidates) {
            if (partners[candidate.after] < 0 && !taken.get(candidate.before)) {
                partners[candidate.after] = candidate.before;
                taken.set(candidate.before);
            }
        }
    }

    /**
     * How unlikely it is that two rows share their equal cells by chance, in logarithms. They are related if those cells would
     * pick out one row, as a key does, or are most of the row. For unrelated rows it is negative.
     */
    private double likeness(int was, int now) {
        double likeness = 0;
        int equal = 0;
        for (int column = 0; column < frequencies.size(); column++) {
            String cell = before.get(was).get(column);
            if (cell.equals(after.get(now).get(column))) {
                likeness += Math.log(
                        (double) before.size() / frequencies.get(column).getOrDefault(cell, 1L));
                equal++;
            }
        }
        boolean inPlace = was == now && before.size() == after.size();
        boolean sharesKey = equal > 0 && likeness > Math.log(before.size() / MOST_ROWS_BY_CHANCE);
        return inPlace || sharesKey || equal * 2 > frequencies.size() ? likeness : -1;
    }
}
