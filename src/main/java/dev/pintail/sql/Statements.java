package dev.pintail.sql;

import dev.pintail.plan.Column;
import dev.pintail.plan.Rel;
import java.util.List;
import java.util.Optional;

/** What surrounds the relations that are printed: the rest of a script, or nothing. */
interface Statements {
    /** The table into which the source has been loaded, if it has. A supplied source must be. */
    Optional<String> loaded(Rel.Scan scan);

    /** Whether files are named as the project names them, for a script that runs in its folder. */
    boolean relativePaths();

    /** What to do with a row that fails the check, as an expression that is true if it returns; empty for nothing. */
    Optional<String> onFailure(Rel.Check check);

    /** Whether relations can be stored in tables, by statements that come before the one being printed. */
    boolean canStore();

    Relation store(String step, Relation relation, List<Column> columns);
}
