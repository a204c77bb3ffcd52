package dev.pintail.connector.remote;

import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The files that a remote path means, by the rules of {@link FilePattern}.
 *
 * @param files in the order of their names
 * @param sidecars the files that describe them, if they were asked for, by the address of the file that each describes
 */
public record RemoteListing(RemotePath path, List<RemoteFile> files, Map<String, RemoteFile> sidecars) {

    private static final int MOST_ENTRIES = 1_000_000;
    private static final int DEEPEST = 40;

    static RemoteListing of(RemoteStore store, RemotePath path, boolean withSidecars, Transfer<?> transfer) {
        if (!store.hasFolders()) {
            return new RemoteListing(
                    path,
                    List.of(store.stat(path).orElseThrow(() -> path.missing().error())),
                    Map.of());
        }
        // A file may have brackets or a question mark in its name.
        boolean mayBeFile = !path.name().isEmpty() && !path.path().contains("*");
        Optional<RemoteFile> exact = mayBeFile ? store.stat(path) : Optional.empty();
        if (exact.isPresent() && !exact.get().isFolder()) {
            Optional<RemoteFile> sidecar =
                    withSidecars ? store.stat(path.withPath(path.path() + FilePattern.SIDECAR)) : Optional.empty();
            return new RemoteListing(
                    path,
                    List.of(exact.get()),
                    sidecar.map(file -> Map.of(path.address(), file)).orElse(Map.of()));
        }
        boolean isPattern = exact.isEmpty() && FilePattern.isPattern(path.path()) && !isFolder(store, path);
        String pattern = isPattern ? path.path() : path.prefix() + "*";
        String prefix = isPattern ? pattern.replaceFirst("(?s)[^/]*[*?\\[].*", "") : path.prefix();
        Search search = new Search(store, path, prefix, pattern.substring(prefix.length()), transfer);
        search.walk(path.withPath(prefix), 0);
        if (search.entries == 0 && exact.isEmpty() && !isPattern) {
            throw path.missing().error();
        } else if (search.files.isEmpty()) {
            throw Diagnostic.failed(Wording.quote(path.shown()) + (isPattern ? " matches" : " has")
                            + " no file that can be read.")
                    .because(Diagnostic.Cause.NO_FILES)
                    .error();
        }
        search.files.sort(Comparator.comparing(RemoteFile::shown));
        search.sidecars
                .keySet()
                .retainAll(
                        withSidecars
                                ? search.files.stream().map(RemoteFile::shown).collect(Collectors.toSet())
                                : Set.of());
        return new RemoteListing(path, search.files, search.sidecars);
    }

    /** A folder may have brackets in its name too, and S3 knows it only by what it holds. */
    private static boolean isFolder(RemoteStore store, RemotePath path) {
        AtomicBoolean holdsAny = new AtomicBoolean();
        if (!path.path().contains("*")) {
            store.list(path.withPath(path.prefix()), entry -> holdsAny.set(true));
        }
        return holdsAny.get();
    }

    private static final class Search {
        private final RemoteStore store;
        private final RemotePath asked;
        private final String prefix;
        private final String glob;
        private final Predicate<String> wanted;
        private final Transfer<?> transfer;
        private final List<RemoteFile> files = new ArrayList<>();
        private final Map<String, RemoteFile> sidecars = new HashMap<>();
        private int entries;

        Search(RemoteStore store, RemotePath asked, String prefix, String glob, Transfer<?> transfer) {
            this.store = store;
            this.asked = asked;
            this.prefix = prefix;
            this.glob = glob;
            this.wanted = FilePattern.matcher(glob);
            this.transfer = transfer;
        }

        void walk(RemotePath folder, int depth) {
            if (depth > DEEPEST) {
                throw asked.refused("it has folders more than " + DEEPEST + " deep, or links that lead in a circle")
                        .error();
            }
            Predicate<String> enters = folderFilter(depth);
            List<RemotePath> folders = new ArrayList<>();
            transfer.advance(0);
            store.list(folder, entry -> {
                transfer.advance(0);
                if (++entries > MOST_ENTRIES) {
                    throw asked.refused(
                                    "there are more than " + Wording.count(MOST_ENTRIES, "name") + " to look through")
                            .error();
                } else if (!entry.isFolder()) {
                    take(entry);
                } else if (enters.test(entry.name())) {
                    folders.add(entry.path().withPath(entry.path().path() + "/"));
                }
            });
            folders.forEach(inner -> walk(inner, depth + 1));
        }

        /** The names of the folders at this depth that can hold a match. */
        private Predicate<String> folderFilter(int depth) {
            List<String> parts = List.of(glob.split("/", -1));
            if (parts.stream().limit(depth + 1L).anyMatch(part -> part.contains("**"))) {
                return name -> true;
            }
            return depth + 1 < parts.size() ? FilePattern.matcher(parts.get(depth)) : name -> false;
        }

        private void take(RemoteFile file) {
            String name = file.path().path().substring(prefix.length());
            if (name.endsWith(FilePattern.SIDECAR)) {
                sidecars.put(file.shown().substring(0, file.shown().length() - FilePattern.SIDECAR.length()), file);
            } else if (wanted.test(name) && FilePattern.isData(name, !glob.endsWith("*"))) {
                files.add(file);
            }
            if (files.size() > FilePattern.MOST_FILES) {
                throw asked.refused("it has more than " + Wording.count(FilePattern.MOST_FILES, "file"))
                        .error();
            }
        }
    }
}
