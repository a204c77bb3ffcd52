package dev.pintail.step.io.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A large file of JSON lines, whose late record is compared with what the same record gives in a small file. */
class JsonLinesTableTest {
    private static final String USUAL =
            "{\"n\": 1, \"x\": 1.5, \"s\": \"padding padding padding\", \"b\": true, \"j\": {\"k\": [1]}, \"z\": null}";
    private static final int ROWS = 15_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'s':'é\\n\\u00e9\\ud83d\\ude00\\'','j':{ 'a' : 1E2, 'b':'\\u00e9' },'x':-0.0,'n':-9223372036854775808,'b':false}",
                "{'s':'','j':'text','x':7}",
                "{'j':12.50,'x':1e999,'s':null}",
                "{'j':true,'x':NaN}",
                "{}",
                "{'n':\n2}",
                "{'new':1}",
                "{'n':1.5}",
                "{'n':'1'}",
                "{'z':0}",
                "{'x':9007199254740993}",
                "{'n':1,'n':2}",
                "{'j':[{'a':1,'b':{'a':1},'a':2}]}",
                "{'n':1,}",
                "[1]",
                "{'s':'\\ud83d'}",
                "{'j':['\\ude00']}",
                "{'j':[+Infinity]}",
                "{'n':1"
            })
    void givesWhatASmallFileGives(String record) {
        String last = record.replace('\'', '"') + "\n";
        String steps = Sandbox.afterReading("in.ndjson", "{\"type\": \"tail\", \"rows\": 2}");
        Sandbox small = new Sandbox(folder.resolve("small")).file("in.ndjson", USUAL + "\n" + last);
        Sandbox large = new Sandbox(folder.resolve("large")).file("in.ndjson", (USUAL + "\n").repeat(ROWS) + last);
        int code = small.run(steps).code();
        Sandbox.Call call = large.run(steps);
        assertThat(call.code()).as(call.err()).isEqualTo(code);
        if (code == 0) {
            assertThat(large.read("result.json")).isEqualTo(small.read("result.json"));
            assertThat(call.err()).contains("15,001 rows");
        }
    }

    @Test
    void anEmptyFileHasNoColumnsForDelimitedText() {
        Sandbox sandbox = new Sandbox(folder).file("in.ndjson", "");
        sandbox.project(Sandbox.afterReading("in.ndjson", "{\"type\": \"write\", \"path\": \"o.csv\"}"));
        assertThat(sandbox.call("run").err()).contains("no columns to write");
    }
}
