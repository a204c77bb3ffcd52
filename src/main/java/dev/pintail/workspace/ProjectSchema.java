package dev.pintail.workspace;

import dev.pintail.project.Json;
import dev.pintail.project.ProjectFile;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.BasicType;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.ColumnType;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.SourceCodeType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON Schema of project files, made from the steps' declarations. It takes all that Pintail does, and more, since only
 * planning knows the columns and which options go together.
 */
public final class ProjectSchema {
    private static final String STEP = "step";

    /** Where a parameter may stand for a value that is no text. */
    private static final Map<String, @Nullable Object> PARAMETER =
            Json.object("type", "string", "pattern", "\\$\\{[^{}]+\\}");

    private ProjectSchema() {}

    public static Map<String, @Nullable Object> json() {
        Map<String, @Nullable Object> properties = Json.object(
                ProjectFile.SCHEMA,
                type("string"),
                "format",
                Json.object("const", ProjectFile.FORMAT),
                "steps",
                listOf(reference(STEP)),
                "layout",
                Json.object(
                        "type",
                        "object",
                        "description",
                        "Where the designer draws each step.",
                        "additionalProperties",
                        listOf(type("number"))));
        properties.putAll(properties(Steps.SETTINGS));
        return Json.object(
                ProjectFile.SCHEMA,
                "http://json-schema.org/draft-07/schema#",
                "title",
                "Pintail project",
                "type",
                "object",
                "required",
                List.of("steps"),
                "properties",
                properties,
                "additionalProperties",
                false,
                "definitions",
                definitions());
    }

    private static Map<String, @Nullable Object> definitions() {
        List<StepType> types = Steps.all();
        Map<String, @Nullable Object> common = Json.object(
                "type", Json.object("enum", types.stream().map(StepType::name).toList()),
                "id",
                        Json.object(
                                "type",
                                List.of("string", "number"),
                                "description",
                                "The name by which other steps refer to it."),
                "input",
                        Json.object(
                                "type",
                                List.of("string", "number", "null"),
                                "description",
                                "The step or port that feeds it. Without it, the step above."));
        common.putAll(properties(StepType.COMMON));
        // Chosen by 'type', so that a validator reports only what is wrong for that step.
        List<Map<String, @Nullable Object>> choices = types.stream()
                .map(type ->
                        Json.object("if", having("type", type.name()), "then", reference(STEP + "." + type.name())))
                .toList();
        Map<String, @Nullable Object> definitions = Json.object(
                STEP,
                Json.object("type", "object", "required", List.of("type"), "properties", common, "allOf", choices));
        for (StepType type : types) {
            Map<String, @Nullable Object> properties = new LinkedHashMap<>();
            common.keySet().forEach(name -> properties.put(name, true));
            properties.putAll(properties(type.options()));
            Map<String, @Nullable Object> step = Json.object(
                    "title",
                    type.title(),
                    "description",
                    type.help(),
                    "properties",
                    properties,
                    "additionalProperties",
                    false);
            if (!required(type.options()).isEmpty()) {
                step.putAll(Json.object(
                        "if",
                        having(StepType.DISABLED.name(), true),
                        "else",
                        Json.object("required", required(type.options()))));
            }
            definitions.put(STEP + "." + type.name(), step);
        }
        return definitions;
    }

    private static Map<String, @Nullable Object> properties(List<Option<?>> options) {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        for (Option<?> option : options) {
            Map<String, @Nullable Object> value = option.type().accept(new Values());
            Map<String, @Nullable Object> schema = Json.object("title", option.label(), "description", option.help());
            // Null leaves an option unset.
            schema.putAll(
                    option.required() || value.isEmpty() ? value : Json.object("if", type("null"), "else", value));
            if (option.fallback() != null) {
                schema.put("default", option.fallback());
            }
            properties.put(option.name(), schema);
        }
        return properties;
    }

    private static List<String> required(List<Option<?>> options) {
        return options.stream().filter(Option::required).map(Option::name).toList();
    }

    private static Map<String, @Nullable Object> having(String key, Object value) {
        return Json.object("required", List.of(key), "properties", Json.object(key, Json.object("const", value)));
    }

    private static Map<String, @Nullable Object> type(String name) {
        return Json.object("type", name);
    }

    private static Map<String, @Nullable Object> reference(String name) {
        return Json.object("$ref", "#/definitions/" + name);
    }

    private static Map<String, @Nullable Object> listOf(Map<String, @Nullable Object> item) {
        return Json.object("type", "array", "items", item);
    }

    /** A lone value counts as a list of one. */
    private static Map<String, @Nullable Object> listOrOne(Map<String, @Nullable Object> item) {
        return item.isEmpty() ? item : Json.object("if", type("array"), "then", listOf(item), "else", item);
    }

    private static Map<String, @Nullable Object> anyOf(Object... schemas) {
        return Json.object("anyOf", List.of(schemas));
    }

    private static final class Values implements OptionType.Visitor<Map<String, @Nullable Object>> {
        @Override
        public Map<String, @Nullable Object> visit(BasicType<?> type) {
            return switch (type.kind()) {
                case TEXT, NOTE, NAME, PATTERN, CHARACTER, EXPRESSION, TABLE -> type("string");
                case FLAG -> anyOf(type("boolean"), PARAMETER);
                case COUNT ->
                    anyOf(
                            Json.object("type", "integer", "minimum", 0),
                            Json.object("type", "string", "pattern", "^[0-9]+$"),
                            PARAMETER);
                case CONSTANT, MATCH -> Json.object();
                case STEPS -> listOrOne(reference(STEP));
            };
        }

        @Override
        public Map<String, @Nullable Object> visit(ChoiceType type) {
            return Json.object("enum", type.values());
        }

        @Override
        public Map<String, @Nullable Object> visit(ColumnType type) {
            return type("string");
        }

        @Override
        public Map<String, @Nullable Object> visit(FileType type) {
            return type("string");
        }

        @Override
        public Map<String, @Nullable Object> visit(GroupType type) {
            return Json.object(
                    "type",
                    "object",
                    "required",
                    required(type.options()),
                    "properties",
                    properties(type.options()),
                    "additionalProperties",
                    false);
        }

        @Override
        public Map<String, @Nullable Object> visit(ListType<?> type) {
            return listOrOne(type.item().accept(this));
        }

        @Override
        public Map<String, @Nullable Object> visit(MapType<?, ?> type) {
            return Json.object(
                    "type", "object", "additionalProperties", type.value().accept(this));
        }

        @Override
        public Map<String, @Nullable Object> visit(SourceCodeType type) {
            return type("string");
        }

        /** Only the type's own code knows its values. */
        @Override
        public Map<String, @Nullable Object> visit(OptionType.Custom<?> type) {
            return Json.object();
        }
    }
}
