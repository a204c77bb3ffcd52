package dev.pintail.workspace.run;

import dev.pintail.connector.jdbc.TableOverwriteCheck;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Output;
import dev.pintail.plan.Output.DatabaseTable;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.workspace.ProjectPlanner;

/** Keeps a run from replacing a database's table that it reads, also by another name or URL, a view or a query. */
public final class TableOverwriteGuard {
    private TableOverwriteGuard() {}

    public static void requireUnread(ProjectPlanner planner, TaskMonitor monitor) {
        for (Output output : planner.job().outputs()) {
            if (output.format() instanceof DatabaseTable table && table.mode() == DatabaseTable.Mode.REPLACE) {
                for (Rel.Scan scan : planner.scans()) {
                    if (scan.source() instanceof Source.Remote source
                            && DiagnosticException.inStep(
                                    output.step(), () -> TableOverwriteCheck.overwrites(table, source, monitor))) {
                        String detail = ": step " + Wording.quote(scan.step()) + " reads it.";
                        throw OverwriteGuard.tableIsInput(output, table, detail).error();
                    }
                }
            }
        }
    }
}
