package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import java.util.List;

/** @param diagnostics warnings and notes */
public record RunReport(List<Written> written, List<Diagnostic> diagnostics) {
    public record Written(String step, String path, long rows) {
        public String sentence() {
            return "Wrote " + Words.count(rows, "row") + " to " + path + ".";
        }
    }
}
