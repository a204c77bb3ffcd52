package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Words;
import dev.pintail.engine.Control;
import dev.pintail.engine.RemoteOverwrites;
import dev.pintail.plan.Output;
import dev.pintail.plan.Output.DatabaseTable;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;

/** Keeps a run from replacing a database's table that it reads, also by another name or URL, a view or a query. */
final class ReplacedTables {
    private ReplacedTables() {}

    static void requireUnread(Planner planner, Control control) {
        for (Output output : planner.job().outputs()) {
            if (output.format() instanceof DatabaseTable table && table.mode() == DatabaseTable.Mode.REPLACE) {
                for (Rel.Scan scan : planner.scans()) {
                    if (scan.source() instanceof Source.Remote source
                            && DiagnosticException.placing(
                                    problem -> problem.inStep(output.step()),
                                    () -> RemoteOverwrites.overwrites(table, source, control))) {
                        throw Diagnostic.invalid("The table " + Words.quote(table.name())
                                        + " is one of the project's inputs: step " + Words.quote(scan.step())
                                        + " reads it.")
                                .withHint("Write to another table, or upsert.")
                                .inOption("table")
                                .inStep(output.step())
                                .error();
                    }
                }
            }
        }
    }
}
