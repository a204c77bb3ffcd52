package dev.pintail.workspace.history;

import dev.pintail.workspace.inspect.PortTotals;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** A step's figures in one run and in the successful one before it, as texts. One that is not known is empty. */
public record RunComparison(String step, Figures rows, Figures sum) {
    public record Figures(String now, String before, String change) {
        private static Figures of(Optional<BigDecimal> now, Optional<BigDecimal> before) {
            String change = "";
            if (now.isPresent() && before.isPresent() && now.get().compareTo(before.get()) != 0) {
                BigDecimal difference = now.get().subtract(before.get());
                change = (difference.signum() > 0 ? "+" : "")
                        + PortTotals.spell(difference)
                        + RunRecord.change(before.get(), now.get())
                                .map(share -> " (" + share + ")")
                                .orElse("");
            }
            return new Figures(
                    now.map(PortTotals::spell).orElse(""),
                    before.map(PortTotals::spell).orElse(""),
                    change);
        }
    }

    /** The last run before this one that went through. */
    public static Optional<RunRecord> previous(RunRecord run, List<RunRecord> latestFirst) {
        return latestFirst.stream()
                .filter(other -> other.time().isBefore(run.time()) && other.outcome() == RunRecord.Outcome.SUCCEEDED)
                .findFirst();
    }

    public static List<RunComparison> of(RunRecord run, Optional<RunRecord> previous) {
        Optional<RunRecord> samePin = previous.filter(other -> other.pinned().equals(run.pinned()));
        return run.rows().keySet().stream()
                .map(step -> new RunComparison(
                        step,
                        Figures.of(
                                Optional.ofNullable(run.rows().get(step)),
                                previous.map(other -> other.rows().get(step))),
                        Figures.of(
                                Optional.ofNullable(run.sums().get(step)),
                                samePin.map(other -> other.sums().get(step)))))
                .toList();
    }
}
