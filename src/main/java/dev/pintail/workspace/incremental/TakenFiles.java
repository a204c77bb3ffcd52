package dev.pintail.workspace.incremental;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.history.StateFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The files that successful runs have taken. The next state is written before the outputs are committed, and renamed after
 * it. So if a run finds a next state, the outputs may have some of its rows.
 */
public final class TakenFiles {
    public static final String AFTER_RESET =
            "The next run takes all files. It removes no earlier rows, so first empty any table that it appends to.";

    private static final String CURRENT = "taken";
    private static final String NEXT = "taken-next";
    private static final String KEYS = "keys-";
    private static final long FORMAT = 1;

    /** By {@link Target#id}. */
    final Map<String, Load> loads = new TreeMap<>();

    /** The files that had the content of a taken one, by name. */
    final Map<String, Copy> copies = new TreeMap<>();

    /** The names of the files that hold the {@link KeyIndex}. */
    final Set<String> keyFiles = new TreeSet<>();

    /** A digest of the steps, as of the last run. */
    String steps = "";

    /** Whether a commit has broken off since the last successful run. */
    boolean interrupted;

    private final StateFolder folder;

    /**
     * @param hash of its content; empty if the output may have the rows of another version
     * @param version a server's mark for that content, or empty
     * @param parameters a digest of those of the run that took it
     */
    record Entry(String hash, String version, String parameters, boolean hasRows) {}

    record Copy(String original, String hash) {}

    /** What one output has got. */
    static final class Load {
        final Map<String, Entry> files = new TreeMap<>();

        /** See {@link Delivery#signature}. */
        String signature = "";

        /** See {@link Target#template}. */
        String template = "";

        /** A local file of the output, without which it has lost its rows; or empty. */
        String evidence = "";

        boolean appends() {
            return signature.equals(Delivery.APPENDS);
        }
    }

    private TakenFiles(StateFolder folder, String name) {
        this.folder = folder;
        Map<String, @Nullable Object> stored = folder.read(name);
        if (Files.exists(folder.resolve(name)) && !Objects.equals(stored.get("format"), FORMAT)) {
            throw Diagnostic.failed(Wording.quote(folder.resolve(name).toString())
                            + " is damaged, or from a later version of Pintail.")
                    .withHint("Restore it, or start afresh with 'pintail reset'.")
                    .error();
        }
        steps = text(stored, "steps");
        interrupted = Objects.equals(stored.get("interrupted"), true);
        Json.items(stored.get("keys")).forEach(file -> keyFiles.add(String.valueOf(file)));
        Json.members(stored.get("copies"))
                .forEach((file, copy) -> copies.put(file, new Copy(text(copy, "original"), text(copy, "sha256"))));
        Json.members(stored.get("outputs")).forEach((id, output) -> {
            Load load = load(id);
            load.signature = text(output, "signature");
            load.template = text(output, "template");
            load.evidence = text(output, "evidence");
            Json.members(Json.members(output).get("files"))
                    .forEach((file, entry) -> load.files.put(
                            file,
                            new Entry(
                                    text(entry, "sha256"),
                                    text(entry, "version"),
                                    text(entry, "parameters"),
                                    !text(entry, "has_rows").equals("false"))));
        });
    }

    private static String text(@Nullable Object object, String key) {
        return Objects.toString(Json.members(object).get(key), "");
    }

    /** The caller holds the folder's lock. */
    static TakenFiles open(StateFolder folder) {
        TakenFiles taken = new TakenFiles(folder, CURRENT);
        if (Files.exists(folder.resolve(NEXT))) {
            taken.recover(new TakenFiles(folder, NEXT));
        }
        return taken;
    }

    /** The number of files that the project's runs have taken. */
    public static long count(ProjectDocument document) {
        return new TakenFiles(StateFolder.of(document), CURRENT).entries().size();
    }

    /** Forgets them, so that the next run takes all files. */
    public static void reset(ProjectDocument document) {
        StateFolder folder = StateFolder.of(document);
        if (folder.exists()) {
            StateFolder.Lock lock = folder.lock();
            try (lock) {
                folder.delete(NEXT);
                folder.delete(CURRENT);
                folder.names(KEYS).forEach(folder::delete);
            }
        }
    }

    /** Keeps the keys of both states, and leaves the broken-off run's files to be read again. */
    private void recover(TakenFiles next) {
        next.loads.forEach((id, planned) -> {
            Load load = load(id);
            List<String> doubtful = planned.files.keySet().stream()
                    .filter(name -> !hash(load, name).equals(hash(planned, name)))
                    .toList();
            if (planned.appends() && !doubtful.isEmpty()) {
                throw Diagnostic.failed("The last run broke off as it was appending the rows of "
                                + InputFile.list(doubtful) + ", so it is not known whether the table has them.")
                        .withHint("Look at the table. If it has them, rename "
                                + Wording.quote(folder.resolve(NEXT).toString()) + " to " + Wording.quote(CURRENT)
                                + ". If not, delete that file.")
                        .error();
            }
            doubtful.forEach(name ->
                    load.files.computeIfPresent(name, (same, entry) -> new Entry("", "", entry.parameters, true)));
            if (load.files.isEmpty()) {
                load.signature = planned.signature;
            }
        });
        keyFiles.addAll(next.keyFiles);
        interrupted = true;
        save();
        folder.delete(NEXT);
    }

    private static String hash(Load load, String name) {
        Entry entry = load.files.get(name);
        return entry == null ? "" : entry.hash;
    }

    Load load(String target) {
        return loads.computeIfAbsent(target, unused -> new Load());
    }

    /** The files that any output has got. */
    Map<String, Entry> entries() {
        Map<String, Entry> all = new TreeMap<>();
        loads.values().forEach(load -> all.putAll(load.files));
        return all;
    }

    List<Path> keyPaths() {
        return keyFiles.stream().map(folder::resolve).toList();
    }

    /** Has the next state keep its index in a new file, which the caller must write. */
    Path newKeyFile() {
        String name = KEYS + UUID.randomUUID();
        keyFiles.clear();
        keyFiles.add(name);
        return folder.resolve(name);
    }

    void save() {
        write(CURRENT);
    }

    void prepare() {
        interrupted = false;
        write(NEXT);
    }

    void commit() {
        folder.rename(NEXT, CURRENT);
        folder.names(KEYS).stream().filter(name -> !keyFiles.contains(name)).forEach(folder::delete);
    }

    private void write(String name) {
        Map<String, Object> outputs = new TreeMap<>();
        loads.forEach((id, load) -> {
            Map<String, Object> files = new TreeMap<>();
            load.files.forEach((file, entry) -> files.put(
                    file,
                    new TreeMap<>(Map.of(
                            "sha256",
                            entry.hash,
                            "version",
                            entry.version,
                            "parameters",
                            entry.parameters,
                            "has_rows",
                            entry.hasRows))));
            outputs.put(
                    id,
                    new TreeMap<>(Map.of(
                            "signature",
                            load.signature,
                            "template",
                            load.template,
                            "evidence",
                            load.evidence,
                            "files",
                            files)));
        });
        Map<String, Object> copied = new TreeMap<>();
        copies.forEach((file, copy) ->
                copied.put(file, new TreeMap<>(Map.of("original", copy.original, "sha256", copy.hash))));
        folder.write(
                name,
                new TreeMap<>(Map.of(
                        "format",
                        FORMAT,
                        "steps",
                        steps,
                        "interrupted",
                        interrupted,
                        "keys",
                        List.copyOf(keyFiles),
                        "copies",
                        copied,
                        "outputs",
                        outputs)));
    }
}
