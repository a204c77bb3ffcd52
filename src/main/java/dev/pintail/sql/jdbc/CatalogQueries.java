package dev.pintail.sql.jdbc;

import dev.pintail.plan.DatabaseLink.Product;

/** Queries of other databases' catalogs, for what JDBC's metadata does not tell. */
public final class CatalogQueries {
    /** Takes a quoted name. Gives the schema, the name, and whether other tables inherit from it. */
    public static final String POSTGRES_TABLE = """
            SELECT n.nspname, c.relname, c.relkind = 'r' AND c.relhassubclass
            FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.oid = to_regclass(?)""";

    /** The tables that the transaction has touched, also through views and functions. */
    public static final String POSTGRES_LOCKED = """
            SELECT c.oid FROM pg_locks l JOIN pg_class c ON c.oid = l.relation
            WHERE l.pid = pg_backend_pid() AND c.oid >= 16384 AND c.relkind IN ('r', 'p', 'f')""";

    /** The same for two connections to one database, and not for a copy of it. */
    public static final String POSTGRES_IDENTITY =
            "SELECT extract(epoch FROM pg_postmaster_start_time()), current_database()";

    /**
     * Takes a quoted name three times. Gives the other tables that a cascade could reach, and how many of their rows this
     * transaction has changed, if any.
     */
    public static final String POSTGRES_CASCADED = """
            SELECT * FROM (
              SELECT DISTINCT conrelid::regclass::text,
                pg_stat_get_xact_tuples_deleted(conrelid) + pg_stat_get_xact_tuples_updated(conrelid) AS changed
              FROM pg_constraint WHERE contype = 'f' AND confdeltype IN ('c', 'n', 'd')
                AND coalesce(pg_partition_root(conrelid), conrelid) <> coalesce(pg_partition_root(confrelid), confrelid)
                AND conrelid NOT IN (SELECT to_regclass(?) UNION SELECT relid FROM pg_partition_tree(to_regclass(?))
                  UNION SELECT d.refobjid FROM pg_depend d JOIN pg_rewrite r ON r.oid = d.objid WHERE r.ev_class = to_regclass(?))
            ) children WHERE changed > 0""";

    public static final String POSTGRES_MONEY_SCALE = "SELECT scale(0::money::numeric)";

    public static final String MYSQL_IDENTITY = "SELECT @@hostname, @@port, @@datadir, @@server_id";

    /** Takes a schema and a name. Gives the table's engine if that has no transactions. */
    public static final String MYSQL_UNSAFE_ENGINE = """
            SELECT t.engine FROM information_schema.tables t JOIN information_schema.engines e ON e.engine = t.engine
            WHERE t.table_schema = ? AND t.table_name = ? AND e.transactions <> 'YES'""";

    /** Takes a schema and a name. */
    public static final String VIEW_DEFINITION =
            "SELECT VIEW_DEFINITION FROM INFORMATION_SCHEMA.VIEWS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?";

    /** Takes a name. Gives the child, the key's id, the child's column and the parent's. */
    public static final String SQLITE_REFERENCES = """
            SELECT m.name, f.id, f."from",
              coalesce(f."to", (SELECT name FROM pragma_table_info(f."table") WHERE pk = f.seq + 1), 'rowid')
            FROM sqlite_master m, pragma_foreign_key_list(m.name) f
            WHERE m.type = 'table' AND f."table" = ? COLLATE NOCASE""";

    /** The table that each page number in a query's byte code belongs to. */
    public static final String SQLITE_ROOT_PAGES = "SELECT rootpage, tbl_name FROM sqlite_master WHERE rootpage > 0";

    /** The optimiser removes the scan of a table whose statistics give the answer. */
    public static final String DUCKDB_NO_OPTIMIZER = "PRAGMA disable_optimizer";

    private CatalogQueries() {}

    public static String explain(Product product, String query) {
        return (product == Product.DUCKDB ? "EXPLAIN (FORMAT json) " : "EXPLAIN ") + query;
    }
}
