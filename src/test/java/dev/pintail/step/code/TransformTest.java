package dev.pintail.step.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformTest {
    private static final int MANY = 60_000;

    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder).file("in.csv", "k,v\na,1\nb,x\nc,3\n");
    }

    private String rows(String steps) {
        return Tables.line(sandbox.rows(Sandbox.afterReading("in.csv", steps)));
    }

    private String failure(int code, String steps) {
        return sandbox.failure(code, Sandbox.afterReading("in.csv", steps));
    }

    @Test
    void codeWithStateSeesEveryRowOnceAndInOrder() {
        sandbox.lines("in.csv", "k,v", MANY, i -> "same," + i);
        String counting = Code.transform("""
                seen = []
                def transform(input, metadata, args):
                    seen.append(1)
                    return {'behind': len(seen) - int(input['v'])}
                """, "");
        assertThat(
                        rows(
                                counting + ", "
                                        + Tables.json(
                                                "{'type': 'aggregate', 'keys': ['behind'], 'rules': [{'field': 'n', 'function': 'count', 'source': 'behind'}]}")))
                .isEqualTo("behind, n / 1, " + MANY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "while False: pass\n"})
    void aLateKeyOrTypeIsKept(String start) {
        sandbox.lines("in.csv", "k,v", MANY, i -> (i == MANY - 1 ? "late," : "usual,") + i);
        rows(Code.python(start + """
                if input['k'] == 'late':
                    return {'v': 'text', 'extra': 1.5}
                return {'v': int(input['v'])}"""));
        assertThat(sandbox.result())
                .startsWith("v, extra\n0, null\n")
                .endsWith("\n" + (MANY - 2) + ", null\n\"text\", 1.5\n");
    }

    @Test
    void aRecordBecomesNoneOneOrSeveral() {
        assertThat(rows(Code.python("return [{'k': input['k'], 'i': i} for i in range('bac'.index(input['k']))]")))
                .isEqualTo("k, i / 'a', 0 / 'c', 0 / 'c', 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pass", "while False: pass"})
    void aFailureNamesTheLineOfCodeAndOfTheSource(String start) {
        assertThat(failure(1, Code.python(start + "\nreturn {'v': int(input['v'])}")))
                .contains("'code'", "ValueError", "'x'", "line 3 of the code", "in.csv", "line 3");
    }

    @Test
    void aSyntaxErrorIsFoundBeforeTheRun() {
        assertThat(failure(2, Code.python("return {'v': }"))).contains("line 2");
        assertThat(failure(2, Code.javaScript("return {v: };"))).contains("SyntaxError");
        assertThat(failure(2, Code.transform("def other(input): pass", ""))).contains("transform");
    }

    @Test
    void checkSaysWhichLineKeepsTheCodeFromSql() {
        sandbox.project(Sandbox.afterReading(
                "in.csv",
                Code.python("print(input['k'])\nwhile input['v']:\n    input['v'] = ''\nreturn input") + ", "
                        + Tables.json("{'type': 'write', 'path': 'out.csv'}")));
        assertThat(sandbox.call("check").succeeds().err()).contains(Code.INTERPRETED, "line 2");
        assertThat(sandbox.export().err()).contains("A SQL script cannot run the code");
        assertThat(sandbox.call("run").succeeds().err()).contains("The code printed:\\na");
    }

    @Test
    void anAttributeTransformSetsOneColumn() {
        assertThat(rows(Code.transform(
                        "def transformAttribute(input, metadata, args):\n    return args + input['k']",
                        ", 'field': 'v', 'args': 'id-'")))
                .isEqualTo("k, v / 'a', 'id-a' / 'b', 'id-b' / 'c', 'id-c'");
    }

    @Test
    void aFileServesAsPeopleSaveIt() {
        sandbox.file("lib/t.py", "\ufeffdef transform(input, metadata):\r\n\treturn {'é': input['k']}\r\n");
        assertThat(rows(Tables.json("{'type': 'transform', 'file': 'lib/t.py'}")))
                .isEqualTo("é / 'a' / 'b' / 'c'");
    }

    @Test
    void zonesFollowPythonAroundAChangeOfClocks() {
        String code = """
                from datetime import datetime, timezone
                from zoneinfo import ZoneInfo
                def transform(input, metadata):
                    berlin = ZoneInfo('Europe/Berlin')
                    local = [datetime(2026, month, day, 2, 30, fold=fold, tzinfo=berlin) for month, day in ((3, 29), (10, 25)) for fold in (0, 1)]
                    moved = [datetime(2026, 10, 25, hour, 30, tzinfo=timezone.utc).astimezone(berlin) for hour in (0, 1, 2)]
                    return {'v': ' '.join(time.strftime('%H%z') + str(time.dst().seconds) for time in local + moved)}
                """;
        assertThat(rows(Code.transform(code, "")))
                .startsWith("v / '02+01000 02+02003600 02+02003600 02+01000 02+02003600 02+01000 03+01000' / ");
    }

    @Test
    void javaScriptLeavesOutUndefinedAndDropsNull() {
        assertThat(
                        rows(
                                Code.javaScript(
                                        "if (input.k === 'b') return null;\nreturn {n: input.v * 2, gone: undefined, line: metadata.sourceOffset, pad: nexla_fn.call('toStringWithLeadingZeroes', 3, +input.v)};")))
                .isEqualTo("n, line, pad / 2, 2, '001' / 6, 4, '003'");
        assertThat(failure(1, Code.javaScript("\nreturn {a: input.none.deeper};")))
                .contains("TypeError", "line 3 of the code", "line 2");
    }

    @Test
    void aJoltChainReshapesRecords() {
        assertThat(rows(Code.transform(
                        Tables.json(
                                "[{'operation': 'shift', 'spec': {'k': 'key.name'}}, {'operation': 'default', 'spec': {'n': 1}}]"),
                        ", 'language': 'json'")))
                .isEqualTo("key, n / {'name': 'a'}, 1 / {'name': 'b'}, 1 / {'name': 'c'}, 1");
        assertThat(rows(Code.transform("[]", ", 'language': 'json'")))
                .isEqualTo("k, v / 'a', '1' / 'b', 'x' / 'c', '3'");
        assertThat(failure(
                        2,
                        Code.transform(Tables.json("[{'operation': 'java.lang.String'}]"), ", 'language': 'json'")
                                .replace("java.lang", "some")))
                .contains("some.String", "shift");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "while False: pass\n"})
    void aLookupMayBeAnotherStep(String start) {
        sandbox.file("names.csv", "id,name\n1,one\n3,three\n")
                .settings(Tables.json("'lookups': {'names': {'input': 'names', 'key': 'id'}}"));
        String steps = Tables.json("{'id': 'names', 'type': 'read', 'path': 'names.csv'}, ")
                + Sandbox.afterReading(
                        "in.csv",
                        Code.python(
                                start
                                        + "return {'name': nexla_fn.call('toMapValue2', 'names', input['v'], 'name'), 'row': nexla_fn.call('getMap', 'names', input['v']), 'hot': nexla_fn.call('oneHotEncoding', 'names', 3)}"));
        assertThat(Tables.line(sandbox.rows(steps)))
                .startsWith("name, row, hot / 'one', {'id': '1', 'name': 'one'}, {'1': 0, '3': 1} / null, null, ");
        sandbox.file("names.csv", "id,name\n1,one\n1,uno\n");
        assertThat(sandbox.failure(1, steps)).contains("The lookup 'names' has a repeated key", "'1'");
    }
}
