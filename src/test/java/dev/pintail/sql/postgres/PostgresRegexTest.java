package dev.pintail.sql.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.duckdb.DuckDbDialect;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Random patterns with many ways to match, in PostgreSQL against RE2. */
class PostgresRegexTest {
    private static final List<String> ATOMS =
            List.of("a", "b", "c", "ab", "[ab]", "[^a]", ".", "(?i:B)", "\\d", "^", "$", "\\b");
    private static final List<String> COUNTS =
            List.of("", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,3}?", "{2,}");
    private static final List<String> TEXTS =
            List.of("", "a", "ab", "aab", "abab", "abcabc", "bbaac", "cab 1ab", "aBbb\nc", "aaaa", "ba1cb");

    private final Random random = new Random(Long.getLong("seed", 1));

    private String pattern(int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int i = random.nextInt(3); i >= 0; i--) {
            String atom = depth > 0 && random.nextInt(3) == 0
                    ? (random.nextBoolean() ? "(" : "(?:") + pattern(depth - 1)
                            + (random.nextBoolean() ? "|" + pattern(depth - 1) : "") + ")"
                    : ATOMS.get(random.nextInt(ATOMS.size()));
            pattern.append(atom).append(atom.matches("[$^]|\\\\b") ? "" : COUNTS.get(random.nextInt(COUNTS.size())));
        }
        return pattern.toString();
    }

    @Test
    void findsTheMatchesAndGroupsThatRe2Finds() throws SQLException {
        Postgres.reset();
        Column cell = Column.root("cell", Type.TEXT);
        String texts = TEXTS.stream()
                .map(text -> "(" + Quoting.text(text) + ")")
                .collect(Collectors.joining(", ", " FROM (VALUES ", ") AS texts(cell)"));
        int patterns = Integer.getInteger("patterns", 600);
        int compared = 0;
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            for (int i = 0; i < patterns; i++) {
                String pattern = pattern(1) + "(" + pattern(1) + ")" + pattern(0);
                Expr replaced =
                        (i % 2 == 0 ? Op.REGEX_REPLACE_FIRST : Op.REGEX_REPLACE_ALL).of(cell, pattern, "<\\0:\\1>");
                String sql;
                try {
                    sql = new ExprPrinter(new PostgresDialect(true, true), Map.of(cell, "cell")).print(replaced);
                } catch (DiagnosticException refused) {
                    continue;
                }
                String all = "SELECT md5(string_agg(%s, '|'))" + texts;
                try (ResultSet expected = statement.executeQuery(
                        all.formatted(new ExprPrinter(DuckDbDialect.PLAIN, Map.of(cell, "cell")).print(replaced)))) {
                    expected.next();
                    assertThat(Postgres.rows(all.formatted(sql)))
                            .as("%s as %s", pattern, sql)
                            .containsExactly("(" + expected.getString(1) + ")");
                }
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(patterns / 2);
    }
}
