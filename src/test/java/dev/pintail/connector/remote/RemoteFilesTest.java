package dev.pintail.connector.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.SharedEngines;
import dev.pintail.connector.saved.ConnectionField;
import dev.pintail.connector.saved.ConnectionStore;
import dev.pintail.connector.saved.SavedConnection;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDocument;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds on every kind of store. */
class RemoteFilesTest {
    @TempDir
    Path folder;

    private Sandbox box;

    @BeforeEach
    void open() {
        box = new Sandbox(folder);
    }

    @AfterEach
    void close() {
        TestServer.uninstall();
    }

    private static String read(String members) {
        return "{\"id\": \"in\", \"type\": \"read\", " + members + "}";
    }

    private static String write(String id, String members) {
        return ", {\"id\": \"" + id + "\", \"type\": \"write\", " + members + "}";
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "sftp"})
    void readsAFileUnderItsRemoteNameAndSeesItChange(String scheme) throws IOException {
        TestServer server = TestServer.of(scheme, folder);

        server.put("in/März [1] a+b%20?.csv", "Shop,Sales\nA,1\nB,2\nTotal,3\n");
        String name = server.root + "in/März [1] a+b%20?.csv";
        String steps = read(server.at("in/März [1] a+b%20?.csv") + ", \"filename_field\": \"File\"");
        assertThat(box.run(steps).succeeds().err()).contains(name).doesNotContain("cache");
        assertThat(box.resultRecords())
                .containsExactly(
                        Map.of("Shop", "A", "Sales", "1", "File", name),
                        Map.of("Shop", "B", "Sales", "2", "File", name));
        server.put("in/März [1] a+b%20?.csv", "Shop,Sales\nA,2\nB,1\nTotal,3\n");
        assertThat(box.rows(steps)).contains("\"A\", \"2\"");
        assertThat(Files.getPosixFilePermissions(box.path("cache/downloads")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "sftp"})
    void takesTheFilesThatALocalFolderOrPatternWould(String scheme) throws IOException {
        TestServer server = TestServer.of(scheme, folder);

        List<String> names = List.of(
                "b.csv",
                "A.CSV",
                "..\\..\\up.csv",
                "x\\..\\up.csv",
                "l".repeat(240) + ".csv",
                "st*r.csv",
                ".hidden.csv",
                "readme.txt",
                "b.csv.meta.json",
                "2026/c.csv",
                "2026/03/d.csv");
        for (int i = 0; i < names.size(); i++) {
            server.put("in/" + names.get(i), "n\n" + i + "\n");
        }
        server.put("inner/other.csv", "n\n99\n");
        Function<String, String> numbers = path -> box.rows(read(server.at(path) + ", \"header\": true"))
                .replaceAll("[n\"]", "")
                .strip()
                .replace('\n', ' ');
        assertThat(numbers.apply("in")).isEqualTo("1 0 4 5 3");
        assertThat(numbers.apply("in/")).isEqualTo("1 0 4 5 3");
        assertThat(numbers.apply("in/?.csv")).isEqualTo("1 0");
        assertThat(numbers.apply("in/*/*.csv")).isEqualTo("9");
        assertThat(numbers.apply("in/**/?.csv")).isEqualTo("10 9 1 0");
        server.put("y[1]/a.csv", "n\n21\n");
        server.put("y1", "n\n22\n");
        assertThat(numbers.apply("y[1]")).isEqualTo("21");
        assertThat(box.failure(1, read(server.at("in/*.xlsx")))).contains("no file that can be read");
        assertThat(box.failure(1, read(server.at("in/gone.csv")))).contains("connection 'store'", "no such file");
    }

    @Test
    void aLinkThatNowLeadsToALikeFileIsDownloadedAgain() throws IOException {
        TestServer server = TestServer.of("sftp", folder);
        Path link = folder.resolve("served/latest.csv");
        for (String month : List.of("1", "2")) {
            server.put(month + ".csv", "Shop,Month\nA," + month + "\n");
            Path file = Files.setLastModifiedTime(link.resolveSibling(month + ".csv"), FileTime.fromMillis(1_000_000));
            Files.deleteIfExists(link);
            Files.createSymbolicLink(link, file);
            assertThat(box.rows(read(server.at("latest.csv")))).contains(month);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "sftp"})
    void downloadsOnlyTheExtractsOfAStreamThatAreRead(String scheme) throws IOException {
        TestServer server = TestServer.of(scheme, folder);

        server.put("ads/ads 2026-03-01.csv", "Day,Cost\na,1\n");
        server.put("ads/ads 2026-03-02.csv", "Day,Cost\nb,2\n");
        server.put("ads/late.csv", "Day,Cost\nc,3\n");
        server.put("ads/late.csv.meta.json", "{\"scheduled\": \"2026-03-09\"}");
        box.settings("\"streams\": {\"ads\": {" + server.at("ads") + "}}");
        assertThat(box.rows(read("\"stream\": \"ads\""))).isEqualTo("Day, Cost\n\"c\", \"3\"\n");
        assertThat(box.path("cache/downloads").toFile().list()).hasSize(2);
        assertThat(box.rows(
                        read("\"stream\": \"ads\"") + ", {\"type\": \"append\", \"meltdown\": true, \"all\": true}"))
                .isEqualTo("Day, Cost\n\"c\", \"3\"\n\"b\", \"2\"\n\"a\", \"1\"\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "sftp"})
    void readsArchivesAndLookups(String scheme) throws IOException {
        TestServer server = TestServer.of(scheme, folder);

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("shops.csv"));
            zip.write("Code,Sales\nDE,1\n".getBytes(StandardCharsets.UTF_8));
        }
        server.put("in/a.zip", bytes.toByteArray());
        server.put("names.csv", "Code,Name\nDE,Germany\n");
        box.settings("\"lookups\": {\"names\": {" + server.at("names.csv") + ", \"key\": \"Code\"}}");
        assertThat(box.rows("{\"type\": \"zipload\", " + server.at("in/*") + """
 }, {"type": "addfieldx", "field": "Name", "expression": "nexla_fn.call('toMapValue2', 'names', {Code}, 'Name')"}"""))
                .isEqualTo("Code, Sales, Name\n\"DE\", \"1\", \"Germany\"\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "sftp"})
    void writesEveryFormatAndReadsItBack(String scheme) throws IOException {
        TestServer server = TestServer.of(scheme, folder);

        box.file("in.csv", "Shop,City\nA,Köln\n");
        List<String> names = List.of("a b*.csv", "new/deep/a.csv.gz", "a.json", "a.parquet", "a.xlsx", "latin.csv");
        server.put("a.json", "old");
        box.project(read("\"path\": \"in.csv\"")
                + names.stream()
                        .map(name -> write(
                                "w" + names.indexOf(name),
                                server.at(name) + (name.startsWith("latin") ? ", \"encoding\": \"windows-1252\"" : "")))
                        .collect(Collectors.joining()));
        box.call("run", "--trial", box.path("trial").toString()).succeeds();
        assertThat(server.names()).containsExactly("a.json");
        assertThat(server.text("a.json")).isEqualTo("old");
        assertThat(box.path("trial/3-a.json")).content().contains("Shop");
        assertThat(box.call("run").succeeds().toString()).contains("Wrote 1 row to " + server.root + "a.json");
        assertThat(server.names()).containsExactlyInAnyOrderElementsOf(names);
        assertThat(server.get("latin.csv")).isEqualTo("Shop,City\nA,Köln\n".getBytes(StandardCharsets.ISO_8859_1));
        for (String name : names.subList(0, 5)) {
            assertThat(box.rows(read(server.at(name)))).as(name).isEqualTo("Shop, City\n\"A\", \"Köln\"\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "sftp"})
    void uploadsInSeveralPartsOrWithNoBytes(String scheme) throws IOException {
        TestServer server = TestServer.of(scheme, folder);

        box.lines("in.csv", "Number,Text", 100_000, i -> i + "," + "x".repeat(90))
                .file("none.json", "[]");
        box.run(read("\"path\": \"none.json\"") + write("none", server.at("none.ndjson")))
                .succeeds();
        assertThat(server.get("none.ndjson")).isEmpty();
        box.project(read("\"path\": \"in.csv\"") + write("out", server.at("big.csv")));
        box.call("run").succeeds();
        assertThat(Arrays.mismatch(server.get("big.csv"), Files.readAllBytes(box.path("in.csv"))))
                .isEqualTo(-1);
        box.project(read(server.at("big.csv")) + write("out", "\"path\": \"back.csv\""));
        box.call("run").succeeds();
        assertThat(Files.mismatch(box.path("in.csv"), box.path("back.csv"))).isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "sftp"})
    void keepsOtherSheetsAndMergesRows(String scheme) throws IOException {
        TestServer server = TestServer.of(scheme, folder);

        box.file("1.csv", "Id,Name\n1,a\n2,b\n").file("2.csv", "Id,Name\n2,B\n3,C\n");
        String merge = server.at("all.csv") + ", \"existing\": \"merge\", \"keys\": [\"Id\"]";
        for (String part : List.of("1", "2")) {
            box.run(read("\"path\": \"" + part + ".csv\"")
                            + write("sheet", server.at("book.xlsx") + ", \"sheet\": \"S" + part + "\"")
                            + write("merge", merge))
                    .succeeds();
        }
        assertThat(server.text("all.csv")).isEqualTo("Id,Name\n1,a\n2,B\n3,C\n");
        String first = read(server.at("book.xlsx") + ", \"sheet\": \"S1\"");
        assertThat(box.rows(first + write("third", server.at("book.xlsx") + ", \"sheet\": \"S3\"")))
                .contains("\"a\"");
        assertThat(box.rows(read(server.at("book.xlsx") + ", \"sheets\": [\"*\"]"))
                        .lines())
                .hasSize(7);
        assertThat(box.failure(2, first + write("same", server.at("book.xlsx") + ", \"sheet\": \"S1\"")))
                .contains("is read by step 'in'");
        assertThat(box.failure(2, read(server.at("*.csv")) + write("same", server.at("all.csv"))))
                .contains("is read by step 'in'");
        assertThat(box.failure(2, first + write("parts", server.at("p.csv") + ", \"batch_rows\": 1")))
                .contains("cannot be written in parts");
        assertThat(server.names()).containsExactlyInAnyOrder("all.csv", "book.xlsx");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "sftp"})
    void leavesNoTraceWhenCancelledOrWhenASourceChanges(String scheme) throws IOException {
        TestServer server = TestServer.of(scheme, folder);

        server.put("in.csv", "Id,Name\n1,a\n");
        server.put("out.csv", "old");
        ProjectDocument project = box.project(read(server.at("in.csv"))
                + write("a", server.at("out.csv"))
                + write("b", server.at("new/out.csv"))
                + write("c", "\"path\": \"local.csv\""));
        TaskMonitor cancelling = new TaskMonitor();
        cancelling.onReport(progress -> {
            if (progress.activity().equals("Uploading " + server.root + "new/out.csv")) {
                cancelling.cancel();
            }
        });
        assertThatThrownBy(() -> SharedEngines.workspace().run(project, cancelling))
                .isInstanceOf(CancellationException.class);
        TaskMonitor changing = new TaskMonitor();
        changing.onReport(progress -> {
            if (progress.activity().startsWith("Writing")) {
                replace(server, "in.csv");
            }
        });
        assertThatThrownBy(() -> SharedEngines.workspace().run(project, changing))
                .hasMessageContaining("in.csv' changed on the server");
        assertThat(server.names()).containsExactlyInAnyOrder("in.csv", "out.csv");
        assertThat(server.text("out.csv")).isEqualTo("old");
        assertThat(box.path("local.csv")).doesNotExist();
    }

    private static void replace(TestServer server, String name) {
        try {
            server.put(name, "another's content");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "sftp"})
    void leavesAWorkbookThatAnotherHasChangedMeanwhile(String scheme) throws IOException {
        TestServer server = TestServer.of(scheme, folder);

        box.file("in.csv", "Id,Name\n1,a\n");
        ProjectDocument project = box.project(read("\"path\": \"in.csv\"") + write("a", server.at("book.xlsx")));
        TaskMonitor changing = new TaskMonitor();
        changing.onReport(progress -> {
            if (progress.activity().startsWith("Writing")) {
                replace(server, "book.xlsx");
            }
        });
        assertThatThrownBy(() -> SharedEngines.workspace().run(project, changing))
                .hasMessageContaining("changed by another program");
        assertThat(server.text("book.xlsx")).isEqualTo("another's content");
        assertThat(server.names()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "sftp"})
    void testsAndBrowsesAConnection(String scheme) throws IOException {
        TestServer server = TestServer.of(scheme, folder);

        server.put("b.csv", "12345");
        server.put("z/a.csv", "1");
        SavedConnection connection = ConnectionStore.current().named("store");
        assertThat(RemoteBrowser.test(connection, Transfer.Monitor.NONE)).contains("has 2 items");
        assertThat(RemoteBrowser.list(connection, server.root, Transfer.Monitor.NONE))
                .map(entry -> entry.name() + " " + entry.isFolder() + " " + entry.size())
                .containsExactly("z true 0", "b.csv false 5");
        assertThat(RemoteBrowser.unknownHostKey(connection, Transfer.Monitor.NONE))
                .isEmpty();
    }

    @Test
    void s3NamesTheCauseOfARefusal() throws IOException {
        TestServer server = TestServer.of("s3", folder);
        server.put("a.csv", "a,b\n1,2\n");
        server.login.put(ConnectionField.ADDRESS, "s3://no-such-bucket");
        TestServer.install(folder, server.login);
        assertThat(box.failure(1, read("\"path\": \"s3://no-such-bucket/a.csv\", \"connection\": \"store\"")))
                .contains("there is no bucket");
        assertThat(box.failure(2, read(server.at("a.csv")))).contains("its login is not sent");
        server.login.put(ConnectionField.ADDRESS, server.root);
        server.login.put(ConnectionField.SECRET_KEY, "not-the-right-secret");
        TestServer.install(folder, server.login);
        assertThat(box.failure(1, read(server.at("a.csv"))))
                .contains("connection 'store'", "login was refused")
                .doesNotContain("not-the-right");
    }

    @Test
    void sftpChecksTheHostKeyAndTheLogin() throws IOException {
        TestServer server = TestServer.of("sftp", folder);
        server.put("a.csv", "a,b\n1,2\n");
        Path keys = Path.of(TestServer.variable("PINTAIL_TEST_SFTP_KEYS"));
        String real = server.login.get(ConnectionField.HOST_KEY).strip();
        BiFunction<ConnectionField, String, String> with = (field, value) -> {
            server.login.put(field, value);
            TestServer.install(folder, server.login);
            Sandbox.Call call = box.run(read(server.at("a.csv")));
            return call.code() + " " + call.err();
        };
        assertThat(with.apply(ConnectionField.HOST_KEY, Files.readString(keys.resolve("stranger_ed25519.fingerprint"))))
                .startsWith("1")
                .contains("has changed to " + real);
        assertThatThrownBy(() ->
                        RemoteBrowser.unknownHostKey(ConnectionStore.current().named("store"), Transfer.Monitor.NONE))
                .hasMessageContaining("has changed");
        String home = System.setProperty("user.home", folder.toString());
        try {
            assertThat(with.apply(ConnectionField.HOST_KEY, "")).startsWith("1").contains("not known yet", real);
            assertThat(RemoteBrowser.unknownHostKey(ConnectionStore.current().named("store"), Transfer.Monitor.NONE))
                    .contains(real);
            String host = TestServer.variable("PINTAIL_TEST_SFTP").replaceFirst("sftp://(.*):", "[$1]:") + " ";
            box.file(".ssh/known_hosts", host + Files.readString(keys.resolve("stranger_ed25519.pub")));
            assertThat(with.apply(ConnectionField.HOST_KEY, "")).contains("has changed");
            box.file(".ssh/known_hosts", host + Files.readString(keys.resolve("host_ecdsa.pub")));
            assertThat(with.apply(ConnectionField.HOST_KEY, "")).startsWith("0");
        } finally {
            System.setProperty("user.home", home);
        }
        assertThat(with.apply(ConnectionField.HOST_KEY, Files.readString(keys.resolve("host_ecdsa.fingerprint"))))
                .startsWith("0");
        assertThat(with.apply(
                        ConnectionField.KEY_FILE,
                        keys.resolve("stranger_ed25519").toString()))
                .startsWith("1")
                .contains("connection 'store'", "login was refused");
        assertThat(with.apply(
                        ConnectionField.KEY_FILE, keys.resolve("locked_ecdsa").toString()))
                .startsWith("2")
                .contains("passphrase");
        assertThat(with.apply(ConnectionField.PASSPHRASE, "open sesame")).startsWith("0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "sftp"})
    void aDroppedConnectionGivesExitThreeAndLeavesNoTrace(String scheme) throws IOException {
        TestServer server = TestServer.of(scheme, folder);
        box.lines("in.csv", "Number,Text", 10_000, i -> i + "," + "x".repeat(90));
        server.put("a.csv", box.read("in.csv"));
        server.put("b.csv", "old");
        ConnectionField field = scheme.equals("s3") ? ConnectionField.ENDPOINT : ConnectionField.ADDRESS;
        int port = URI.create(server.login.get(field)).getPort();
        try (DroppingRelay relay = new DroppingRelay(port, 300_000)) {
            server.login.put(field, server.login.get(field).replace(":" + port, ":" + relay.port()));
            server.root = server.login.get(ConnectionField.ADDRESS);
            TestServer.install(folder, server.login);
            assertThat(box.failure(3, read(server.at("a.csv")))).contains("connection 'store'");
            assertThat(box.failure(3, read("\"path\": \"in.csv\"") + write("out", server.at("b.csv"))))
                    .contains("connection 'store'");
        }
        assertThat(server.names()).containsExactlyInAnyOrder("a.csv", "b.csv");
        assertThat(server.text("b.csv")).isEqualTo("old");
    }

    @Test
    void sftpKeepsLinksAndPermissions() throws IOException {
        TestServer server = TestServer.of("sftp", folder);
        server.put("real.csv", "a,b\n1,2\n");
        Path real = Files.setPosixFilePermissions(
                box.path("served/real.csv"), PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(box.path("served/link.csv"), real);
        assertThat(box.failure(2, read(server.at("real.csv")) + write("out", server.at("link.csv"))))
                .contains("is read by the project");
        box.file("in.csv", "c,d\n3,4\n")
                .run(read("\"path\": \"in.csv\"") + write("out", server.at("link.csv")))
                .succeeds();
        assertThat(link).isSymbolicLink();
        assertThat(real).hasContent("c,d\n3,4\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3", "sftp"})
    void takesOnlyNewAndChangedFiles(String scheme) throws IOException {
        TestServer server = TestServer.of(scheme, folder);
        server.put("in/a.csv", "Shop,Sales\nA,1\n");
        box.project(read(server.at("in/*.csv") + ", \"only_new\": true")
                + write("out", "\"path\": \"all.csv\", \"existing\": \"merge\", \"keys\": [\"Shop\"]"));
        box.call("run").succeeds();
        server.put("in/a.csv", "Shop,Sales\nA,1\n");
        assertThat(box.call("run").succeeds().err()).contains("No file is new");
        server.put("in/b.csv", "Shop,Sales\nB,2\n");
        assertThat(box.call("run").succeeds().err()).doesNotContain("a.csv");
        server.put("in/a.csv", "Shop,Sales\nA,3\n");
        assertThat(box.call("run").succeeds().err()).doesNotContain("b.csv");
        assertThat(box.read("all.csv")).isEqualTo("Shop,Sales\nA,3\nB,2\n");
    }
}
