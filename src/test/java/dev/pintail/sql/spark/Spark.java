package dev.pintail.sql.spark;

import dev.pintail.Sandbox;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The tests' one Spark, which the Maven profile {@code spark} provides. It ends when their JVM does. */
public final class Spark {
    /** The system property that names the folder of Spark's jars. */
    public static final String JARS = "spark.jars";

    private static Process host;

    private Spark() {}

    private static Process start() throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx2g",
                "-Xss16m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:ReservedCodeCacheSize=256m"));
        Stream.of(
                        "java.lang",
                        "java.lang.invoke",
                        "java.nio",
                        "java.util",
                        "java.net",
                        "sun.nio.ch",
                        "sun.util.calendar")
                .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        Stream.of(
                        "user.timezone=Pacific/Chatham",
                        "file.encoding=UTF-8",
                        "spark.master=local[2]",
                        "spark.driver.host=127.0.0.1",
                        "spark.ui.enabled=false",
                        "spark.log.level=OFF",
                        "spark.sql.shuffle.partitions=3",
                        "spark.sql.adaptive.enabled=false",
                        "spark.sql.maxPlanStringLength=0",
                        "spark.sql.ui.explainMode=simple",
                        "spark.sql.warehouse.dir="
                                + Path.of("target", "spark-warehouse").toAbsolutePath())
                .forEach(setting -> command.add("-D" + setting));
        String classes = SparkHost.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath();
        command.addAll(List.of(
                "-cp", classes + File.pathSeparator + System.getProperty(JARS) + "/*", SparkHost.class.getName()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectError(Path.of("target", "spark.log").toFile());
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        return builder.start();
    }

    /** Exports the sandbox's project for Spark and runs that. Returns the error, or "". */
    public static synchronized String run(Sandbox sandbox) {
        sandbox.call("export", "--to", "spark", "-o", sandbox.path("spark.sql").toString())
                .succeeds();
        return runAgain(sandbox);
    }

    public static synchronized String runAgain(Sandbox sandbox) {
        // Spark cannot change its folder, so the script's relative paths are made absolute.
        String script = sandbox.read("spark.sql")
                .replaceAll(
                        "(path|basePath|DIRECTORY) '(?!/)", "$1 '" + Matcher.quoteReplacement(sandbox.path("") + "/"));
        try {
            host = host == null ? start() : host;
            host.outputWriter(StandardCharsets.UTF_8)
                    .append(sandbox.file("absolute.sql", script).path("absolute.sql") + "\n")
                    .flush();
            return Objects.requireNonNull(
                    host.inputReader(StandardCharsets.UTF_8).readLine(), "Spark has ended; see target/spark.log");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces the folder that Spark has written by the file that its parts make. */
    public static String joinParts(Sandbox sandbox, String name) throws IOException {
        String text = Stream.of(sandbox.path(name).toFile().list())
                .filter(part -> part.startsWith("part-"))
                .sorted()
                .map(part -> sandbox.read(name + "/" + part))
                .collect(Collectors.joining());
        FileUtils.deleteDirectory(sandbox.path(name).toFile());
        sandbox.file(name, text);
        return text;
    }
}
