package dev.pintail.workspace.incremental;

import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.io.OnlyNew;
import dev.pintail.step.io.Read;
import dev.pintail.step.option.Parameters;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.history.StateFolder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * An output that takes rows from reads with {@code only_new}. It is known by where it writes, so another table or folder
 * starts with all files.
 *
 * @param template the same as the id, but before the parameters are put in
 * @param reads the ids of those reads
 */
record Target(Step step, String id, String template, Set<String> reads) {
    private static final List<String> PLACE = List.of("connection", "url", "table", "path", "sheet");

    /** The ids of the project's reads with {@code only_new}. */
    static Set<String> reads(Project project) {
        Parameters parameters = new Parameters(project.parameters());
        Set<String> reads = new LinkedHashSet<>();
        for (Step step : project.steps()) {
            if (step.type().equals(Read.TYPE.name()) && OnlyNew.isSet(step, parameters)) {
                reads.add(step.id());
            }
        }
        return reads;
    }

    static Set<String> readsAbove(Project project, String id, Set<String> reads) {
        return StepGraph.upstream(project, id).stream().filter(reads::contains).collect(Collectors.toSet());
    }

    /** A read that leads to no output stands for one, so that its files are remembered too. */
    static List<Target> all(Project project, Set<String> reads) {
        Parameters parameters = new Parameters(project.parameters()).withoutSecrets();
        List<Target> targets = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        for (Step step : project.steps()) {
            Set<String> above = StepGraph.writes(step) ? readsAbove(project, step.id(), reads) : Set.of();
            if (!above.isEmpty()) {
                String place = PLACE.stream()
                        .map(option -> step.options().get(option) instanceof String text ? text : "")
                        .toList()
                        .toString();
                // Files with only a run's rows are one output, though each may have the day in its name.
                boolean series = step.options().containsKey("path")
                        && OnlyNew.holds(step, OnlyNew.NEW_ROWS_ONLY, true, parameters);
                String id = StateFolder.digest(series ? place : parameters.expandKnown(place));
                targets.add(
                        new Target(step, Wording.unused(id, each -> !ids.add(each)), StateFolder.digest(place), above));
            }
        }
        for (String read : reads) {
            if (targets.stream().noneMatch(target -> target.reads.contains(read))) {
                targets.add(new Target(project.step(read).orElseThrow(), "none", "", Set.of(read)));
            }
        }
        return targets;
    }
}
