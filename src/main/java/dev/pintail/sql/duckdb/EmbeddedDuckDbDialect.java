package dev.pintail.sql.duckdb;

import dev.pintail.sql.SqlDialect;

/** DuckDB's SQL with the shortcuts that Pintail's own engine adds. */
final class EmbeddedDuckDbDialect extends DuckDbDialect {
    static final SqlDialect INSTANCE = new EmbeddedDuckDbDialect();

    private EmbeddedDuckDbDialect() {}

    @Override
    public boolean hasShortcuts() {
        return true;
    }
}
