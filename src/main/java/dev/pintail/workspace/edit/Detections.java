package dev.pintail.workspace.edit;

import dev.pintail.format.FileFormat;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.SourceColumns;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.io.Streams;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.StepPlan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a full preview has detected that the designer stores, and which options each finding depends on.
 *
 * @param options by step, the stored options that would fix what it has detected; only steps that can be planned
 * @param columns by read step, the columns of its files that the project relies on
 * @param complete whether all steps can be planned, so that no use of a column is missing
 */
public record Detections(Map<String, Map<String, Object>> options, Map<String, Columns> columns, boolean complete) {
    public static final String COLUMNS = "columns";
    public static final String OPTIONAL = "optional";
    public static final String PLACES = "places";

    /** @param onlyWritten those of the used ones that no step names */
    public record Columns(List<String> used, List<String> onlyWritten) {}

    /** For each option that a step can detect, the options whose change makes the finding stale. */
    public static Map<String, Set<String>> dependencies(Step step) {
        return Steps.named(step.type()).map(StepType::detects).orElse(Map.of());
    }

    /** Whether an option is one that the designer stores, and that says little about what the step is for. */
    public static boolean isDetail(Step step, String option) {
        return (dependencies(step).containsKey(option) && !option.equals("sheet"))
                || (Steps.has(step, StepTrait.READS_FILES) && option.equals(COLUMNS));
    }

    public static Detections of(ProjectPlanner planner) {
        Map<String, Map<String, Object>> options = new LinkedHashMap<>();
        Map<String, Columns> columns = new LinkedHashMap<>();
        List<StepPlan> plans = planner.all();
        for (StepPlan plan : plans) {
            Step step = plan.step();
            if (plan.lowered().isPresent()
                    && !Boolean.TRUE.equals(step.options().get(StepType.DISABLED.name()))) {
                Map<String, Object> found =
                        new LinkedHashMap<>(plan.lowered().get().detected());
                if (!dependencies(step).containsKey(PLACES) || !feedsFixedTypes(planner.project(), step)) {
                    found.remove(PLACES);
                } else if (step.options().get(PLACES) == null) {
                    plan.table(Port.MAIN)
                            .flatMap(table -> places(step, table.schema()))
                            .ifPresent(places -> found.putIfAbsent(PLACES, places));
                }
                options.put(step.id(), found);
                if (Steps.has(step, StepTrait.READS_FILES) && !hasColumnsOfItsStream(planner.project(), step)) {
                    SourceColumns sources = planner.sourceColumns();
                    columns.put(
                            step.id(), new Columns(sources.usedFrom(step.id()), sources.onlyWrittenFrom(step.id())));
                }
            }
        }
        return new Detections(
                options, columns, plans.stream().allMatch(plan -> plan.lowered().isPresent()));
    }

    /** The scale of the converted columns, if all are decimals of one scale: storing it then changes no value's form. */
    private static Optional<Long> places(Step step, Schema converted) {
        Set<Optional<Long>> scales = Json.items(step.options().get("fields")).stream()
                .map(name -> converted
                        .exactly(String.valueOf(name))
                        .map(Field::type)
                        .filter(type -> type.is(Type.Kind.DECIMAL) && type.scale() <= Type.MOST_SCALE)
                        .map(type -> (long) type.scale()))
                .collect(Collectors.toSet());
        return scales.size() == 1 ? scales.iterator().next() : Optional.empty();
    }

    /** The step's own would take their place. */
    private static boolean hasColumnsOfItsStream(Project project, Step step) {
        Object stream = Json.members(project.settings().get(Streams.SETTING.name()))
                .get(String.valueOf(step.options().get("stream")));
        return Json.members(stream).containsKey(COLUMNS);
    }

    /** Only a database table or a folder of Parquet parts needs a column's type to be the same in each run. */
    private static boolean feedsFixedTypes(Project project, Step step) {
        return project.steps().stream()
                .filter(write -> Steps.has(write, StepTrait.WRITES_DATABASE) || writesParquetParts(write))
                .anyMatch(write -> StepGraph.upstream(project, write.id()).contains(step.id()));
    }

    /** A path with a parameter in it, such as the day, makes a part in each run. */
    private static boolean writesParquetParts(Step step) {
        String path = String.valueOf(step.options().get("path"));
        return Steps.has(step, StepTrait.WRITES_FILES)
                && FileFormat.find(path).equals(Optional.of(FileFormat.PARQUET))
                && (step.options().containsKey("partition_by")
                        || step.options().containsKey("batch_rows")
                        || path.contains("${"));
    }
}
