package dev.pintail.workspace.incremental;

import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.edit.OptionValues;
import dev.pintail.workspace.edit.StepGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds plans that tell which file gives which of an output's keys. It leaves out the nodes that combine rows, which is
 * right if they only combine rows with equal keys.
 */
final class KeyTracer {
    /** They go by a row's place among all rows, though their nodes look at one row at a time. */
    private static final Set<String> BY_POSITION =
            Set.of("rownumber", "skip", "tail", "sample", "promoteheader", "transpose");

    private final Project project;
    private final String writer;
    private final boolean ignoresChecks;
    private final IdentityHashMap<Rel, Expr> reads = new IdentityHashMap<>();
    private final Set<Rel> fed = Rels.identitySet();
    private final Set<Rel> combined = Rels.identitySet();
    private final Rel root;
    private @Nullable String combiner;
    private boolean traceable = true;

    /** @param file names each row's file; empty for rows that come from no read with {@code only_new} */
    record Branch(Rel rel, Optional<Expr> file) {}

    /** @param ignoresChecks whether a step that can only stop the run may see just some of the rows */
    KeyTracer(ProjectPlanner planner, Target target, Output output, boolean ignoresChecks) {
        this.project = planner.project();
        this.writer = target.step().id();
        this.ignoresChecks = ignoresChecks;
        this.root = output.table().rel();
        for (String read : target.reads()) {
            planner.plan(read)
                    .table(Port.MAIN)
                    .ifPresent(table -> reads.put(table.rel(), table.origin().file()));
        }
        for (Rel rel : Rels.inputsFirst(List.of(root))) {
            if (reads.containsKey(rel)) {
                fed.add(rel);
            } else if (rel.inputs().stream().anyMatch(fed::contains)) {
                fed.add(rel);
                boolean combines = combines(rel);
                if (combines && combiner == null) {
                    combiner = rel.step();
                }
                if (combines || rel.inputs().stream().anyMatch(combined::contains)) {
                    combined.add(rel);
                }
            }
        }
        Optional<String> positional = StepGraph.upstream(project, writer).stream()
                .filter(id -> project.step(id).filter(KeyTracer::goesByPosition).isPresent())
                .filter(id -> !Target.readsAbove(project, id, target.reads()).isEmpty())
                .findFirst();
        if (positional.isPresent() || !fed.contains(root)) {
            combiner = positional.orElse(writer);
            traceable = false;
        }
    }

    private static boolean goesByPosition(Step step) {
        return OptionValues.unnested(
                        step, each -> !Objects.equals(each.options().get(StepType.DISABLED.name()), true))
                .stream()
                .anyMatch(each -> BY_POSITION.contains(each.type()));
    }

    /** The first step that makes a row from several, or keeps a row because of others. */
    Optional<String> combiner() {
        return Optional.ofNullable(combiner);
    }

    private boolean combines(Rel rel) {
        if (rel instanceof Rel.Join join) {
            return fed.contains(join.right()) || join.joinType().keepsRight();
        } else if (rel instanceof Rel.Limit limit) {
            return limit.rows() != Rel.Limit.ALL;
        } else if (rel instanceof Rel.Window) {
            return !numbersForCode(rel) && !rel.step().equals(writer) && !(ignoresChecks && onlyChecks(rel.step()));
        }
        return !Rels.isRowByRow(rel) && !(rel instanceof Rel.Union);
    }

    /** Interpreted code finds each row's answer by the row's number. */
    private boolean numbersForCode(Rel rel) {
        return rel instanceof Rel.Window
                && project.step(rel.step())
                        .filter(step -> Steps.has(step, StepTrait.RUNS_CODE))
                        .isPresent();
    }

    private boolean onlyChecks(String id) {
        return project.step(id)
                        .filter(step -> Steps.has(step, StepTrait.CHECKS)
                                && Objects.requireNonNullElse(step.options().get(StepType.ERRORS.name()), "strict")
                                        .equals("strict"))
                        .isPresent()
                && !StepGraph.usedPorts(project).contains(new Port(id, Port.REJECTS));
    }

    /** Each branch has the key's columns. Empty if a row of the output may depend on rows with other keys. */
    Optional<List<Branch>> trace(List<Column> keys) {
        List<Branch> branches = trace(root, Set.copyOf(keys));
        return traceable ? Optional.of(branches) : Optional.empty();
    }

    private List<Branch> trace(Rel rel, Set<Column> needed) {
        if (!fed.contains(rel) || reads.containsKey(rel)) {
            return List.of(new Branch(rel, Optional.ofNullable(reads.get(rel))));
        } else if (rel instanceof Rel.Union union) {
            return branches(union, needed);
        }
        Rel input = rel.inputs().get(0);
        if (!combined.contains(rel)) {
            List<Branch> below = trace(input, needed);
            traceable &= below.size() == 1 || !numbersForCode(rel);
            return over(below, each -> withFirstInput(rel, each));
        } else if (rel instanceof Rel.Compute compute) {
            Set<Column> wanted = new HashSet<>(needed);
            List<Definition> kept = used(compute.definitions(), wanted);
            return over(trace(input, wanted), each -> kept.isEmpty() ? each : new Rel.Compute(rel.step(), each, kept));
        } else if (rel instanceof Rel.Join join && !combines(join)) {
            Set<Column> wanted = new HashSet<>(needed);
            if (join.fromRight().stream()
                    .map(Definition::column)
                    .filter(wanted::remove)
                    .toList()
                    .isEmpty()) {
                return trace(input, needed);
            }
            join.keys().forEach(key -> wanted.add(key.left()));
            return over(trace(input, wanted), each -> withFirstInput(join, each));
        }
        traceable &= keepsApart(rel, needed);
        return traceable ? trace(input, needed) : List.of();
    }

    /** Whether the node passes these columns on, and combines no rows that differ in them. */
    private boolean keepsApart(Rel rel, Set<Column> columns) {
        if (rel instanceof Rel.Aggregate aggregate) {
            return aggregate.keys().containsAll(columns);
        } else if (rel instanceof Rel.Window window) {
            return combines(window)
                    ? window.keys().containsAll(columns)
                    : window.measures().stream().noneMatch(measure -> columns.contains(measure.column()));
        } else if (rel instanceof Rel.Unnest unnest) {
            return !columns.contains(unnest.index())
                    && unnest.items().stream().noneMatch(item -> columns.contains(item.column()));
        }
        return !combines(rel);
    }

    /** The definitions that the columns need. Changes the set to the columns that those need from the input. */
    private static List<Definition> used(List<Definition> definitions, Set<Column> columns) {
        Deque<Definition> kept = new ArrayDeque<>();
        for (int i = definitions.size() - 1; i >= 0; i--) {
            Definition definition = definitions.get(i);
            if (columns.remove(definition.column())) {
                kept.addFirst(definition);
                columns.addAll(definition.value().columns());
            }
        }
        return List.copyOf(kept);
    }

    private List<Branch> branches(Rel.Union union, Set<Column> needed) {
        List<Branch> branches = new ArrayList<>();
        for (int part = 0; part < union.inputs().size(); part++) {
            List<Definition> columns = new ArrayList<>();
            Set<Column> wanted = new HashSet<>();
            for (int i = 0; i < union.columns().size(); i++) {
                if (!combined.contains(union) || needed.contains(union.columns().get(i))) {
                    columns.add(new Definition(
                            union.columns().get(i), union.parts().get(part).get(i)));
                    wanted.add(union.parts().get(part).get(i));
                }
            }
            branches.addAll(over(
                    trace(union.inputs().get(part), wanted), each -> new Rel.Compute(union.step(), each, columns)));
        }
        return branches;
    }

    private static Rel withFirstInput(Rel rel, Rel input) {
        List<Rel> inputs = new ArrayList<>(rel.inputs());
        inputs.set(0, input);
        return rel.withInputs(inputs);
    }

    private static List<Branch> over(List<Branch> branches, UnaryOperator<Rel> node) {
        return branches.stream()
                .map(branch -> new Branch(node.apply(branch.rel), branch.file))
                .toList();
    }
}
