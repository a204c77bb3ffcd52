package dev.pintail.workspace.history;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.workspace.ProjectDocument;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A project's last runs. Each has a file of its own, so runs at the same time need no lock. */
public final class RunHistory {
    static final int MOST_RUNS = 100;

    private static final String PREFIX = "run-";
    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final StateFolder folder;

    public RunHistory(ProjectDocument document) {
        this.folder = StateFolder.of(document);
    }

    /** The latest first. A file is read only when the stream reaches it, and one that is damaged is passed over. */
    public Stream<RunRecord> runs() {
        List<String> names = new ArrayList<>(folder.names(PREFIX));
        Collections.reverse(names);
        return names.stream().flatMap(name -> read(name).stream());
    }

    private Optional<RunRecord> read(String name) {
        try {
            return RunRecord.of(folder.read(name));
        } catch (DiagnosticException e) {
            return Optional.empty();
        }
    }

    void add(RunRecord run) {
        folder.write(PREFIX + NAME.format(run.time()), run.stored());
        List<String> names = folder.names(PREFIX);
        for (String name : names.subList(0, Math.max(0, names.size() - MOST_RUNS))) {
            // However many runs have failed since, a drift check needs its figures.
            if (run.isBaseline()
                    || read(name)
                            .filter(RunRecord::isBaseline)
                            .filter(old -> old.equals(runs().filter(RunRecord::isBaseline)
                                    .findFirst()
                                    .orElse(null)))
                            .isEmpty()) {
                folder.delete(name);
            }
        }
    }

    /** The last run that a drift check has stopped, unless one has succeeded or been accepted since. */
    public Optional<RunRecord> drifted() {
        return runs().filter(run -> run.outcome() == RunRecord.Outcome.DRIFTED || run.isBaseline())
                .findFirst()
                .filter(run -> !run.isBaseline());
    }

    /** Has the next run compared with the one that a drift check has stopped, and returns that. */
    public RunRecord accept() {
        RunRecord run = drifted()
                .orElseThrow(() -> Diagnostic.invalid("No run is waiting to be accepted.")
                        .withHint("Only a run that a check against the last run has stopped can be.")
                        .error());
        add(run.accepted());
        return run;
    }
}
