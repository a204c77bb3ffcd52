package dev.pintail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.workspace.StepReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsTest {
    static Stream<org.junit.jupiter.params.provider.Arguments> pages() {
        return Stream.of(
                org.junit.jupiter.params.provider.Arguments.of("docs/steps.md", StepReference.steps()),
                org.junit.jupiter.params.provider.Arguments.of(
                        "docs/formula-functions.md", StepReference.formulaFunctions()),
                org.junit.jupiter.params.provider.Arguments.of("docs/functions.md", StepReference.functions()),
                org.junit.jupiter.params.provider.Arguments.of("docs/spark-support.md", StepReference.sparkSupport()),
                org.junit.jupiter.params.provider.Arguments.of(
                        "docs/postgres-support.md", StepReference.postgresSupport()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void aGeneratedPageIsCurrent(String page, String content) throws IOException {
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(Path.of(page), content);
        }
        assertThat(Files.readString(Path.of(page)))
                .as("run: mvn test -Dtest=DocsTest -Dregenerate")
                .isEqualTo(content);
    }
}
