package dev.pintail.workspace.export.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.Server;
import dev.pintail.SharedEngines;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.step.Tables;
import dev.pintail.workspace.ProjectDependencies;
import dev.pintail.workspace.ProjectDocument;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@DisabledOnOs(OS.WINDOWS)
class BundleTest {
    private static final String COPY = """
            {"type": "read", "path": "data/in.csv"}, {"type": "write", "path": "out/result.csv"}""";

    private static final Bundle.Options PLAIN = new Bundle.Options(false, true);

    @TempDir
    Path folder;

    private Sandbox desk;
    private Path bundle;

    @BeforeEach
    void layOut() {
        desk = new Sandbox(folder.resolve("desk/report")).file("data/in.csv", "Name\nab\n");
        bundle = folder.resolve("bundle");
    }

    private List<String> write(ProjectDocument document) {
        return Bundle.write(document, PLAIN, bundle, new TaskMonitor()).stream()
                .map(Diagnostic::line)
                .toList();
    }

    private static Map<String, String> contents(Path root) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(root)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                if (!root.relativize(file).startsWith("lib")) {
                    files.put(root.relativize(file).toString(), Files.readString(file));
                }
            }
        }
        return files;
    }

    private Set<String> projectFiles() throws IOException {
        Set<String> names = contents(bundle).keySet();
        names.removeAll(
                Set.of("run.sh", "run.bat", "README.md", "Dockerfile", ".dockerignore", "crontab", BundleFolder.LIST));
        return names;
    }

    static Stream<String> samples() {
        return Stream.of(new File("sample-projects").list()).sorted();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aSampleGivesTheSameFromItsMovedBundle(String sample) throws IOException {
        Path copy = folder.resolve(sample);
        FileUtils.copyDirectory(
                new File("sample-projects", sample),
                copy.toFile(),
                file -> !file.getName().equals("out"));
        Path project = copy.resolve(sample + ".pintail");
        assertThat(Sandbox.pintail(
                                "export", project.toString(), "--to", "bundle", "--with-data", "-o", bundle.toString())
                        .succeeds()
                        .err())
                .doesNotContain("warning");
        Path moved = Files.move(bundle, folder.resolve("it's moved 100%"));
        Server.run(moved.resolve("run.sh")).succeeds();

        Sandbox.pintail("run", project.toString()).succeeds();
        assertThat(contents(moved.resolve("out"))).isNotEmpty().isEqualTo(contents(copy.resolve("out")));
    }

    @Test
    void partsComeAlongFromAnywhereAndInputsNever() throws IOException {
        desk.file("../common/label.pintail", """
                        {"format": 1, "parameters": {"client": "test"}, "steps": [
                          {"type": "read", "path": "trial.csv"},
                          {"type": "map", "source": "Name", "field": "Client", "table": "maps/${client}.csv"}]}""")
                .file("../common/trial.csv", "Name\nx\n")
                .file("../common/maps/acme.csv", "match,value\nab,Acme\n")
                .file("../common/maps/test.csv", "match,value\nab,Test\n")
                .file("../../far/away.csv", "match,value\nab,Far\n")
                .file("never.csv", "match,value\n")
                .file("prices.csv", "id,price\n1,2\n")
                .settings(
                        "\"parameters\": {\"mode\": \"a\"}, \"lookups\": {\"p\": {\"path\": \"prices.csv\", \"key\": \"id\"}}");
        ProjectDocument document = desk.project(
                """
                {"type": "read", "path": "data/in.csv"},
                {"type": "call", "path": "../common/label.pintail", "parameters": {"client": "acme"}},
                {"type": "map", "source": "Name", "field": "Place", "table": %s},
                {"type": "if", "condition": "meta['mode'] == 'b'",
                 "then": [{"type": "map", "source": "Name", "field": "Name", "table": "never.csv"}]},
                {"type": "write", "path": "out/result.csv"}""".formatted(Json.oneLine(folder.resolve("far/away.csv").toString())));

        assertThat(write(document)).singleElement().asString().contains("only as 'maps/acme.csv'");

        assertThat(projectFiles())
                .containsExactly(
                        "common/label.pintail",
                        "common/maps/acme.csv",
                        "external" + folder + "/far/away.csv",
                        "report/never.csv",
                        "report/prices.csv",
                        "report/test.pintail");
        assertThat(bundle.resolve("README.md"))
                .content()
                .contains("report/data/in.csv", "mode = \"a\"")
                .doesNotContain("trial");
        FileUtils.deleteDirectory(folder.resolve("far").toFile());
        FileUtils.moveDirectory(
                desk.path("data").toFile(), bundle.resolve("report/data").toFile());
        FileUtils.deleteDirectory(folder.resolve("desk").toFile());
        Server.run(bundle.resolve("run.sh")).succeeds();
        assertThat(bundle.resolve("report/out/result.csv")).hasContent("Name,Client,Place\nab,Acme,Far\n");
    }

    @Test
    void namesStayTextAndFlagsArePassedOn() throws IOException {
        ProjectDocument plain = desk.settings("\"parameters\": {\"a\\nb%\": \"$(x)\", \"client\": \"old\"}")
                .project("""
                        {"type": "read", "path": "data/in.csv"},
                        {"type": "addfield", "field": "Client", "value": "${client}"},
                        {"type": "write", "path": "lib/result.csv"}""");
        write(new ProjectDocument(plain.project(), desk.path("-it's $(exit) `exit` 5%\n{{name}}.pintail"))
                .withParameters(Map.of("client", "new")));
        // Its lib is not the bundle's.
        FileUtils.copyDirectory(
                desk.path("data").toFile(), bundle.resolve("project/data").toFile());
        Path link = Files.createSymbolicLink(folder.resolve("link"), bundle.resolve("run.sh"));

        Server.run(link).succeeds();
        assertThat(bundle.resolve("project/lib/result.csv")).hasContent("Name,Client\nab,new\n");
        Server.run(link, "--param", "client=a 'b' *", "--report", folder + "/r.json")
                .succeeds();
        assertThat(bundle.resolve("project/lib/result.csv")).hasContent("Name,Client\nab,a 'b' *\n");
        assertThat(folder.resolve("r.json")).exists();
        assertThat(Files.readAllLines(bundle.resolve("crontab")))
                .filteredOn(line -> !line.startsWith("#"))
                .singleElement()
                .asString()
                .matches("0 6 \\* \\* \\* [a-z0-9/. -]+");
    }

    @Test
    void aMissingJavaOrNativeLibraryIsNamedWithItsFix() throws IOException {
        write(desk.project(COPY));
        ProcessBuilder command = Server.command(bundle.resolve("run.sh"));
        command.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
        assertThat(Server.finish(command).err()).contains("needs Java 17 or later, and there is none at", "JAVA_HOME");
        new Sandbox(folder).file("jdk/bin/java", "#!/bin/sh\necho 'openjdk full version \"11.0.2+9\"'\n");
        assertThat(folder.resolve("jdk/bin/java").toFile().setExecutable(true)).isTrue();
        assertThat(Server.finish(command).err()).contains("java is older");

        Files.delete(bundle.resolve("lib/libduckdb_java.so_" + Installation.PLATFORM));
        Sandbox.Call call = Server.run(bundle.resolve("run.sh"));
        assertThat(call.code()).isEqualTo(2);
        assertThat(call.err()).contains("lacks DuckDB's library", "sh lib/native-libraries fetch");
    }

    @Test
    void onlyAnEarlierBundlesOwnFilesAreReplaced() throws IOException {
        desk.file("names.csv", "match,value\n").file("more.csv", "match,value\n");
        String mapped = COPY + ", {\"type\": \"map\", \"source\": \"Name\", \"field\": \"Name\", \"table\": \"%s\"}";
        Sandbox there = new Sandbox(bundle).file("notes.txt", "mine");
        assertThatThrownBy(() -> write(desk.project(COPY))).hasMessageContaining("holds other files, and is no bundle");
        assertThat(bundle.toFile().list()).containsExactly("notes.txt");

        Files.delete(there.path("notes.txt"));
        write(desk.project(mapped.formatted("names.csv")));
        there.file("more.csv", "mine").file("names.csv", "match,value\nab,added\n");
        assertThatThrownBy(() -> write(desk.project(mapped.formatted("more.csv"))))
                .hasMessageContaining("not its own");

        assertThat(write(desk.project(COPY))).singleElement().asString().contains("kept as 'names.csv.old'");
        assertThat(projectFiles()).containsExactly("more.csv", "names.csv.old", "test.pintail");
        assertThat(there.read("more.csv")).isEqualTo("mine");
        assertThat(there.read("names.csv.old")).contains("added");
        assertThat(bundle.resolve("lib").toFile().list()).noneMatch(name -> name.matches("python.*|javafx.*"));
        assertThatThrownBy(() -> write(ProjectDocument.open(there.path("test.pintail"))))
                .hasMessageContaining("lies in the bundle's folder");
    }

    @Test
    void aListOrALinkLeadsToNoFileOutside() throws IOException {
        new Sandbox(bundle).file(BundleFolder.LIST, "{\"../desk/report/data/in.csv\": 1, \"data/in.csv\": 1}");
        Files.createSymbolicLink(bundle.resolve("data"), desk.path("data"));
        write(desk.project(COPY));
        assertThat(desk.path("data").toFile().list()).containsExactly("in.csv");
    }

    @Test
    void passwordsAreNamedAndNeverCarried() {
        String read = "{\"type\": \"readdb\", \"table\": \"t\", \"url\": \"jdbc:postgresql://127.0.0.1/shop%s}";
        assertThat(Bundle.preview(desk.project(read.formatted("\", \"password_env\": \"SHOP_PASSWORD\"")), PLAIN))
                .contains("SHOP_PASSWORD", "lib/ (core, postgresql)", "exec sh");
        assertThatThrownBy(() -> write(desk.project(read.formatted("?password=x\", \"disabled\": true"))))
                .hasMessageContaining("holds a password");
        assertThat(bundle).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "type": "read", "path": "a-${x}.csv"                           | CORE
            "type": "read", "path": "folder"                               | CORE, WORKBOOK, XLS, HTML, ZSTD
            "type": "write", "path": "a.${x}"                              | CORE, WORKBOOK
            "type": "zipload", "path": "a.zip"                             | CORE, WORKBOOK, XLS, HTML, ZSTD
            "type": "readdb", "url": "jdbc:sqlite:${x}.db"                 | CORE, SQLITE
            "type": "readdb", "url": "jdbc:${x}:a"                         | CORE, POSTGRESQL, SQLITE
            "type": "select", "where": "{a} > 1"                           | CORE, TRUFFLE, PYTHON
            "type": "select", "where": "{a} > 1", "disabled": true         | CORE
            "type": "split", "outputs": {"a": [{"where": "nexla_fn.x()"}]} | CORE, TRUFFLE, PYTHON, NEXLA
            "type": "transform", "language": "json", "code": "[]"          | CORE, JOLT
            "type": "transform", "file": "plain.js"                        | CORE, TRUFFLE, JAVASCRIPT
            "type": "transform", "file": "${x}.js"                         | CORE, TRUFFLE, JAVASCRIPT, NEXLA
            "type": "transform", "file": "${x}"                            | CORE, TRUFFLE, PYTHON, JAVASCRIPT, JOLT, NEXLA
            """)
    void librariesAreThoseThatAnyDataOrParameterCanNeed(String step, String libraries) {
        ProjectDocument document = desk.file("plain.js", "function transform(input) {}")
                .settings("\"parameters\": {\"x\": \"plain\"}")
                .project("{" + step + "}");
        assertThat(new ProjectDependencies(document).libraries).hasToString("[" + libraries + "]");
    }

    @Test
    void everyRuntimeJarHasAGroup() throws IOException {
        Pattern ofTests = Pattern.compile(
                "(junit|jqwik|assertj|archunit|testfx|openjfx-monocle|opentest4j|apiguardian|byte-buddy|hamcrest|org.osgi|surefire|asm|fastexcel|opczip"
                        + "|json-schema-validator|itu|jimfs|guava|failureaccess|listenablefuture|error_prone_annotations|j2objc).*");
        assertThat(new Installation().jars())
                .filteredOn(
                        jar -> !ofTests.matcher(jar.getFileName().toString()).matches())
                .isNotEmpty()
                .allMatch(jar -> Stream.of(LibraryGroup.values()).anyMatch(library -> library.holds(jar)));
    }

    @Test
    void theScriptBecomesJavaSoThatSignalsReachIt() throws IOException {
        write(desk.project(COPY));
        new Sandbox(folder).file("jdk/bin/java", "#!/bin/sh\necho \"version \\\"21\\\" $$\"\n");
        assertThat(folder.resolve("jdk/bin/java").toFile().setExecutable(true)).isTrue();
        ProcessBuilder command = Server.command(bundle.resolve("run.sh"));
        command.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
        Process process = command.start();
        assertThat(process.getInputStream()).hasContent("version \"21\" " + process.pid());
    }

    @Test
    @Timeout(120)
    void twoFirstRunsAtOnceLeaveOneArchiveThatLaterRunsUse() throws IOException, InterruptedException {
        write(desk.project(COPY));
        FileUtils.copyDirectory(
                desk.path("data").toFile(), bundle.resolve("data").toFile());
        ProcessBuilder command = Server.command(bundle.resolve("run.sh"));
        command.environment().put("HOME", folder.toString());
        command.environment().remove("PINTAIL_CLASS_CACHE");
        Process other = command.start();
        Server.finish(command).succeeds();
        assertThat(other.waitFor()).isZero();

        Path cache = Path.of(folder + "/.cache/pintail-classes" + bundle.toRealPath(), "lib");
        while (Files.exists(cache.resolve("run.busy")) || Files.exists(cache.resolve("run.classes"))) {
            Thread.sleep(100);
        }
        assertThat(cache.toFile().list()).containsOnly("run.jsa", "run.place", "run.jar-time", "run.java-time");
        command.environment().put("PINTAIL_JAVA_OPTS", "-Xlog:class+load");
        assertThat(Server.finish(command).succeeds().err()).contains("dev.pintail.Main source: shared objects file");
    }

    @Test
    void verifyingFindsEveryKindOfInputAndChangesNothing() {
        desk.file("../drops/a.csv", "Name\nold\n")
                .file("../drops/a.csv.meta.json", "{\"scheduled\": \"2026-01-01\"}")
                .file("../drops/b.csv", "Name\nnew\n")
                .file("../drops/b.csv.meta.json", "{\"scheduled\": \"2026-02-01\"}")
                .project(COPY + ", {\"type\": \"writedb\", \"url\": \"jdbc:sqlite:names.db\", \"table\": \"t\"}");
        desk.call("run").succeeds();
        desk.settings("\"streams\": {\"drops\": {\"path\": \"../drops/*.csv\"}}")
                .project("""
                {"type": "readdb", "url": "jdbc:sqlite:names.db", "table": "t"},
                {"type": "append", "streams": ["drops"]},
                {"type": "transform", "language": "json", "code": "[]"},
                {"type": "write", "path": "out/result.csv"},
                {"type": "write", "path": "out/result.xlsx"}""");

        desk.call("export", "--to", "bundle", "-o", bundle.toString(), "--verify")
                .succeeds();

        assertThat(desk.path("out").toFile().list()).containsExactly("result.csv");
        assertThat(desk.read("out/result.csv")).isEqualTo("Name\nab\n");
        assertThat(bundle.resolve("out")).doesNotExist();
    }

    @Test
    void aDatabaseIsWrittenOnTheTrimmedLibraries() throws IOException {
        write(desk.project(COPY + ", {\"type\": \"writedb\", \"url\": \"jdbc:sqlite:names.db\", \"table\": \"t\"}"));
        FileUtils.copyDirectory(
                desk.path("data").toFile(), bundle.resolve("data").toFile());
        assertThat(Server.run(bundle.resolve("run.sh")).succeeds().err()).contains("Wrote 1 row to the table t.");
    }

    @Test
    void aTrialThatFailsGivesItsMessageAndACancelledOneStops() {
        ProjectDocument document = desk.project(COPY.replace("in.csv", "absent.csv"));
        write(document);
        TaskMonitor monitor = new TaskMonitor();
        Path outputs = folder.resolve("trial");
        assertThatThrownBy(() -> Bundle.tryOut(document, PLAIN, bundle, List.of(), outputs, monitor))
                .hasMessageContainingAll("The bundle's run failed", "'data/absent.csv' cannot be read")
                .hasMessageNotContaining("mirror");
        monitor.cancel();
        assertThatThrownBy(() ->
                        Bundle.tryOut(document, PLAIN, bundle, List.of(desk.path("data/in.csv")), outputs, monitor))
                .isInstanceOf(CancellationException.class);
    }

    private Sandbox.Call export(String... flags) {
        return desk.call(
                "export",
                Stream.concat(Stream.of("--to", "bundle", "-o", bundle.toString()), Stream.of(flags))
                        .toArray(String[]::new));
    }

    @Test
    void dataComesAlongOnRequestFromOutsideTheProjectsFolderToo() throws IOException {
        desk.file("../drops/a.csv", "Name\nold\n")
                .file("../drops/a.csv.meta.json", "{}")
                .file("../drops/notes.doc", "")
                .project(
                        COPY
                                + ", {\"type\": \"read\", \"path\": \"../drops\"}, {\"type\": \"read\", \"path\": \"absent.csv\"}");
        assertThat(export("--with-data").succeeds().err()).contains("'absent.csv' is not in the bundle");
        assertThat(projectFiles())
                .containsExactly("drops/a.csv", "drops/a.csv.meta.json", "report/data/in.csv", "report/test.pintail");
        assertThat(bundle.resolve(".dockerignore")).content().doesNotContain(".csv");
        assertThat(bundle.resolve("run.bat")).content().endsWith("run \"%~dp0report\\test.pintail\" %*\r\n");
        assertThat(bundle.resolve("lib/pintail.bat")).exists();

        desk.project(COPY.replace("data/in.csv", "**/*.csv"));
        bundle = desk.path("test-bundle");
        assertThat(export("--with-data").err()).contains("would also read the copies");
        assertThat(bundle).doesNotExist();
    }

    @Test
    void pythonThatIsAllSqlNeedsOnlyTheParserAndOtherPythonSaysWhatIsMissing() throws IOException {
        String steps =
                "{\"type\": \"read\", \"path\": \"data/in.csv\"}, {\"type\": \"addfieldx\", \"field\": \"x\", \"errors\": \"ignore\", \"expression\": \"%s\"},"
                        + "{\"type\": \"write\", \"path\": \"out/result.csv\"}";
        desk.file("data/in.csv", "Größe\nab\n").project(steps.formatted("Größe.upper() + '\\\\N{EM DASH}'"));
        export("--with-data").succeeds();
        assertThat(bundle.resolve("lib").toFile().list())
                .contains("python-parser.jar")
                .noneMatch(name -> name.matches("python-[lr].*|truffle.*|icu.*"));
        Server.run(bundle.resolve("run.sh")).succeeds();
        assertThat(new Sandbox(bundle).read("out/result.csv")).isEqualTo("Größe,x\nab,AB—\n");

        new Sandbox(bundle).file("data/in.csv", "Größe\nß\n").project(steps.formatted("Größe.title()"));
        Sandbox.Call call = Server.run(bundle.resolve("run.sh"));
        assertThat(call.code()).isEqualTo(1);
        assertThat(call.err()).contains("needs the Python interpreter", "--with-python");
        assertThat(new Sandbox(bundle).read("out/result.csv")).contains("AB—");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        {'type': 'select', 'where': '{Name}.startswith(`a`)'}                                              |
        {'type': 'select', 'where': '{Name}.title() == `Ab`'}                                              | may need it for other values
        {'type': 'select', 'where': '{Name}.encode(`utf-16`).hex() == ``'}                                 | runs in it
        {'type': 'if', 'condition': 'False', 'then': [{'type': 'select', 'where': '{Name}.title()'}]}      | another run may choose
        {'type': 'readdb', 'url': 'jdbc:sqlite:a.db', 'table': 't'}, {'type': 'select', 'where': '{Name}'} | cannot be read here
        """)
    void theInterpreterIsNeededUnlessAnyValuesWouldRunAsSql(String steps, String reason) {
        ProjectDocument document = desk.project(COPY + ", " + Tables.json(steps));
        Optional<String> found = InterpreterNeed.reason(SharedEngines.workspace(), document, new TaskMonitor());
        if (reason == null) {
            assertThat(found).isEmpty();
        } else {
            assertThat(found).get().asString().contains(reason);
        }
    }
}
