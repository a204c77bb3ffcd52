package dev.pintail.workspace.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Projects whose steps feed several others, so that a script must store rows, and tell the stored tables apart. */
class BranchingExportTest {
    private static final int PROJECTS = Integer.getInteger("projects", 4);
    private static final int STEPS = 4;

    private final List<String> steps = new ArrayList<>();

    /** Each has the columns k and v. */
    private final List<String> ports = new ArrayList<>();

    static Stream<Arguments> projects() {
        return ScriptTarget.available()
                .flatMap(engine -> IntStream.range(0, PROJECTS).mapToObj(seed -> Arguments.of(engine, seed)));
    }

    @ParameterizedTest
    @MethodSource("projects")
    void everyOutputIsTheRuns(ScriptTarget engine, int seed, @TempDir Path folder) throws IOException {
        Sandbox sandbox = new Sandbox(folder)
                .file("plan.csv", "k,v\nA,100\nB,200\nD,450\n")
                .file("actual.csv", "k,v\nB,9\nA,7\nC,31\nA,2\n");
        for (String name : List.of("plan", "actual")) {
            steps.add("{'type': 'read', 'path': '" + name + ".csv'}");
            steps.add("{'id': '" + name + "', 'type': 'convertnumbers', 'fields': ['v']}");
            ports.add(name);
        }
        Random random = new Random(seed);
        join("first", "actual", "plan", "left");
        IntStream.range(0, STEPS).forEach(i -> addStep("s" + i, random));
        List<String> written = ports.stream()
                .filter(port -> seed == 0 || port.equals("s" + (STEPS - 1)) || random.nextInt(3) == 0)
                .toList();
        written.forEach(
                port -> steps.add("{'type': 'write', 'input': '" + port + "', 'path': '" + port + ".out.csv'}"));
        sandbox.project(Tables.json(String.join(", ", steps)));

        engine.export(sandbox).succeeds();
        assertThat(engine.run(sandbox)).as("%s", steps).isEmpty();
        Map<String, String> exported = new LinkedHashMap<>();
        for (String port : written) {
            exported.put(port, engine.read(sandbox, port + ".out.csv"));
        }
        sandbox.call("run").succeeds();
        exported.forEach((port, text) ->
                assertThat(text).as("%s of %s", port, steps).isEqualTo(sandbox.read(port + ".out.csv")));
    }

    private void addStep(String id, Random random) {
        String input = ports.get(random.nextInt(ports.size()));
        String other = ports.get(random.nextInt(ports.size()));
        String start = "{'id': '" + id + "', 'input': '" + input + "', 'type': ";
        switch (random.nextInt(8)) {
            case 0 -> {
                steps.add(start + "'select', 'where': '{v} > 8'}");
                ports.add(id + ".rest");
            }
            case 1 -> steps.add(start + "'aggregate', 'keys': ['k'], 'rules': [{'field': 'v', 'function': 'sum'}]}");
            case 2 -> steps.add(start + "'append', 'tables': ['" + other + "']}");
            case 3 -> steps.add(start + "'top', 'keys': ['k'], 'by': [{'field': 'v'}], 'rows': 1}");
            default -> {
                join(id, input, other, List.of("left", "inner", "outer").get(random.nextInt(3)));
                ports.add(id + "_join.unmatched");
                return;
            }
        }
        ports.add(id);
    }

    private void join(String id, String left, String right, String how) {
        steps.add("{'id': '" + id + "_right', 'input': '" + right + "', 'type': 'rename', 'names': {'v': 'w'}}");
        steps.add("{'id': '" + id + "_join', 'input': '" + left + "', 'type': 'join', 'right': '" + id
                + "_right', 'keys': ['k'], 'multiple': true, 'how': '" + how + "'}");
        steps.add("{'type': 'convertx', 'field': 'v', 'expression': '({v} or 0) * 3 + ({w} or 1)'}");
        steps.add("{'id': '" + id + "', 'type': 'cut', 'fields': ['k', 'v']}");
        ports.add(id);
    }
}
