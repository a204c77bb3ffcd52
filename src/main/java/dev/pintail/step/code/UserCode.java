package dev.pintail.step.code;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Table;
import dev.pintail.python.PythonFunctions;
import dev.pintail.python.PythonModule;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.ReadContext;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A step's code, from the project or from a file beside it.
 *
 * @param name how messages name it
 * @param option the option that it comes from
 */
public record UserCode(String name, String source, String option) {
    public static final String PYTHON = "python";
    public static final String JAVASCRIPT = "javascript";
    public static final String JOLT = "json";

    /** Source text, which the designer edits in its code editor. */
    public record Text() implements OptionType.Custom<String> {
        @Override
        public String read(Object stored, ReadContext context) {
            return OptionType.NOTE.read(stored, context);
        }

        @Override
        public String describe() {
            return "source code";
        }
    }

    public static final Option<String> CODE =
            Option.optional("code", "Code", new Text(), "The code itself.").shownFirst();
    public static final Option<DataFile> FILE = Option.optional(
                    "file",
                    "Or a file",
                    new FileType(FileType.Role.PART, List.of("py", "js", "json")),
                    "A file that holds it, and may serve other steps and projects too.")
            .shownFirst();

    private static final Pattern JAVASCRIPT_FUNCTION = Pattern.compile(
            "(?m)^[\\h]*(?:function\\s+transform\\w*\\s*\\(|(?:const|let|var)\\s+transform\\w*\\s*=|transform\\w*\\s*=\\s*(?:function\\b|\\([^)]*\\)\\s*=>))");
    static final Pattern JOLT_CHAIN = Pattern.compile("(?s)\\s*\\[\\s*\\{\\s*\"(?:operation|spec)\".*");
    private static final long MOST_BYTES = 2 << 20;

    static Optional<UserCode> of(LoweringContext step) {
        if (step.find(CODE).isPresent() && step.find(FILE).isPresent()) {
            throw step.refuse(FILE, "A step has either 'code' or a 'file'.", null);
        }
        return step.find(CODE)
                .map(code -> new UserCode("the code", normal(code), CODE.name()))
                .or(() -> step.find(FILE).map(file -> step.about(FILE, () -> read(file))));
    }

    public static UserCode read(DataFile file) {
        if (file.attributes().size() > MOST_BYTES) {
            throw file.failure("is larger than 2 MB, which is too much for code.")
                    .error();
        }
        try {
            return new UserCode(file.shown(), normal(Files.readString(file.path())), FILE.name());
        } catch (IOException e) {
            throw file.failure("cannot be read: " + Wording.cause(e) + ".").error();
        }
    }

    private static String normal(String source) {
        String lines = source.replaceFirst("^\ufeff", "").replaceAll("\r\n?", "\n");
        return JAVASCRIPT_FUNCTION.matcher(lines).find() ? lines : dedented(lines);
    }

    /** Code from a web page is often indented as a whole, and by no-break spaces. */
    private static String dedented(String source) {
        String spaced = Pattern.compile("(?m)^[ \t\u00a0]+")
                .matcher(source)
                .replaceAll(indent -> indent.group().replace('\u00a0', ' '));
        // A selection often starts after the first line's indent.
        Matcher first = Pattern.compile("(?m)^(?!\\A(?:import|from) [\\w., *]+$)([ \t]*)[^\\s#]")
                .matcher(spaced);
        return first.find() ? spaced.replaceAll("(?m)^" + first.group(1), "") : spaced;
    }

    /**
     * The language of a step that names none.
     *
     * @param file empty if the step holds the source itself
     */
    public static String languageOf(String file, String source) {
        if (!file.isEmpty()) {
            return languageOf(file);
        } else if (JOLT_CHAIN.matcher(source).matches()) {
            return JOLT;
        }
        return JAVASCRIPT_FUNCTION.matcher(source).find() ? JAVASCRIPT : PYTHON;
    }

    /** By a file's extension. */
    public static String languageOf(String path) {
        String lower = path.toLowerCase(Locale.ROOT);
        if (lower.endsWith(".js")) {
            return JAVASCRIPT;
        }
        return lower.endsWith(".json") ? JOLT : PYTHON;
    }

    public PythonModule module() {
        return DiagnosticException.placing(
                diagnostic -> diagnostic.inOption(option), () -> new PythonModule(name, source));
    }

    /** The functions that it defines. */
    public List<String> functions(String language) {
        if (language.equals(PYTHON)) {
            return module().functions();
        }
        return Pattern.compile(
                        "(?m)^\\s*(?:function\\s+(\\w+)|(?:const|let|var)\\s+(\\w+)\\s*=\\s*(?:function|\\(|\\w+\\s*=>))")
                .matcher(source)
                .results()
                .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2)))
                .toList();
    }

    /** Has the code compiled if it can be, and else interpreted, saying why. */
    Table compiledOr(LoweringContext step, Supplier<Table> compiled, Supplier<Table> interpreted) {
        return DiagnosticException.placing(
                diagnostic -> diagnostic.step() == null ? diagnostic.inOption(option) : diagnostic, () -> {
                    try {
                        return compiled.get();
                    } catch (PythonFunctions.NotCompiled e) {
                        if (step.probe().isForExport()) {
                            throw Diagnostic.invalid(e.note()
                                            .message()
                                            .replaceFirst("^[^:]*", "A SQL script cannot run the code"))
                                    .withHint("Run the project with 'pintail run'.")
                                    .error();
                        }
                        step.report(e.note().inOption(option));
                        return interpreted.get();
                    }
                });
    }
}
