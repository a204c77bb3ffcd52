package dev.pintail.step.field;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldStepsTest {
    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    @Test
    void aNewColumnGoesWhereItIsToldAndAnOldOneStaysInPlace() {
        assertThat(sandbox.rows("a, b\n1, 2\n", """
                {"type": "addfieldx", "field": "c", "expression": "{a} + {b}", "index": 0},
                {"type": "addfieldx", "field": "a", "expression": "{c} * 2"}""")).isEqualTo("c, a, b\n3, 6, 2\n");
    }

    @Test
    void convertxLeavesOtherRowsAloneAndCannotFailOnThem() {
        assertThat(sandbox.rows("v\n0\n4\nnull\n", """
                {"type": "convertx", "field": "v", "expression": "1 / {v}", "where": "{v}"}""")).isEqualTo("v\n0.0\n0.25\nnull\n");
        assertThat(sandbox.rows("v\n0\n4\n", """
                {"type": "convertx", "field": "v", "expression": "'none'", "where": "not {v}"}""")).isEqualTo("v\n\"none\"\n\"4\"\n");
    }

    @Test
    void splitsAtAPatternAndLeavesTheSurplusAsItWas() {
        assertThat(sandbox.rows("c, z\n\"a , b;c ,d\", 1\n\"\", 2\nnull, 3\n", """
                {"type": "splitfield", "field": "c", "pattern": "\\\\s*([,;])\\\\s*", "newfields": ["x", "c"]}"""))
                .isEqualTo("z, x, c\n1, \"a\", \"b;c ,d\"\n2, \"\", null\n3, null, null\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"|", ".", "("})
    void aSignThatWasMeantLiterallyIsRefused(String pattern) {
        sandbox.file("a.csv", "c\na|b\n");
        assertThat(sandbox.failure(
                        2,
                        afterReading(
                                "a.csv",
                                "{\"type\": \"splitfield\", \"field\": \"c\", \"pattern\": \"" + pattern
                                        + "\", \"newfields\": [\"x\", \"y\"]}")))
                .contains("option 'pattern'", "backslash");
    }
}
