package dev.pintail.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.sql.SQLException;

/** Runs steps on small tables that are written on one line: rows between " / ", and ' for JSON's quotes. */
public final class Tables {
    private Tables() {}

    /** A backtick stands for an apostrophe. */
    public static String json(String text) {
        return text.replace('\'', '"').replace('`', '\'');
    }

    /**
     * @param expected the rows, which an exported script must give too; or "exit N: " and words of the message, with
     *     " & " between them
     */
    public static void check(Sandbox sandbox, String input, String steps, String expected) throws SQLException {
        sandbox.table("in.json", json(input).replace(" / ", "\n"));
        String all = Sandbox.afterReading("in.json", json(steps));
        if (expected.startsWith("exit ")) {
            assertThat(sandbox.failure(expected.charAt(5) - '0', all))
                    .contains(expected.substring(8).split(" & "));
            return;
        }
        assertThat(line(sandbox.rows(all))).isEqualTo(expected);
        sandbox.file("result.json", "").export().succeeds();
        sandbox.runScript();
        assertThat(line(sandbox.result())).as("exported").isEqualTo(expected);
    }

    public static String line(String table) {
        return table.isEmpty() ? "no rows" : table.strip().replace("\n", " / ").replace('"', '\'');
    }
}
