package dev.pintail.workspace;

import dev.pintail.engine.Database;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.CodeExecutor;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import java.nio.file.Path;
import java.util.List;

/** Runs code on the rows of queries. */
record EngineCodeExecutor(Database database, QueryRunner queries, TaskMonitor monitor) implements CodeExecutor {
    @Override
    public String table(Query rows) {
        return database.codeRuns().table(fingerprint(rows), () -> queries.rows(rows));
    }

    @Override
    public Ran run(Query rows, String program) {
        return database.codeRuns()
                .run(List.of(fingerprint(rows), program), program, monitor, file -> spool(rows, file));
    }

    private Path spool(Query rows, Path file) {
        return queries.on(Rels.scans(List.of(rows.rel())), session -> {
            session.execute(DuckDbFunctions.spool(queries.sql(rows), file));
            return file;
        });
    }

    private Object fingerprint(Query rows) {
        List<Rel.Scan> scans = Rels.scans(List.of(rows.rel()));
        return List.of(
                queries.sql(rows),
                scans.stream().map(scan -> scan.source().key()).toList());
    }
}
