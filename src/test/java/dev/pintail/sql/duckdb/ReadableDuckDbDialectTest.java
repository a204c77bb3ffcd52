package dev.pintail.sql.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadableDuckDbDialectTest {
    @Test
    void knowsEveryWordThatCannotStandAsABareName() throws SQLException {
        List<String> words = new ArrayList<>();
        try (Connection engine = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = engine.createStatement();
                ResultSet found = statement.executeQuery("SELECT keyword_name FROM duckdb_keywords()")) {
            while (found.next()) {
                words.add(found.getString(1));
            }
        }
        assertThat(words).contains("select").isSubsetOf(ReadableDuckDbDialect.KEYWORDS);
    }
}
