package dev.pintail.sql;

/** DuckDB's SQL with the shortcuts that Pintail's own engine adds. */
final class OwnDialect extends DuckDbDialect {
    static final Dialect INSTANCE = new OwnDialect();

    private OwnDialect() {}

    @Override
    public boolean hasShortcuts() {
        return true;
    }
}
