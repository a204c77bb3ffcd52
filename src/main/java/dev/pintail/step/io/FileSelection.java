package dev.pintail.step.io;

import dev.pintail.connector.Connectors;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FileContent;
import dev.pintail.connector.remote.RemoteFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.io.remote.RemoteInput;
import dev.pintail.step.io.remote.RemoteOptions;
import dev.pintail.step.io.table.FileTables;
import dev.pintail.step.option.Option;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which files the reads with {@code only_new} take. A run first plans them to have their files listed, and then chooses.
 * Everything else, such as a preview or a trial, gets all files.
 */
public final class FileSelection {
    private final Map<String, Listing> listings = new ConcurrentHashMap<>();
    private volatile boolean active;
    private volatile @Nullable Set<DataFile> chosen;

    /**
     * @param versions for each remote file whose server tells when it changes, the server's mark
     * @param fetch downloads those of the files that are remote
     * @param absence why there is no file
     */
    public record Listing(
            List<DataFile> files,
            Map<DataFile, String> versions,
            Consumer<Collection<DataFile>> fetch,
            Optional<DiagnosticException> absence) {}

    public static FileSelection of(Probe probe) {
        return probe.remember(FileSelection.class, FileSelection.class, FileSelection::new);
    }

    /** Until {@link #choose}, planning a read only lists its files. */
    public void startListing() {
        active = true;
    }

    public Listing listing(String step) {
        return Objects.requireNonNull(listings.get(step));
    }

    public void choose(Set<DataFile> files) {
        chosen = Set.copyOf(files);
    }

    boolean isActive() {
        return active;
    }

    /** The rows of the chosen files. With none, another file gives the columns. */
    Table read(LoweringContext step, Option<DataFile> path, FileTables tables) {
        Listing listing = listings.computeIfAbsent(step.id(), unused -> list(step, path));
        Set<DataFile> wanted = chosen;
        if (wanted == null) {
            return Table.single(step.id());
        }
        List<DataFile> files = listing.files.stream().filter(wanted::contains).toList();
        listing.fetch.accept(files);
        if (files.stream().anyMatch(FileSelection::hasContent)) {
            return tables.stacked(files.stream().map(FileContent::of).toList());
        }
        for (int i = listing.files.size() - 1; i >= 0; i--) {
            DataFile other = listing.files.get(i);
            listing.fetch.accept(List.of(other));
            if (hasContent(other)) {
                return tables.stacked(List.of(FileContent.of(other))).filter(Exprs.FALSE);
            }
        }
        throw listing.absence.orElseGet(
                () -> step.get(path).failure("has only empty files.").error());
    }

    private static boolean hasContent(DataFile file) {
        return file.attributes().size() > 0;
    }

    private static Listing list(LoweringContext step, Option<DataFile> path) {
        try {
            if (!RemoteOptions.isRemote(step.options(), path)) {
                return new Listing(Connectors.list(step.get(path)), Map.of(), files -> {}, Optional.empty());
            }
            RemoteInput remote = new RemoteInput(step, step.options(), step.get(path), false);
            Map<DataFile, String> versions = remote.files().stream()
                    .filter(RemoteFile::cacheable)
                    .collect(Collectors.toMap(remote::copy, RemoteFile::stamp));
            return new Listing(
                    remote.files().stream().map(remote::copy).toList(), versions, remote::fetch, Optional.empty());
        } catch (DiagnosticException e) {
            if (e.diagnostics().get(0).cause() != Diagnostic.Cause.NO_FILES) {
                throw e;
            }
            return new Listing(List.of(), Map.of(), files -> {}, Optional.of(e));
        }
    }
}
