package dev.pintail.workspace.incremental;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Sha256;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Probe;
import dev.pintail.project.Step;
import dev.pintail.step.io.FileSelection;
import dev.pintail.step.io.table.FileStamps;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A file that a read with {@code only_new} has found.
 *
 * @param name by which the state knows it: its path as the project gives it, before any renaming
 * @param version see {@link TakenFiles.Entry}
 */
record InputFile(Step read, DataFile file, String name, String hash, String version) {
    private static final int MOST_NAMED = 3;
    private static final String NO_BYTES = HexFormat.of().formatHex(Sha256.of(""));

    /** Reads each file whole, since its size and time do not show every change. A server's word saves a download. */
    static List<InputFile> of(Step read, FileSelection.Listing listing, TakenFiles taken, Probe probe) {
        Map<String, TakenFiles.Entry> known = taken.entries();
        Map<DataFile, String> hashes = new HashMap<>();
        listing.versions().forEach((file, version) -> {
            TakenFiles.Entry entry = known.get(Secrets.mask(file.shown()));
            if (entry != null && entry.version().equals(version)) {
                hashes.put(file, entry.hash());
            }
        });
        List<DataFile> unknown = listing.files().stream()
                .filter(file -> !hashes.containsKey(file))
                .toList();
        listing.fetch().accept(unknown);
        FileStamps stamps = FileStamps.of(probe);
        for (DataFile file : unknown) {
            probe.progress(
                    "Looking for new files",
                    (double) hashes.size() / listing.files().size());
            stamps.note(file, read.id());
            hashes.put(file, hash(file));
        }
        return listing.files().stream()
                .map(file -> new InputFile(
                        read,
                        file,
                        Secrets.mask(file.shown()),
                        Objects.requireNonNull(hashes.get(file)),
                        listing.versions().getOrDefault(file, "")))
                .toList();
    }

    private static String hash(DataFile file) {
        MessageDigest digest = Sha256.newDigest();
        try (InputStream bytes = Files.newInputStream(file.path())) {
            bytes.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        } catch (IOException e) {
            throw file.failure("cannot be read: " + Wording.cause(e) + ".").error();
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    boolean isEmpty() {
        return hash.equals(NO_BYTES);
    }

    InputFile as(String other) {
        return new InputFile(read, file, other, hash, version);
    }

    static String list(Collection<String> names) {
        String first = Wording.list(names.stream().limit(MOST_NAMED).toList());
        return names.size() > MOST_NAMED
                ? first + " and " + Wording.number(names.size() - MOST_NAMED) + " more"
                : first;
    }
}
