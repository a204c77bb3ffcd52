package dev.pintail.sql;

import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.expr.Expr;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * A project, planned for a script.
 *
 * @param headings for a step's id, the lines that introduce it
 * @param parameters today's value of each
 * @param fixed the parameters for whose values the steps were planned, so that a script cannot take others
 * @param paths those that are made of parameters, by their text of today
 * @param copied the files of which the script has copies, such as mapping tables
 * @param joinsBothWays whether a step also looks up its right rows among its left ones, as compare does
 */
public record ExportPlan(
        String title,
        Job job,
        List<ScriptSection> sections,
        Function<String, List<String>> headings,
        Map<String, Expr> parameters,
        Set<String> fixed,
        Map<String, Expr> paths,
        List<String> copied,
        boolean joinsBothWays) {

    public ExportPlan of(Job changed) {
        return new ExportPlan(title, changed, sections, headings, parameters, fixed, paths, copied, joinsBothWays);
    }

    /** Settings for a verification run: read from the project's folder, write elsewhere, and keep the run's id and time. */
    public record Trial(Path folder, Function<Output, Path> outputs) {}
}
