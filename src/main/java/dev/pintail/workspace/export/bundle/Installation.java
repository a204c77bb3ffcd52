package dev.pintail.workspace.export.bundle;

import dev.pintail.workspace.export.bundle.BundleFolder.Content;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/** The Pintail that is running, as the source of a bundle's lib folder: its jar and those beside it, or a build's folders. */
final class Installation {
    private static final String MAIN = "dev.pintail.Main";
    private static final String OWN_JAR = "pintail.jar";
    private static final String CLASS_LIST = "run.classes";
    private static final String DUCKDB_LIBRARY = "libduckdb_java.so_";

    /** GraalPy's parser, and the Unicode tables by which it reads names and escapes. */
    private static final Pattern PYTHON_PARSER = Pattern.compile("com/oracle/graal/python/pegparser/.*"
            + "|org/graalvm/shadowed/com/ibm/icu/(.*\\.(class|properties)|impl/data/icudata/\\w+\\.(icu|nrm))");

    /** The Maven groups of the jars that hold native libraries. A package keeps only its own platform's. */
    private static final Map<String, String> NATIVE_GROUPS = Map.of(
            "duckdb_jdbc", "org.duckdb",
            "sqlite-jdbc", "org.xerial",
            "truffle-api", "org.graalvm.truffle",
            "truffle-nfi-libffi", "org.graalvm.truffle",
            "python-resources", "org.graalvm.python");

    /** As DuckDB names it. */
    static final String PLATFORM = System.getProperty("os.name")
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("^mac.*", "macos")
                    .replaceFirst("^windows.*", "windows")
            + "_"
            + System.getProperty("os.arch").replace("aarch64", "arm64").replace("x86_64", "amd64");

    private final List<Path> own = new ArrayList<>();
    private final List<Path> jars = new ArrayList<>();

    Installation() throws IOException {
        for (String entry : Pattern.compile(File.pathSeparator).split(System.getProperty("java.class.path"), -1)) {
            Path path = Path.of(entry).toAbsolutePath();
            if (path.endsWith(OWN_JAR)) {
                Path real = path.toRealPath();
                own.add(real);
                try (JarFile jar = new JarFile(real.toFile())) {
                    Pattern.compile(" ")
                            .splitAsStream(jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH))
                            .forEach(name -> jars.add(real.resolveSibling(name)));
                }
            } else if (Files.exists(path.resolve("dev/pintail/workspace/export/bundle/Bundle.class"))
                    || Files.exists(path.resolve("dev/pintail/workspace/export/bundle/run.sh"))) {
                own.add(path);
            } else if (Files.isRegularFile(path)) {
                jars.add(path);
            }
        }
    }

    List<Path> jars() {
        return jars;
    }

    /** The files of a bundle's lib folder, by name. */
    Map<String, Content> files(Set<LibraryGroup> needed) throws IOException {
        Map<String, Content> files = new TreeMap<>();
        List<String> artifacts = new ArrayList<>();
        for (Path jar : jars) {
            if (needed.stream().noneMatch(library -> library.holds(jar))) {
                continue;
            }
            String name = String.valueOf(jar.getFileName());
            files.put(name, Content.copy(jar));
            if (name.startsWith("duckdb")) {
                // Unpacked, the library loads faster, and the other platforms' stay behind.
                files.put(name, out -> pack(List.of(jar), manifest(), file -> !file.startsWith(DUCKDB_LIBRARY), out));
                files.put(DUCKDB_LIBRARY + PLATFORM, out -> copyDuckDbLibrary(jar, out));
            }
            NATIVE_GROUPS.forEach((artifact, group) -> {
                if (name.matches(artifact + "-[\\d.]+\\.jar")) {
                    artifacts.add(group + ":" + artifact + ":" + name.replaceAll(".*-|\\.jar", ""));
                }
            });
        }
        if (needed.contains(LibraryGroup.PYTHON_PARSER)) {
            List<Path> sources = jars.stream()
                    .filter(jar -> String.valueOf(jar.getFileName()).matches("(python-language|icu4j)-.*"))
                    .toList();
            files.put("python-parser.jar", out -> pack(sources, manifest(), PYTHON_PARSER.asMatchPredicate(), out));
        }
        Manifest manifest = manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MAIN_CLASS, MAIN);
        attributes.put(
                Attributes.Name.CLASS_PATH,
                files.keySet().stream().filter(name -> name.endsWith(".jar")).collect(Collectors.joining(" ")));
        Optional.ofNullable(Installation.class.getPackage().getImplementationVersion())
                .ifPresent(version -> attributes.put(Attributes.Name.IMPLEMENTATION_VERSION, version));
        files.put(OWN_JAR, out -> pack(own, manifest, file -> !file.matches("dev/pintail/(ui|samples)/.*"), out));
        own.stream()
                .map(path -> path.resolveSibling(CLASS_LIST))
                .filter(Files::exists)
                .forEach(list -> files.put(CLASS_LIST, Content.copy(list)));
        files.putAll(notices(needed));
        files.put("pintail.bat", Content.text(BundleTexts.forWindows(BundleTexts.template("pintail.bat", Map.of()))));
        files.put("platform", Content.text(PLATFORM + "\n"));
        Map<String, String> gaps = Map.of("artifacts", String.join(" ", artifacts));
        Stream.of("pintail", "jvm.options", "native-libraries")
                .forEach(name -> files.put(name, Content.text(BundleTexts.template(name, gaps))));
        return files;
    }

    /** The licences that the build has put beside the jars. Classes that are run from a build's folder have none. */
    private Map<String, Content> notices(Set<LibraryGroup> needed) throws IOException {
        Map<String, Content> files = new TreeMap<>();
        Path lib = own.get(0).resolveSibling("");
        Stream.of("LICENSE", "THIRD-PARTY.txt")
                .filter(name -> Files.isRegularFile(lib.resolve(name)))
                .forEach(name -> files.put(name, Content.copy(lib.resolve(name))));
        Path licences = lib.resolve("licenses");
        if (Files.isDirectory(licences)) {
            try (Stream<Path> all = Files.walk(licences)) {
                for (Path file : all.filter(Files::isRegularFile).toList()) {
                    // Each folder is named after its jar.
                    Path jar = Path.of(licences.relativize(file).getName(0) + ".jar");
                    if (needed.stream().anyMatch(library -> library.holds(jar))) {
                        files.put(BundleLayout.slashed(lib.relativize(file)), Content.copy(file));
                    }
                }
            }
        }
        return files;
    }

    private static Manifest manifest() {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        return manifest;
    }

    private static void copyDuckDbLibrary(Path driver, OutputStream out) throws IOException {
        try (FileSystem inside = FileSystems.newFileSystem(driver)) {
            Path packed = inside.getPath(DUCKDB_LIBRARY + PLATFORM);
            Files.copy(Files.exists(packed) ? packed : driver.resolveSibling(DUCKDB_LIBRARY + PLATFORM), out);
        }
    }

    /** Makes one jar from the wanted files of folders and jars. */
    private static void pack(List<Path> sources, Manifest manifest, Predicate<String> wanted, OutputStream out)
            throws IOException {
        Set<String> packed = new HashSet<>(Set.of(JarFile.MANIFEST_NAME));
        try (JarOutputStream jar = new JarOutputStream(out, manifest)) {
            for (Path source : sources) {
                try (FileSystem inside = Files.isDirectory(source) ? null : FileSystems.newFileSystem(source)) {
                    Path root = inside == null ? source : inside.getPath("/");
                    try (Stream<Path> files = Files.walk(root)) {
                        for (Path file :
                                files.filter(Files::isRegularFile).sorted().toList()) {
                            String name = BundleLayout.slashed(root.relativize(file));
                            if (wanted.test(name) && packed.add(name)) {
                                jar.putNextEntry(new ZipEntry(name));
                                Files.copy(file, jar);
                            }
                        }
                    }
                }
            }
        }
    }
}
