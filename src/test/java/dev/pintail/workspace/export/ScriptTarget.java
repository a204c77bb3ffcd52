package dev.pintail.workspace.export;

import dev.pintail.Sandbox;
import dev.pintail.sql.duckdb.OldestDuckDb;
import dev.pintail.sql.spark.Spark;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.Stream;

/** An engine on which the tests run an exported script. */
enum ScriptTarget {
    DUCKDB,
    OLDEST_DUCKDB,
    SPARK;

    static final String AVAILABLE = "dev.pintail.workspace.export.ScriptTarget#available";

    static Stream<ScriptTarget> available() {
        return Stream.of(values()).filter(target -> target != SPARK || System.getProperty(Spark.JARS) != null);
    }

    Sandbox.Call export(Sandbox sandbox) {
        return this == SPARK
                ? sandbox.call(
                        "export",
                        "--to",
                        "spark",
                        "-o",
                        sandbox.path("spark.sql").toString())
                : sandbox.export();
    }

    /** The script's error, or "". */
    String run(Sandbox sandbox) {
        if (this == SPARK) {
            return Spark.runAgain(sandbox);
        }
        try (Connection stock = this == DUCKDB ? DriverManager.getConnection("jdbc:duckdb:") : OldestDuckDb.connect()) {
            sandbox.runScript(stock);
            return "";
        } catch (SQLException e) {
            return e.getMessage();
        }
    }

    /** An output's text. Spark's folder becomes the file that its parts make. */
    String read(Sandbox sandbox, String output) throws IOException {
        return this == SPARK ? Spark.joinParts(sandbox, output) : sandbox.read(output);
    }
}
