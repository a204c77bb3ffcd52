package dev.pintail.workspace.export;

import dev.pintail.engine.StockDuckDb;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.sql.ExportPlan;
import dev.pintail.sql.duckdb.DuckDbExport;
import dev.pintail.sql.spark.SparkExport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * An engine that runs exported scripts.
 *
 * @param hasVariables whether a script can take the project's parameters when it runs
 * @param keepsRowOrder whether rows keep their order without a sort, and have numbers without gaps
 */
record ScriptEngine(Printer printer, Runner runner, boolean hasVariables, boolean keepsRowOrder) {
    static final ScriptEngine DUCKDB =
            new ScriptEngine((plan, trial) -> new DuckDbExport(plan, trial).text(), StockDuckDb::run, true, true);
    static final ScriptEngine SPARK =
            new ScriptEngine((plan, trial) -> new SparkExport(plan, trial).text(), SparkCommand::run, false, false);

    interface Printer {
        String print(ExportPlan plan, Optional<ExportPlan.Trial> trial);
    }

    interface Runner {
        void run(String script, Path folder, TaskMonitor monitor) throws IOException;
    }
}
