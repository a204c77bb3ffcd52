package dev.pintail.workspace.schedule;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A scheduler's command. */
interface Program {
    /** @param out each byte as one character, so that it can be written back as it was */
    record Reply(int code, String out, String err) {
        Reply requireSuccess() throws IOException {
            if (code != 0) {
                throw new IOException(err.isBlank() ? "it ended with code " + code : err.strip());
            }
            return this;
        }
    }

    /** @param input each character stands for one byte */
    Reply call(List<String> arguments, String input) throws IOException;

    default Reply call(String... arguments) throws IOException {
        return call(List.of(arguments), "");
    }

    static Program named(String... command) {
        return (arguments, input) -> {
            ProcessBuilder builder = new ProcessBuilder(
                    Stream.concat(Stream.of(command), arguments.stream()).toList());
            // Its messages are looked at.
            builder.environment().put("LC_ALL", "C");
            Process process = builder.start();
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(StandardCharsets.ISO_8859_1));
            }
            // They say too little on standard error to fill its pipe.
            String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
            String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Reply(process.onExit().join().exitValue(), out, err);
        };
    }

    static boolean isOnPath(String name) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
                .anyMatch(folder -> new File(folder, name).canExecute());
    }
}
