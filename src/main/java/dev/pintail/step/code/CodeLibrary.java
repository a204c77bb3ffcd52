package dev.pintail.step.code;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.step.Preset;
import dev.pintail.step.StepType;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions in the code files of a project's folder, as steps that are ready to use them. */
public final class CodeLibrary {
    private static final int DEEPEST = 2;
    private static final int MOST_FILES_SEEN = 2000;

    private CodeLibrary() {}

    /** Entries for the palette. It reads files, so it is called in the background. */
    public static List<StepType> entries(Path folder) {
        try (Stream<Path> files = Files.walk(folder, DEEPEST)) {
            return files.limit(MOST_FILES_SEEN)
                    .filter(file -> file.toString().matches(".*\\.(py|js|json)") && Files.isRegularFile(file))
                    .sorted()
                    .flatMap(file -> entries(new DataFile(
                            file, folder.relativize(file).toString().replace(File.separatorChar, '/'))))
                    .toList();
        } catch (IOException | UncheckedIOException unreadable) {
            return List.of();
        }
    }

    private static Stream<StepType> entries(DataFile file) {
        try {
            UserCode code = UserCode.read(file);
            String language = UserCode.languageOf(file.shown());
            boolean jolt = language.equals(UserCode.JOLT);
            if (jolt && !UserCode.JOLT_CHAIN.matcher(code.source()).matches()) {
                return Stream.empty();
            }
            List<String> functions = jolt ? List.of("transform") : code.functions(language);
            return functions.stream()
                    .filter(function -> !function.startsWith("_"))
                    .flatMap(function -> entry(file.shown(), language, function).stream());
        } catch (DiagnosticException noCode) {
            return Stream.empty();
        }
    }

    private static Optional<StepType> entry(String path, String language, String function) {
        Map<String, @Nullable Object> options = new LinkedHashMap<>();
        options.put(UserCode.FILE.name(), path);
        StepType type = Transform.TYPE;
        if (function.equals("transformAttribute")) {
            options.put(Transform.FIELD.name(), "result");
        } else if (!function.equals("transform")) {
            if (!language.equals(UserCode.PYTHON)) {
                return Optional.empty();
            }
            type = ConvertFields.TYPE;
            options.put(ConvertFields.FUNCTIONS.name(), Map.of("", function));
        }
        String title = function + " (" + path + ")";
        return Optional.of(type.as(new Preset(title, title, options)));
    }
}
