package dev.pintail.workspace.testing;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.workspace.testing.Difference.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How a project's test has turned out.
 *
 * @param messages errors if the project could not be run, and notes
 */
public record TestResult(List<Compared> outputs, List<Diagnostic> messages) {
    public record Compared(String step, String target, int rows, List<Difference> differences) {
        public String summary() {
            if (differences.isEmpty()) {
                return Wording.count(rows, "row") + " as recorded";
            }
            List<String> counts = new ArrayList<>();
            count(Kind.CELL, "cell", " changed").ifPresent(counts::add);
            count(Kind.ROW_ADDED, "row", " added").ifPresent(counts::add);
            count(Kind.ROW_REMOVED, "row", " removed").ifPresent(counts::add);
            long others = differences.stream()
                    .filter(each -> each.row() == 0 || each.kind() == Kind.ROW_ORDER)
                    .count();
            if (others > 0) {
                counts.add(Wording.count(others, counts.isEmpty() ? "difference" : "other difference"));
            }
            return String.join(", ", counts);
        }

        private Optional<String> count(Kind kind, String noun, String verb) {
            long count =
                    differences.stream().filter(each -> each.kind() == kind).count();
            return count == 0 ? Optional.empty() : Optional.of(Wording.count(count, noun) + verb);
        }

        public String heading() {
            return Wording.oneLine(target + " (step " + Wording.quote(step) + "): " + summary() + ".");
        }
    }

    public static TestResult ofFailure(List<Diagnostic> errors) {
        return new TestResult(List.of(), errors);
    }

    public List<Diagnostic> errors() {
        return messages.stream().filter(message -> message.severity().isError()).toList();
    }

    public long differing() {
        return outputs.stream().filter(output -> !output.differences.isEmpty()).count();
    }

    public boolean passed() {
        return errors().isEmpty() && differing() == 0;
    }

    public String verdict() {
        if (!errors().isEmpty()) {
            return "The test could not be run.";
        }
        String all = Wording.count(outputs.size(), "output");
        return passed()
                ? "The test passed: " + all + " as recorded."
                : "The test failed: " + differing() + " of " + all + " changed.";
    }
}
