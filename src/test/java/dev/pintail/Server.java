package dev.pintail;

import dev.pintail.Sandbox.Call;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Starts a script as cron would: in another folder, with little environment. */
public final class Server {
    private Server() {}

    public static ProcessBuilder command(Path script, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(script.toString()), Stream.of(arguments))
                        .toList())
                .directory(new File("/"))
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        "/usr/bin:/bin",
                        "HOME",
                        System.getProperty("user.home"),
                        "PINTAIL_CLASS_CACHE",
                        "",
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "PINTAIL_JAVA_OPTS",
                        "-XX:TieredStopAtLevel=1"));
        return builder;
    }

    /** All that it prints counts as standard error. */
    public static Call finish(ProcessBuilder command) {
        try {
            Process process = command.start();
            String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Call(process.onExit().join().exitValue(), "", printed);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Call run(Path script, String... arguments) {
        return finish(command(script, arguments));
    }
}
