package dev.pintail.workspace.preview.cache;

import dev.pintail.plan.Rel;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/** Remembers each node's fingerprint, for one project's plan or for one query. */
public final class FingerprintCache {
    private final IdentityHashMap<Rel, Fingerprint> nodes = new IdentityHashMap<>();
    private final Set<UUID> rows = new HashSet<>();
    private final Function<Rel.Scan, String> source;
    private final Function<Rel, Optional<Fingerprint>> inherited;

    public FingerprintCache(Function<Rel.Scan, String> source) {
        this(source, rel -> Optional.empty());
    }

    private FingerprintCache(Function<Rel.Scan, String> source, Function<Rel, Optional<Fingerprint>> inherited) {
        this.source = source;
        this.inherited = inherited;
    }

    /** @param standIns nodes that count as others */
    public FingerprintCache forQuery(Function<Rel, Optional<Rel>> standIns) {
        return new FingerprintCache(
                source, rel -> standIns.apply(rel).map(this::of).or(() -> known(rel)));
    }

    public synchronized Fingerprint of(Rel rel) {
        Fingerprint node = nodes.get(rel);
        if (node == null) {
            node = inherited
                    .apply(rel)
                    .orElseGet(() -> new Fingerprint(
                            rel, rel.inputs().stream().map(this::of).toList(), source));
            nodes.put(rel, node);
            rows.add(node.rows());
        }
        return node;
    }

    synchronized boolean hasRowsOf(Fingerprint node) {
        return rows.contains(node.rows());
    }

    private synchronized Optional<Fingerprint> known(Rel rel) {
        return Optional.ofNullable(nodes.get(rel));
    }
}
