package dev.pintail.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "zq7'k\"\\é\n$1😀x",
                "ZQ7'K\"\\É\n$1😀X",
                "zq7''k\"\\\\é\\n$1😀x",
                "zq7'k\\\"\\\\\\u00e9\\n$1\\ud83d\\ude00x",
                "zq7%27k%22%5C%C3%A9%0A%241%F0%9F%98%80x"
            })
    void aSecretIsMaskedInEverySpelling(String spelt) {
        Secrets.register("zq7'k\"\\é\n$1😀x");
        assertThat(Diagnostic.failed("(" + spelt + ")").withHint(spelt).advice())
                .isEqualTo("(***) ***");
        assertThat(Secrets.mask("a zq7'k… b")).isEqualTo("a ***… b");
    }
}
