package dev.pintail.workspace.edit;

import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.ProjectFile;
import dev.pintail.project.Step;
import dev.pintail.step.io.SheetOptions;
import dev.pintail.step.option.Option;
import dev.pintail.workspace.ProjectDocument;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds and changes the step that writes a port's rows to a workbook. */
public final class SheetEdits {
    private SheetEdits() {}

    /** The port's own step if that writes a workbook, or else the nearest after it that does. */
    public static Optional<Step> writer(Project project, Port port) {
        Optional<Step> own = project.step(port.step()).filter(SheetOptions::writesSheet);
        return own.or(() -> following(project, port).stream()
                .flatMap(id -> project.step(id).stream())
                .filter(SheetOptions::writesSheet)
                .findFirst());
    }

    /** Where the rows of a port end up. */
    public static Port end(Project project, Port port) {
        List<String> steps = following(project, port);
        return steps.isEmpty() ? port : Port.main(steps.get(steps.size() - 1));
    }

    /** The nearest first. */
    private static List<String> following(Project project, Port port) {
        List<Wire> wires = StepGraph.wires(project);
        List<String> found = wires.stream()
                .filter(wire -> wire.from().equals(port))
                .map(Wire::to)
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        for (int i = 0; i < found.size(); i++) {
            for (Wire wire : wires) {
                if (wire.from().equals(Port.main(found.get(i))) && !found.contains(wire.to())) {
                    found.add(wire.to());
                }
            }
        }
        return found;
    }

    /** A path for the project's first workbook, which replaces no file. */
    public static String freePath(ProjectDocument document) {
        String stem = document.name().replace(ProjectFile.EXTENSION, "");
        return "out/"
                + Wording.unused(stem, name -> Files.exists(document.folder().resolve("out/" + name + ".xlsx")))
                + ".xlsx";
    }

    /** @param code null to leave the format to Pintail */
    public static Step withFormat(Step writer, String column, @Nullable String code) {
        return withMember(writer, SheetOptions.FORMATS, column, code);
    }

    public static Step withTotal(Step writer, String column, String function) {
        Step changed = withMember(writer, SheetOptions.TOTALS, column, function);
        return function.equals(SheetOptions.NO_TOTAL) ? changed : withTotalRow(changed, true);
    }

    public static Step withTotalRow(Step writer, boolean wanted) {
        return wanted
                ? writer.with(SheetOptions.TOTAL_ROW.name(), true)
                : writer.with(SheetOptions.TOTAL_ROW.name(), null).with(SheetOptions.TOTALS.name(), null);
    }

    /** The column goes last, which is how the designer knows the one to bring into view. */
    private static Step withMember(Step step, Option<?> option, String column, @Nullable String value) {
        Map<String, @Nullable Object> members =
                Json.with(Json.with(step.options().get(option.name()), column, null), column, value);
        return step.with(option.name(), members.isEmpty() ? null : members);
    }
}
