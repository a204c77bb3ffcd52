package dev.pintail.workspace.export.bundle;

import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.export.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;

/** Runs a mirror of a written bundle on the user's data, as a server would. */
final class BundleVerifier {
    private static final Path SHELL = Path.of("/bin/sh");
    private static final String ERROR = "error: ";

    private BundleVerifier() {}

    static void run(BundleLayout layout, Path bundle, Collection<Path> inputs, Path outputs, TaskMonitor monitor)
            throws IOException {
        if (!Files.isExecutable(SHELL)) {
            throw Diagnostic.invalid("A bundle cannot be verified here, since its run.sh needs a POSIX shell.")
                    .withHint("Export without verifying, or verify on Linux or macOS.")
                    .error();
        }

        Path place = Files.createTempDirectory("pintail-bundle-");
        try {
            // As deep as the project lies, so that no path with .. leads out of this place.
            Path mirror = place.resolve("mirror" + layout.root);
            for (Path name : new BundleFolder(bundle).ownFiles()) {
                if (name.startsWith("lib")) {
                    link(mirror.resolve(name), bundle.resolve(name));
                } else {
                    Files.createDirectories(mirror.resolve(name).resolveSibling(""));
                    Files.copy(bundle.resolve(name), mirror.resolve(name));
                }
            }
            // Also those that today's run passes over, such as a stream's older extracts.
            Set<Path> files = new LinkedHashSet<>(inputs);
            layout.dependencies.inputsToday.forEach(use -> use.files().forEach(file -> files.add(file.path())));
            for (Path input : files) {
                for (String ending : List.of("", FilePattern.SIDECAR)) {
                    Path file = Path.of(input.toAbsolutePath() + ending);
                    if (Files.isRegularFile(file)) {
                        link(mirror.resolve(layout.mirrored(file)).normalize(), file);
                    }
                }
            }
            start(mirror, outputs, place.resolve("log"), monitor);
        } finally {
            FileUtils.deleteQuietly(place.toFile());
        }
    }

    private static void link(Path link, Path file) throws IOException {
        if (Files.notExists(link, LinkOption.NOFOLLOW_LINKS)) {
            Files.createDirectories(link.resolveSibling(""));
            Files.createSymbolicLink(link, file.toAbsolutePath());
        }
    }

    private static void start(Path mirror, Path outputs, Path log, TaskMonitor monitor) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                SHELL.toString(),
                mirror.resolve(Bundle.RUN_SCRIPT).toString(),
                "--trial",
                outputs.toAbsolutePath().toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("PINTAIL_CLASS_CACHE", "");
        monitor.report("Running the bundle", -1);
        ChildProcess child = ChildProcess.run(builder, log, monitor);
        if (child.exitCode() != 0) {
            List<String> lines = child.lines();
            String errors = lines.stream()
                    .filter(line -> line.startsWith(ERROR))
                    .map(line -> line.substring(ERROR.length()))
                    .collect(Collectors.joining(" "));
            String message = errors.isEmpty()
                    ? lines.stream().findFirst().orElse("It ended with code " + child.exitCode() + ".")
                    : errors.replace(mirror + "/", "");
            throw Diagnostic.failed("The bundle's run failed: " + message).error();
        }
    }
}
