package dev.pintail.step.control;

import static dev.pintail.step.StepCategory.COMBINE;
import static dev.pintail.step.option.OptionType.CONSTANT;
import static dev.pintail.step.option.OptionType.TEXT;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.ProjectFile;
import dev.pintail.project.Step;
import dev.pintail.step.Example;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.NestedSteps;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

public final class Call {
    /** Links can give one file any number of paths. */
    private static final int DEEPEST = 50;

    private static final Option<DataFile> PATH = Option.of(
            "path",
            "Project",
            new FileType(FileType.Role.PART, List.of("pintail")),
            "The project to call. Its own paths are relative to it.");
    private static final Option<Map<String, Expr>> PARAMETERS = Option.of(
                    "parameters", "Parameters", new MapType<>(TEXT, CONSTANT), "Values for its parameters.")
            .orElse(Map.of())
            .shownFirst();
    private static final Option<String> REPLACE = Option.optional(
            "replace",
            "In place of step",
            TEXT,
            "Its step whose rows this step's input replaces. Without it, its only source.");
    private static final Option<String> RESULT = Option.optional(
            "result", "Result from step", TEXT, "Its step or port whose rows come out. Without it, its last step.");

    public static final StepType TYPE = StepType.named("call", "Call another project", COMBINE, "mdi2i-import")
            .help(
                    "Runs another project as one step, which writes none of its files. With nothing wired to the input, it reads its own sources.")
            .caption("Call {path}")
            .aliases("macro", "subflow", "reuse", "include")
            .traits(StepTrait.CALLS_PROJECT)
            .options(PATH, PARAMETERS, REPLACE, RESULT)
            .example(Example.of("""
                    {"path": "label.pintail", "parameters": {"client": "Acme"}}""", """
                    Clicks
                    3
                    """, """
                    Clicks, Client
                    3, "Acme"
                    """).withFile("label.pintail", """
                    {"format": 1, "parameters": {"client": "Test"}, "steps": [
                    {"type": "read", "path": "trial.csv"},
                    {"type": "addfield", "field": "Client", "value": "${client}"}]}
                    """))
            .lower(Call::lower);

    private Call() {}

    private static Table lower(LoweringContext step) {
        Path file = step.get(PATH).path().normalize();
        List<Path> callers = step.planning().projects();
        if (callers.contains(file) || callers.size() > DEEPEST) {
            throw step.refuse(PATH, Wording.quote(step.get(PATH).shown()) + " would call itself.", null);
        }
        Predicate<String> isSource = type -> step.planning().type(type).source();
        Project stored = step.about(PATH, () -> new ProjectFile(isSource).read(file));
        if (stored.steps().isEmpty()) {
            throw step.refuse(PATH, "That project has no steps.", null);
        }
        Project project = stored.withSetting(Project.PARAMETERS, parameters(step, stored));
        Map<String, Table> given = new HashMap<>();
        if (step.hasInput()) {
            Table input = step.input();
            String entry = entry(step, project, isSource);
            Map<String, Expr> meta =
                    step.parameters().ofCalled(project.parameters()).asMeta();
            given.put(entry, input.withOrigin(input.origin().withMeta(meta)));
        }
        String result = step.find(RESULT).orElse(project.ids().get(project.ids().size() - 1));
        Table table = step.about(RESULT, () -> NestedSteps.called(step, PATH, file, project, given, result));
        // The caller's parameters mean what they did before.
        Map<String, Expr> restored = step.hasInput()
                ? new HashMap<>(step.input().origin().constantMeta())
                : step.parameters().asMeta();
        restored.keySet()
                .removeIf(key -> step.hasInput() && !project.parameters().containsKey(key));
        return table.withOrigin(table.origin().withMeta(restored));
    }

    private static Map<String, @Nullable Object> parameters(LoweringContext step, Project called) {
        Map<String, @Nullable Object> values = called.parameters();
        Json.members(step.options().stored(PARAMETERS)).forEach((name, value) -> {
            if (!values.containsKey(name)) {
                throw step.refuse(
                        PARAMETERS,
                        "That project has no parameter " + Wording.quote(name) + ".",
                        NameSuggestions.hint(name, values.keySet()));
            }
            values.put(name, step.parameters().passed(value));
        });
        return values;
    }

    private static String entry(LoweringContext step, Project called, Predicate<String> isSource) {
        List<String> sources = called.steps().stream()
                .filter(each -> each.input() == null && isSource.test(each.type()))
                .map(Step::id)
                .toList();
        String id = step.find(REPLACE).orElse(sources.size() == 1 ? sources.get(0) : "");
        if (called.step(id).isEmpty()) {
            throw step.refuse(
                    REPLACE,
                    "It must name the step of that project whose rows the input replaces.",
                    NameSuggestions.hint(id, sources));
        }
        return id;
    }
}
