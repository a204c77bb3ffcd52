package dev.pintail.step.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code as it is copied from Nexla, from Akamai's loader, or from their manuals. */
class PastedCodeTest {
    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder).file("in.csv", "name,birthday\nada,7/4/1980\n");
    }

    private static String converting(String code) {
        return Sandbox.afterReading("in.csv", "{\"type\": \"convertfields\", \"code\": " + Json.oneLine(code) + "}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "    def transform(input, metadata, args):\n\n        return {'who': input['name']}\n    ",
                "# Ours\n\tdef transform(input, metadata, args):\r\n\t\treturn {'who': input['name']}",
                "\u00a0 def transform(input, metadata, args):\n\u00a0 \u00a0 return {'who': input['name']}",
                "  function transform(input, metadata, args) {\n    return {who: input.name};\n  }",
                "import re\n    def transform(input, metadata, args):\n        return {'who': input['name']}",
                "const transform = (input) => ({who: input.name});",
                "[{\"operation\": \"shift\", \"spec\": {\"name\": \"who\"}}]"
            })
    void runsWithoutALanguage(String code) {
        assertThat(sandbox.rows(Sandbox.afterReading("in.csv", Code.transform(code, ""))))
                .isEqualTo("who\n\"ada\"\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "reader.add_transformation('birthday', transform_date)\nreader.add_transformation(\"name\", lambda value: value.upper())  # loud",
                "from transformations import *\ndef loud(value):\n    return value.upper()\n\ndef main():\n    reader = CsvReader(args.data_file, 10)\n    reader.add_transformation('name', loud)\n    reader.add_transformation('birthday', transformations.transform_date)\n"
            })
    void addedTransformationsAreCalled(String code) {
        assertThat(sandbox.rows(converting(code))).isEqualTo("name, birthday\n\"ADA\", \"1980-07-04 00:00:00\"\n");
    }

    @Test
    void aTransformationInTripleQuotesIsOff() {
        String code =
                "# '''\nreader.add_transformation('name', lambda v: v.upper())\n'''\nreader.add_transformation('birthday', transform_date)\n'''";
        assertThat(sandbox.rows(converting(code))).isEqualTo("name, birthday\n\"ADA\", \"7/4/1980\"\n");
    }

    @Test
    void aTransformationUnderAConditionIsRefused() {
        assertThat(sandbox.failure(
                        2, converting("if False:\n    reader.add_transformation('birthday', transform_date)")))
                .contains("line 2 of the code");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "while True:\n        "})
    void metadataHasNexlasTypes(String interpreted) {
        sandbox.settings(Tables.json(
                        "'streams': {'s': {'path': 'in.csv', 'order': 'created', 'tags': {'region': 'EU'}}}"))
                .file("in.csv.meta.json", "{\"tags\": [\"paid\"]}");
        String code = "def transform(input, metadata, args):\n    " + interpreted
                + "return {'ids': metadata['runID'] > 10 ** 12 and metadata['resourceId'] + 1 > 0, 'tags': metadata['tags']}";
        sandbox.run(Tables.json(
                                "{'type': 'read', 'stream': 's'}, {'type': 'append', 'streams': ['s'], 'include_tags': ['region=EU']}, ")
                        + Code.transform(code, ""))
                .succeeds();
        assertThat(sandbox.resultRecords())
                .hasSize(2)
                .containsOnly(Map.of("ids", true, "tags", Map.of("region", "EU", "paid", true)));
    }
}
