package dev.pintail.sql.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledIfSystemProperty(named = Spark.JARS, matches = ".+")
class SparkHiddenFilesTest {
    private static final String ROWS = "k,v\na,1\n";

    @TempDir
    private Path folder;

    private Sandbox project(String pattern, String output, String today) {
        Sandbox sandbox = new Sandbox(folder).file(today, ROWS);
        sandbox.project(Tables.json(
                "{'type': 'read', 'path': '" + pattern + "'}, {'type': 'write', 'path': '" + output + "'}"));
        return sandbox;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            m/*.csv         | m/b.csv       | m/_notes.txt     | m/_late.CSV
            m{1},x/*.csv    | m{1},x/b.csv  | m{1},x/_SUCCESS  | m{1},x/_late.csv
            m/*/sales.csv   | m/a/sales.csv | m/_sales.csv     | m/_b/sales.csv
            m/*/*.csv       | m/a/b.csv     | m/a/.b.csv       | m/.c/b.csv
            m/day*/*.csv    | m/day1/b.csv  | m/_day2/b.csv    | m/day2/_b.csv
            m/**/*.csv      | m/a/b.csv     | m/a/_SUCCESS     | m/c/_d/e/f.csv
            m/**/*.csv      | m/b.csv       | m/_log/0.json    | m/1/2/3/4/5/_6.csv
            """)
    void stopsAtAFileThatOnlyARunWouldRead(String pattern, String today, String harmless, String hidden) {
        Sandbox sandbox = project(pattern, "out/o.csv", today).file(harmless, ROWS);
        assertThat(Spark.run(sandbox)).isEmpty();
        sandbox.file(hidden, ROWS)
                .call("run", "--trial", sandbox.path("trial").toString())
                .succeeds();
        assertThat(Spark.runAgain(sandbox))
                .contains("Wrong basePath")
                .containsPattern("root path: .*(_late|_b|[.]c|_d|/3)");
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, true", "true, true"})
    void stopsWhateverPathsAreAbsolute(boolean input, boolean output) {
        Sandbox sandbox =
                project((input ? folder + "/" : "") + "m", (output ? folder + "/" : "") + "out/o.csv", "m/b.csv");
        assertThat(Spark.run(sandbox)).isEmpty();
        assertThat(Spark.runAgain(sandbox.file("m/_late.csv", ROWS))).contains("m/_late.csv");
    }

    @Test
    void checksNothingWhereThePatternCannotMatchSuchAName() {
        Sandbox sandbox = project("m/day*.csv", "o.csv", "m/day1.csv").file("m/_day2.csv", ROWS);
        assertThat(Spark.run(sandbox)).isEmpty();
        assertThat(sandbox.read("spark.sql")).doesNotContain("basePath");
    }
}
