package dev.pintail.bench;

import dev.pintail.sql.Quoting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A few figures of an output that do not depend on the order of its rows, or on how numbers and times are spelt. */
record OutputDigest(List<Double> figures) {
    /** Of the one file in the folder. */
    static OutputDigest of(Path folder) throws IOException, SQLException {
        String file;
        try (Stream<Path> files = Files.list(folder)) {
            file = Quoting.text(files.findFirst().orElseThrow().toString());
        }
        String rows = file.endsWith(".parquet'")
                ? file
                : "read_csv(" + file + ", all_varchar = true, header = true, delim = ',', quote = '\"', escape = '\"')";
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("""
                    SELECT count(*), sum(coalesce(TRY_CAST(COLUMNS(*) AS DOUBLE), if(COLUMNS(*) LIKE '____-%%', epoch(TRY_CAST(COLUMNS(*) AS TIMESTAMP)), NULL), hash(nullif(COLUMNS(*), '')) %% 9973))
                    FROM (SELECT COLUMNS(*)::VARCHAR FROM %s)""".formatted(rows))) {
            result.next();
            List<Double> figures = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                figures.add(result.getDouble(column));
            }
            return new OutputDigest(figures.stream().sorted().toList());
        }
    }

    boolean agreesWith(OutputDigest other) {
        return figures.size() == other.figures.size()
                && IntStream.range(0, figures.size())
                        .allMatch(i ->
                                Math.abs(figures.get(i) - other.figures.get(i)) <= 1e-9 * Math.abs(figures.get(i)));
    }
}
