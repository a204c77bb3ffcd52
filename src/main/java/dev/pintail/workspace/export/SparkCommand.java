package dev.pintail.workspace.export;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs a script with the user's own spark-sql, on this machine alone. */
final class SparkCommand {
    private SparkCommand() {}

    static void run(String script, Path folder, TaskMonitor monitor) throws IOException {
        String name = File.separatorChar == '/' ? "spark-sql" : "spark-sql.cmd";
        Stream<String> home = Stream.ofNullable(System.getenv("SPARK_HOME")).map(place -> place + "/bin");
        String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
        Path program = Stream.concat(home, Stream.of(path.split(File.pathSeparator)))
                .map(place -> Path.of(place, name).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(
                        () -> Diagnostic.invalid("Verifying a Spark script needs spark-sql, of Spark 4.0 or later.")
                                .withHint("Put it on the PATH, or set SPARK_HOME.")
                                .error());
        Path file = Files.writeString(folder.resolve("script.sql"), script);
        List<String> command =
                new ArrayList<>(List.of(program.toString(), "--master", "local[*]", "-f", file.toString()));
        Stream.of(
                        "spark.driver.host=127.0.0.1",
                        "spark.ui.enabled=false",
                        "spark.sql.catalogImplementation=in-memory",
                        "spark.hadoop.fs.defaultFS=file:///")
                .forEach(setting -> command.addAll(List.of("--conf", setting)));
        ChildProcess spark = ChildProcess.run(
                new ProcessBuilder(command).directory(folder.toFile()), folder.resolve("spark.log"), monitor);
        if (spark.exitCode() != 0) {
            List<String> lines = spark.lines().stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                    .toList();
            throw Diagnostic.failed("The script fails on today's data: "
                            + lines.stream()
                                    .filter(line -> line.contains("SQLSTATE"))
                                    .findFirst()
                                    .orElse(lines.isEmpty() ? "" : lines.get(lines.size() - 1)))
                    .error();
        }
    }
}
