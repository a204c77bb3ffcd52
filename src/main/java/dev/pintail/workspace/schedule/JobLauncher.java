package dev.pintail.workspace.schedule;

import dev.pintail.engine.output.AtomicFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Starts a job with the Java and the libraries of the Pintail that is running. */
final class JobLauncher {
    /** A file beside the jobs, in which the user may set the variables that hold secrets. */
    static final String ENVIRONMENT = "environment";

    private static final String MAIN = "dev.pintail.cli.ScheduledRun";

    private JobLauncher() {}

    /** @param java the program's name in Java's bin folder */
    static List<String> command(ScheduledJob job, String java) {
        List<Path> classPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(entry -> Path.of(entry).toAbsolutePath())
                .toList();
        Path options = classPath.get(0).resolveSibling("jvm.options");
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", java).toString(),
                Files.exists(options) ? "@" + options : "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-cp",
                classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
                MAIN,
                job.folder().toString());
    }

    /** Writes the job's shell script, and returns its path. */
    static String script(ScheduledJob job) throws IOException {
        Path script = job.folder().resolve("run.sh");
        if (script.toString().matches("(?s).*[\\\\\\p{Cntrl}].*")) {
            throw new IOException("the path of Pintail's settings has a backslash or a line break");
        }
        Path jobs = job.folder().resolveSibling("");
        String environment = quoted(jobs.resolve(ENVIRONMENT));
        AtomicFiles.write(
                script,
                String.join(
                        "\n",
                        "#!/bin/sh",
                        "exec >" + quoted(job.startLog()) + " 2>&1",
                        "# With no locale, Java cannot name a file that has an accent in it.",
                        "export LC_ALL=C.UTF-8 PINTAIL_CONFIG=" + quoted(jobs.resolveSibling("")),
                        "if [ -f " + environment + " ]; then set -a; . " + environment + "; fi",
                        command(job, "java").stream()
                                .map(JobLauncher::quoted)
                                .collect(Collectors.joining(" ", "exec ", "\n"))));
        return script.toString();
    }

    /** As one word of a POSIX shell. */
    static String quoted(Object text) {
        return "'" + text.toString().replace("'", "'\\''") + "'";
    }

    static String xml(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
