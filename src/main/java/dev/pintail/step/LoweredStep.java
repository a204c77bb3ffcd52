package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Output;
import dev.pintail.plan.Table;
import java.util.List;
import java.util.Map;

/**
 * A step as a plan.
 *
 * @param ports its tables by port; the main one has the empty name
 * @param detected what the step has taken from its data, as the stored options that would fix it
 */
public record LoweredStep(
        Map<String, Table> ports,
        List<Output> outputs,
        List<RowCheck> checks,
        List<PreCommitAction> preCommitActions,
        List<DeferredMessage> deferredMessages,
        List<FileUse> files,
        List<Diagnostic> diagnostics,
        Map<String, Object> detected) {}
