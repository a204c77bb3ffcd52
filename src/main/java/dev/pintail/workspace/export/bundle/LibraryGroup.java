package dev.pintail.workspace.export.bundle;

import dev.pintail.connector.file.StoredPaths;
import dev.pintail.format.FileFormat;
import dev.pintail.formula.FormulaParser;
import dev.pintail.project.Step;
import dev.pintail.step.StepTrait;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.code.Transform;
import dev.pintail.step.code.UserCode;
import dev.pintail.step.io.IoOptionTypes;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.OptionType;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The groups of jars that a run may need. A jar may be in several. */
public enum LibraryGroup {
    CORE(
            "duckdb.*",
            "agrona",
            "jackson-(core|databind|annotations)",
            "commons-io",
            "tika-.*",
            "picocli",
            "slf4j-api",
            "slf4j-nop"),
    WORKBOOK("aalto-xml", "stax2-api"),
    XLS("poi", "commons-(codec|collections4|math3)", "SparseBitSet", "log4j-(api|to-slf4j)"),
    HTML("jsoup"),
    ZSTD("zstd-jni"),
    KEYCHAIN("java-keyring", "secret-service", "hkdf", "dbus-java-.*", "jna", "jna-platform", "jkeychain"),
    S3(
            "s3",
            "annotations",
            "arns",
            "auth",
            "aws-(core|query-protocol|xml-protocol)",
            "checksums",
            "(checksums|endpoints|http-client|identity|metrics|retries)-spi",
            "crt-core",
            "eventstream",
            "http-auth(-aws|-aws-eventstream|-spi)?",
            "json-utils",
            "profiles",
            "protocol-core",
            "reactive-streams",
            "regions",
            "retries",
            "sdk-core",
            "third-party-jackson-core",
            "url-connection-client",
            "utils(-lite)?"),
    SFTP("jsch"),
    POSTGRESQL("postgresql"),
    SQLITE("sqlite-jdbc"),
    /** What both interpreters stand on. */
    TRUFFLE("truffle-api", "polyglot", "regex", "nativeimage", "word", "collections", "icu4j", "xz"),
    /** In place of {@link #PYTHON} where all Python becomes SQL. Its one jar is made from parts of others. */
    PYTHON_PARSER("python-parser"),
    /** The parser too, which every expression needs. */
    PYTHON(
            "python-language",
            "python-resources",
            "profiler-tool",
            "json",
            "truffle-nfi",
            "truffle-nfi-libffi",
            "truffle-nfi-panama",
            "bc(prov|pkix|util)-jdk18on"),
    JAVASCRIPT("js-language"),
    JOLT("jolt-core", "javax.inject"),
    NEXLA("uap-java", "snakeyaml", "commons-collections4", "maxmind-db", "java-grok", "commons-lang3"),
    /** The designer's, and annotations. */
    NEVER(
            "javafx-.*",
            "controlsfx",
            "richtextfx",
            "reactfx",
            "undofx",
            "flowless",
            "wellbehavedfx",
            "atlantafx-base",
            "ikonli-.*",
            "jspecify",
            "checker-qual");

    private static final String NEXLA_MARK = "nexla";

    private final Pattern jars;

    LibraryGroup(String... artifacts) {
        this.jars = Pattern.compile("(" + String.join("|", artifacts) + ")(-\\d.*)?\\.jar");
    }

    boolean holds(Path jar) {
        return jars.matcher(String.valueOf(jar.getFileName())).matches();
    }

    /** The groups with only Python's parser in place of its interpreter. */
    static Set<LibraryGroup> withoutPythonInterpreter(Set<LibraryGroup> all) {
        Set<LibraryGroup> groups = EnumSet.copyOf(all);
        if (groups.remove(PYTHON)) {
            groups.add(PYTHON_PARSER);
        }
        if (!groups.contains(JAVASCRIPT)) {
            groups.remove(TRUFFLE);
        }
        return groups;
    }

    /** What a stored text may call for, whatever the data and the parameters will be. */
    public static Set<LibraryGroup> forValue(OptionType<?> type, String stored) {
        if (type instanceof FileType path && path.extensions().contains("xlsx")) {
            return forFile(stored, path.role() == FileType.Role.OUTPUT);
        } else if (type == IoOptionTypes.CONNECTION) {
            return Set.of(KEYCHAIN);
        } else if (type == IoOptionTypes.DATABASE_URL) {
            String fixed = stored.strip().replaceFirst("(?s)\\$\\{.*", "");
            return Stream.of(POSTGRESQL, SQLITE)
                    .filter(driver -> {
                        String start = "jdbc:" + driver.name().toLowerCase(Locale.ROOT) + ":";
                        return fixed.startsWith(start) || start.startsWith(fixed);
                    })
                    .collect(Collectors.toSet());
        }
        // What compiles today may be interpreted on other data.
        if (type == OptionType.EXPRESSION) {
            boolean needsPython = !FormulaParser.isFormula(stored)
                    || stored.toUpperCase(Locale.ROOT).contains("REGEX");
            return needsPython ? forCode(UserCode.PYTHON, stored) : Set.of();
        }
        return type == OptionType.PATTERN ? forCode(UserCode.PYTHON, "") : Set.of();
    }

    /** The store that a path leads to, if it is remote. */
    public static Set<LibraryGroup> forAddress(String path) {
        return Stream.of(S3, SFTP)
                .filter(store -> StoredPaths.scheme(path).equalsIgnoreCase(store.name()))
                .collect(Collectors.toSet());
    }

    private static Set<LibraryGroup> forFile(String path, boolean written) {
        Optional<FileFormat> format = FileFormat.find(path);
        if (format.isEmpty()) {
            // A folder, or a name that ends in a pattern or a parameter, may give any format.
            return written ? Set.of(WORKBOOK) : Set.of(WORKBOOK, XLS, HTML, ZSTD);
        }
        Set<LibraryGroup> needed = switch (format.get()) {
            case CSV, TSV, JSON, NDJSON, PARQUET, FIXED_WIDTH -> EnumSet.noneOf(LibraryGroup.class);
            case WORKBOOK, XLSB, ODS, XML, XML_WORKBOOK -> EnumSet.of(WORKBOOK);
            case HTML -> EnumSet.of(WORKBOOK, HTML);
            // Exports of that name are often web pages or XML.
            case XLS -> EnumSet.of(WORKBOOK, XLS, HTML);
        };
        if (FileFormat.compressionEnding(path) > 0 && !FileFormat.isGzipped(path)) {
            needed.add(ZSTD);
        }
        return needed;
    }

    /** What a step calls for beyond its stored texts. */
    public static Set<LibraryGroup> forStep(Step step, Function<String, Optional<String>> codeFile) {
        boolean python = Steps.has(step, StepTrait.USES_PYTHON);
        if (Steps.has(step, StepTrait.READS_ANY_FORMAT)) {
            return forFile("", false);
        } else if (Steps.has(step, StepTrait.WRITES_DATABASE)) {
            // The writer for all databases links to that driver's bulk loader.
            return Set.of(POSTGRESQL);
        } else if (!Steps.has(step, StepTrait.RUNS_CODE)) {
            return python ? forCode(UserCode.PYTHON, "") : Set.of();
        }
        String file = String.valueOf(step.options().getOrDefault(UserCode.FILE.name(), ""));
        String source = file.isEmpty()
                ? String.valueOf(step.options().get(UserCode.CODE.name()))
                : codeFile.apply(file).orElse(NEXLA_MARK);
        Object language = python ? UserCode.PYTHON : step.options().get(Transform.LANGUAGE.name());
        List<String> languages = List.of(UserCode.PYTHON, UserCode.JAVASCRIPT, UserCode.JOLT);
        if (language != null) {
            languages = List.of(language.toString());
        } else if (!file.matches("(?s).*}[^.]*")) {
            languages = List.of(UserCode.languageOf(file, source));
        }
        return languages.stream()
                .flatMap(each -> forCode(each, source).stream())
                .collect(Collectors.toSet());
    }

    private static Set<LibraryGroup> forCode(String language, String source) {
        if (language.equals(UserCode.JOLT)) {
            return Set.of(JOLT);
        }
        Set<LibraryGroup> needed = EnumSet.of(TRUFFLE, language.equals(UserCode.JAVASCRIPT) ? JAVASCRIPT : PYTHON);
        if (source.contains(NEXLA_MARK)) {
            needed.add(NEXLA);
        }
        return needed;
    }
}
