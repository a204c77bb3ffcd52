package dev.pintail.bench;

import dev.pintail.diagnostic.Resources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Times whole processes of the packaged launcher beside direct SQL, and prints Markdown tables. See docs/performance.md.
 * The system properties are rows, runs and only, a pattern for the "group: name" of what to run.
 */
public final class Benchmark {
    private static final Path DIST = Path.of("target", "dist").toAbsolutePath();
    private static final String PINTAIL =
            System.getProperty("launcher", DIST.resolve("bin/pintail").toString());
    private static final long ROWS = Long.getLong("rows", 5_000_000);
    static final Pattern ONLY = Pattern.compile(System.getProperty("only", ""));

    private record Result(Case timed, double pintail, double sql, double polars) {}

    private Benchmark() {}

    public static void main(String[] arguments) throws Exception {
        Path data = BenchData.folder(ROWS);
        List<Result> results = new ArrayList<>();
        for (Case each : Case.chosen(ONLY)) {
            results.add(race(data, each));
            System.err.println(line(results.get(results.size() - 1), results.get(0).pintail));
        }
        System.out.println("| On " + ROWS
                + " rows | Seconds | Against a copy | Against direct SQL | Against Polars |\n|---|---|---|---|---|");
        double copy = results.get(0).pintail;
        results.sort(Comparator.comparing(result -> -result.pintail));
        results.forEach(result -> System.out.println(line(result, copy)));
        if (ONLY.matcher("start").find()) {
            startUp();
        }
        if (ONLY.matcher("exports").find()) {
            exports(data);
        }
        if (ONLY.matcher("designer").find()) {
            DesignerBench.main(new String[] {data.toString()});
        }
    }

    private static String line(Result result, double copy) {
        return String.format(
                        Locale.ROOT,
                        "| %s: %s | %.2f | %.1f | %.2f | %.2f |",
                        result.timed.group(),
                        result.timed.name(),
                        result.pintail,
                        result.pintail / copy,
                        result.pintail / result.sql,
                        result.pintail / result.polars)
                .replace("NaN", "");
    }

    /** A case that has Polars code must give the same output in all three ways. */
    private static Result race(Path data, Case timed) throws IOException, InterruptedException, SQLException {
        double pintail = run(data, timed);
        if (timed.polars().isEmpty()) {
            return new Result(timed, pintail, timed.sql().isEmpty() ? Double.NaN : direct(data, timed), Double.NaN);
        }
        if (Double.isNaN(pintail)) {
            return new Result(timed, pintail, pintail, pintail);
        }
        OutputDigest ours = OutputDigest.of(data.resolve("out"));
        double sql = ifAgreed(direct(data, timed), ours, data);
        double polars = System.getenv("NODE_PATH") == null ? Double.NaN : ifAgreed(polars(data, timed), ours, data);
        return new Result(timed, pintail, sql, polars);
    }

    private static double ifAgreed(double seconds, OutputDigest ours, Path data) throws IOException, SQLException {
        if (Double.isNaN(seconds)) {
            return seconds;
        }
        OutputDigest theirs = OutputDigest.of(data.resolve("out"));
        if (!ours.agreesWith(theirs)) {
            System.err.println("The outputs differ: " + ours + " and " + theirs);
            return Double.NaN;
        }
        return seconds;
    }

    private static double polars(Path data, Case timed) throws IOException, InterruptedException {
        String script = Resources.text(Benchmark.class, "polars.js") + timed.polars();
        return seconds(
                data, "node", Files.writeString(data.resolve("case.js"), script).toString());
    }

    private static double run(Path data, Case timed) throws IOException, InterruptedException {
        return seconds(data, PINTAIL, "run", timed.project(data).toString());
    }

    private static double direct(Path data, Case timed) throws IOException, InterruptedException {
        String views = !timed.input().endsWith(".csv") || !timed.polars().isEmpty()
                ? ""
                : "CREATE VIEW t AS FROM read_csv('" + timed.input() + "', all_varchar = true);"
                        + (timed.steps().contains("NUMBERS")
                                ? "CREATE VIEW n AS SELECT * REPLACE (Clicks::BIGINT AS Clicks, Cost::DECIMAL(18, 2) AS Cost) FROM t;"
                                : "");
        int last = timed.sql().lastIndexOf(';') + 1;
        return script(
                data,
                views
                        + (timed.writes()
                                ? timed.sql()
                                : timed.sql().substring(0, last) + "COPY ("
                                        + timed.sql().substring(last) + ") TO 'out/o.csv'"));
    }

    private static double script(Path data, String sql) throws IOException, InterruptedException {
        return seconds(
                data, peer(Files.writeString(data.resolve("case.sql"), sql).toString()));
    }

    /** With the packaged driver, whose library is unpacked already. */
    private static String[] peer(String... arguments) throws IOException {
        try (Stream<Path> jars = Files.list(DIST.resolve("lib"))) {
            Path driver = jars.filter(jar -> jar.getFileName().toString().startsWith("duckdb_jdbc"))
                    .findFirst()
                    .orElseThrow();
            String classes = DirectSql.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .getPath();
            return Stream.concat(
                            Stream.of(
                                    Path.of(System.getProperty("java.home"), "bin", "java")
                                            .toString(),
                                    "-cp",
                                    classes + File.pathSeparator + driver,
                                    DirectSql.class.getName()),
                            Stream.of(arguments))
                    .toArray(String[]::new);
        }
    }

    private static double seconds(Path folder, String... command) throws IOException, InterruptedException {
        double[] times = new double[Integer.getInteger("runs", 1)];
        for (int i = 0; i < times.length; i++) {
            FileUtils.deleteDirectory(folder.resolve("out").toFile());
            Files.createDirectories(folder.resolve("out"));
            File log = folder.resolve("log.txt").toFile();
            long start = System.nanoTime();
            int code = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log)
                    .start()
                    .waitFor();
            times[i] = (System.nanoTime() - start) / 1e9;
            if (code != 0) {
                System.err.println("Failed: " + Files.readString(log.toPath()));
                return Double.NaN;
            }
        }
        Arrays.sort(times);
        return times[times.length / 2];
    }

    private static void startUp() throws IOException, InterruptedException, SQLException {
        Path data = BenchData.folder(10);
        System.out.println("\n| On ten rows | Seconds | Against opening DuckDB |\n|---|---|---|");
        for (Case each : Case.all()) {
            if (Set.of("copy", "aggregate", "select").contains(each.name())
                    && each.group().equals("steps")) {
                List<Double> ours = new ArrayList<>();
                List<Double> theirs = new ArrayList<>();
                for (int i = 0; i < 7; i++) {
                    ours.add(run(data, each));
                    theirs.add(seconds(data, peer()));
                }
                Stream.of(ours, theirs).forEach(Collections::sort);
                System.out.printf(
                        Locale.ROOT, "| %s | %.2f | %.1f |%n", each.name(), ours.get(3), ours.get(3) / theirs.get(3));
            }
        }
    }

    private static void exports(Path data) throws IOException, InterruptedException {
        String project = Case.named("steps: aggregate").project(data).toString();
        System.out.println("\n| Exports of the aggregate | Seconds to export | Seconds to run |\n|---|---|---|");
        for (String target : List.of("duckdb", "spark", "bundle")) {
            double export = seconds(
                    data,
                    PINTAIL,
                    "export",
                    project,
                    "--to",
                    target,
                    "-o",
                    data.resolve("export-" + target).toString());
            double running = target.equals("duckdb")
                    ? script(data, Files.readString(data.resolve("export-duckdb")))
                    : Double.NaN;
            System.out.println(String.format(Locale.ROOT, "| %s | %.2f | %.2f |", target, export, running)
                    .replace("NaN", ""));
        }
    }
}
