package dev.pintail.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.step.Example;
import dev.pintail.step.StepType;
import dev.pintail.step.Tables;
import dev.pintail.step.catalog.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectSchemaTest {
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
    private static final String TEXT = Sandbox.pintail("schema").succeeds().out();
    private static final Schema SCHEMA = REGISTRY.getSchema(TEXT);

    private static List<String> errors(String project) {
        return SCHEMA.validate(project, InputFormat.JSON).stream()
                .map(Object::toString)
                .toList();
    }

    @Test
    void itIsAValidSchema() {
        // The library has its own copy of this one, and fetches nothing.
        Schema meta = REGISTRY.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId()));
        assertThat(meta.validate(TEXT, InputFormat.JSON)).isEmpty();
    }

    @Test
    void everySampleIsValid() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("sample-projects"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".pintail")))
                    .isNotEmpty()
                    .allSatisfy(
                            file -> assertThat(errors(Files.readString(file))).isEmpty());
        }
    }

    @Test
    void everyExampleIsValidUntilItHasAnUnknownOption() {
        for (StepType type : Steps.all()) {
            for (Example example : type.examples()) {
                Map<String, Object> step = Json.with(Json.parse(example.options()), "type", type.name());
                assertThat(errors(Json.oneLine(Map.of("steps", List.of(step)))))
                        .as("%s", step)
                        .isEmpty();
                assertThat(errors(Json.oneLine(Map.of("steps", List.of(Json.with(step, "feild", "a"))))))
                        .as("%s", step)
                        .singleElement()
                        .asString()
                        .contains("feild");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'steps': [{'type': 'agregate'}]                                                   | /steps/0/type
            'steps': [{'type': 'cut'}]                                                        | fields
            'steps': [{'type': 'cut', 'fields': [1]}]                                         | /steps/0/fields/0
            'steps': [{'type': 'head', 'rows': -1}]                                           | /steps/0/rows
            'steps': [{'type': 'distinct', 'errors': 'rase'}]                                 | /steps/0/errors
            'steps': [{'type': 'aggregate', 'rules': [{'field': 'a', 'functon': 'sum'}]}]     | functon
            'steps': [{'type': 'if', 'condition': '1', 'then': [{'type': 'head', 'row': 1}]}] | /steps/0/then/0
            'steps': [], 'streams': {'a': {'path': 'a', 'tag': 'b'}}                          | /streams/a
            'steps': [], 'paramters': {}                                                      | paramters
            """)
    void aMistakeIsFoundInItsPlace(String members, String place) {
        assertThat(errors(Tables.json("{" + members + "}"))).anyMatch(error -> error.contains(place));
    }

    @Test
    void aProjectMayNameItsSchemaAndKeepsThat(@TempDir Path folder) {
        Sandbox sandbox = new Sandbox(folder)
                .file("a.csv", "k\nx\n")
                .settings("\"$schema\": \"pintail.schema.json\", \"parameters\": {\"n\": 1}");
        sandbox.project(
                Tables.json(
                        "{'type': 'read', 'path': 'a.csv', 'sheet': null}, {'type': 'head', 'rows': '${n}'}, {'type': 'cut', 'disabled': true}"));
        assertThat(errors(sandbox.read("test.pintail"))).isEmpty();
        sandbox.call("check").succeeds();
        assertThat(ProjectDocument.open(sandbox.path("test.pintail")).text())
                .startsWith("{\n  \"$schema\": \"pintail.schema.json\",\n  \"format\": 1,");
    }
}
