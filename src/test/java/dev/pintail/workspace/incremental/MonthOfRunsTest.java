package dev.pintail.workspace.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Main;
import dev.pintail.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A month of nightly runs ends as one run over the final files. {@code -Dseed} and {@code -Dkills} try other months. */
class MonthOfRunsTest {
    private static final int NIGHTS = 30;
    private static final String PROJECT = """
            {"type": "read", "path": "in/*.csv", "only_new": %s, "changed_files": "replace"},
            {"type": "convertnumbers", "fields": ["order", "units"]},
            {"type": "convertdates", "fields": ["day"]},
            {"type": "writedb", "url": "jdbc:sqlite:shop.db", "table": "sales", "mode": "replace", "replace_where": ["day"]},
            {"type": "write", "path": "parts/sales.csv", "partition_by": ["day"], "existing": "merge", "keys": ["order"]}""";

    private final Random random = new Random(Long.getLong("seed", 1));
    private final Map<String, List<String>> files = new TreeMap<>();
    private int orders;

    @TempDir
    Path folder;

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void endsAsOneRunOverTheFinalFiles() throws IOException, InterruptedException {
        Sandbox box = new Sandbox(folder.resolve("nightly"));
        box.project(PROJECT.formatted(true));
        List<Integer> nights =
                new ArrayList<>(IntStream.rangeClosed(2, NIGHTS).boxed().toList());
        Collections.shuffle(nights, random);
        List<Integer> killed = nights.subList(0, Integer.getInteger("kills", 5));
        int killedInCommit = 0;
        for (int night = 1; night <= NIGHTS; night++) {
            if (night == 1 || killed.contains(night) || random.nextInt(6) > 0) {
                deliver(box, "day-" + night, rows(night));
                mishap(box, night);
            }
            if (killed.contains(night)) {
                killedInCommit += kill(box, killed.indexOf(night) % 3 != 2) ? 1 : 0;
                mishap(box, night);
            }
            if (night > 1 && random.nextInt(6) == 0) {
                box.file("in/mended-" + night + ".csv", "day,order,units\n2026-03-01,0,lots\n");
                assertThat(box.call("run").code()).isEqualTo(1);
                deliver(box, "mended-" + night, rows(1 + random.nextInt(night)));
            }
            box.call("run").succeeds();
            assertThat(Outputs.table(box.path("shop.db")))
                    .as("night " + night)
                    .isEqualTo(files.values().stream()
                            .flatMap(List::stream)
                            .sorted()
                            .toList());
        }
        assertThat(killedInCommit)
                .as("kills between the first output's commit and the state's")
                .isPositive();

        Sandbox once = new Sandbox(folder.resolve("once"));
        once.project(PROJECT.formatted(false));
        FileUtils.copyDirectory(box.path("in").toFile(), once.path("in").toFile());
        once.call("run").succeeds();
        assertThat(Outputs.table(box.path("shop.db"))).isEqualTo(Outputs.table(once.path("shop.db")));
        assertThat(Outputs.parts(box.path("parts"))).isEqualTo(Outputs.parts(once.path("parts")));
    }

    private static String day(int number) {
        return LocalDate.of(2026, 3, number).toString();
    }

    private List<String> rows(int day) {
        return IntStream.range(0, 2 + random.nextInt(4))
                .mapToObj(row -> day(day) + "," + ++orders + "," + random.nextInt(100))
                .toList();
    }

    private void deliver(Sandbox box, String name, List<String> rows) {
        files.put(name, rows);
        box.file(
                "in/" + name + ".csv",
                rows.stream().map(row -> row + "\n").collect(Collectors.joining("", "day,order,units\n", "")));
    }

    private void mishap(Sandbox box, int night) {
        String name = List.copyOf(files.keySet()).get(random.nextInt(files.size()));
        List<String> old = files.get(name);
        int earlier = 1 + random.nextInt(night);
        switch (random.nextInt(8)) {
            case 0, 1 ->
                deliver(
                        box,
                        "late-" + orders,
                        Stream.concat(rows(earlier).stream(), rows(1 + random.nextInt(night)).stream())
                                .toList());
            case 2 ->
                deliver(
                        box,
                        name,
                        Stream.concat(old.stream().skip(1).map(row -> row + "5"), rows(earlier).stream())
                                .toList());
            case 3 ->
                deliver(
                        box,
                        name,
                        old.stream()
                                .map(row -> day(earlier) + row.substring(row.indexOf(',')))
                                .toList());
            case 4 -> deliver(box, night == 1 ? "none" : name, List.of());
            case 5 -> deliver(box, "header-" + orders, List.of());
            case 6 -> box.file("in/empty-" + orders + ".csv", "");
            default -> deliver(box, name, old);
        }
    }

    /** Returns whether it died while it was committing. */
    private boolean kill(Sandbox box, boolean inCommit) throws IOException, InterruptedException {
        Process run = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "run",
                        box.path("test.pintail").toString())
                .redirectError(box.path("log").toFile())
                .start();
        Path next = box.path("test.pintail-state/taken-next");
        try {
            while (inCommit && Files.notExists(next) && run.isAlive()) {
                LockSupport.parkNanos(50_000);
            }
            LockSupport.parkNanos(random.nextLong(inCommit ? 1L << random.nextInt(17, 24) : 2_000_000_000L));
        } finally {
            run.destroyForcibly().waitFor();
        }
        assertThat(run.exitValue()).as(box.read("log")).isIn(0, 137);
        return Files.exists(next);
    }
}
