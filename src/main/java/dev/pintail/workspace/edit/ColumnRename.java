package dev.pintail.workspace.edit;

import dev.pintail.formula.FormulaParser;
import dev.pintail.formula.FormulaText;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.python.BareNames;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.ColumnType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.OptionType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts a column's new name wherever later steps use the old one. The types of their options say where that is. */
record ColumnRename(Project project, String old, String wanted) {
    /** The type of an option that gives columns new names. */
    static final OptionType<?> NEW_NAMES = new MapType<>(OptionType.COLUMN, OptionType.NAME);

    Project after(String id) {
        List<Wire> wires = StepGraph.wires(project);
        Set<String> carriers = new LinkedHashSet<>(List.of(id));
        boolean grown = true;
        while (grown) {
            grown = carriers.addAll(wires.stream()
                    .filter(wire -> carriers.contains(wire.from().step()))
                    .map(Wire::to)
                    .filter(step -> !endsName(project.step(step).orElseThrow()))
                    .toList());
        }
        List<Step> steps = new ArrayList<>();
        for (Step step : project.steps()) {
            Set<String> inputs = wires.stream()
                    .filter(wire -> wire.to().equals(step.id())
                            && carriers.contains(wire.from().step()))
                    .map(Wire::option)
                    .collect(Collectors.toSet());
            steps.add(renamed(step, inputs));
        }
        return project.withSteps(List.copyOf(steps));
    }

    /** After a step that gives the column yet another name, the old one means something else. */
    private boolean endsName(Step step) {
        return Steps.named(step.type()).stream()
                .flatMap(type -> type.options().stream())
                .anyMatch(option -> option.type().equals(NEW_NAMES)
                        && Json.members(step.options().get(option.name())).containsKey(old));
    }

    /** @param inputs those of the step's inputs that have the column */
    Step renamed(Step step, Set<String> inputs) {
        return OptionValues.change(step, (type, stored) -> {
            if (type instanceof ColumnType column) {
                boolean reached = inputs.contains(
                        column.side() == null ? Wire.INPUT : column.side().name());
                return reached && stored.equals(old) ? wanted : stored;
            } else if (!inputs.contains(Wire.INPUT)) {
                return stored;
            } else if (type == OptionType.EXPRESSION) {
                return FormulaParser.isFormula(stored)
                        ? FormulaText.renamed(stored, old, wanted)
                        : BareNames.renamed(stored, old, wanted);
            }
            return type == OptionType.NAME && stored.equals(old) ? wanted : stored;
        });
    }
}
