package dev.pintail.workspace;

import dev.pintail.engine.Feeds;
import dev.pintail.format.Skimming;
import dev.pintail.plan.Rel;
import dev.pintail.step.io.FileRead;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The files of a run whose lines are still to be accounted for: by the feed that reads one, or else beside the run. */
final class LargeFiles {
    private final Map<String, Skimming> bySource = new HashMap<>();
    private final Set<Skimming> fed = new HashSet<>();
    private final Set<String> readable = new HashSet<>();

    LargeFiles(List<FileRead> reads) {
        for (FileRead read : reads) {
            read.skimming().ifPresent(file -> {
                bySource.put(read.file().key(), file);
                if (file.mayHold()) {
                    readable.add(read.file().key());
                }
            });
        }
    }

    boolean canFeed(Rel.Scan scan) {
        return readable.contains(scan.source().key()) && scan.columns().size() <= Feeds.MOST_COLUMNS;
    }

    Skimming feed(Rel.Scan scan) {
        Skimming file = Objects.requireNonNull(bySource.get(scan.source().key()));
        fed.add(file);
        return file;
    }

    void checkTheOthers() {
        bySource.values().stream().filter(file -> !fed.contains(file)).forEach(Skimming::start);
    }
}
