package dev.pintail.workspace.export.bundle;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Op;
import dev.pintail.project.Step;
import dev.pintail.step.InputTables;
import dev.pintail.step.RowCheck;
import dev.pintail.workspace.ProjectDependencies;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.StepPlan;
import dev.pintail.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds out whether a project's Python may ever run in the interpreter, or is SQL for any values. When in doubt, it may. */
public final class InterpreterNeed {
    private InterpreterNeed() {}

    /** Why the interpreter is needed, if the project has Python that may need it. It plans the project, and contacts nothing. */
    public static Optional<String> reason(Workspace workspace, ProjectDocument document, TaskMonitor monitor) {
        ProjectDependencies dependencies = new ProjectDependencies(document);
        if (!dependencies.libraries.contains(LibraryGroup.PYTHON)) {
            return Optional.empty();
        } else if (!dependencies.conditionalPython.isEmpty()) {
            return Optional.of(
                    about(dependencies.conditionalPython.iterator().next(), "has Python that another run may choose"));
        }
        QueryRunner queries = workspace.queries(Workspace.runCache(), monitor, QueryRunner.Sampling.GUESS);
        InputTables unused = queries.remember(InputTables.class, InputTables.class, AllLocalFiles::new);
        // Constants are worked out while planning, and leave no trace in the plan.
        Set<Rel> nodes = Rels.identitySet();
        queries.observe(query -> nodes.addAll(Rels.inputsFirst(List.of(query.rel()))));
        ProjectPlanner planner = new ProjectPlanner(document, queries);
        for (StepPlan plan : planner.all()) {
            String id = plan.step().id();
            if (dependencies.pythonSteps.contains(id)) {
                if (plan.lowered().isEmpty()) {
                    return Optional.of(about(id, "has Python, and its input cannot be read here"));
                }
                List<Table> tables = Stream.concat(
                                plan.lowered().get().ports().values().stream(),
                                plan.checks().stream().map(RowCheck::table))
                        .toList();
                nodes.addAll(Rels.inputsFirst(tables.stream().map(Table::rel).toList()));
            }
        }
        for (String id : dependencies.pythonSteps) {
            List<Rel> own =
                    nodes.stream().filter(node -> node.step().equals(id)).toList();
            if (own.stream().anyMatch(InterpreterNeed::interprets)) {
                return Optional.of(about(id, "runs in it"));
            } else if (own.stream()
                    .anyMatch(node -> node instanceof Rel.Check check && check.action() == Rel.Check.Action.REPLAN)) {
                return Optional.of(about(id, "may need it for other values than today's"));
            }
        }
        return Optional.empty();
    }

    private static String about(String step, String predicate) {
        return "the step " + Wording.quote(step) + " " + predicate;
    }

    private static boolean interprets(Rel node) {
        return Rels.calls(node, Set.of(Op.INTERPRET));
    }

    private static final class AllLocalFiles implements InputTables {
        @Override
        public Step adapt(Step step) {
            return InputTables.withAllFiles(step);
        }

        @Override
        public void contact(String place) {
            throw Diagnostic.invalid("An export does not contact " + place + ".")
                    .error();
        }
    }
}
