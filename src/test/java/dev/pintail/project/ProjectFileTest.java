package dev.pintail.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.workspace.ProjectDocument;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectFileTest {
    private static final ProjectFile FORMAT = new ProjectFile("read"::equals);

    @Test
    void anInputDefaultsToTheStepAboveAndAnIdToTheType() {
        Project project = FORMAT.parse("""
                {"steps": [{"type": "read"}, {"type": "cut"}, {"type": "read"}, {"id": "cut", "type": "cut", "input": "read.rest"}]}""");
        assertThat(project.steps())
                .extracting(Step::id, Step::input)
                .containsExactly(
                        tuple("read", null), tuple("cut_2", "read"), tuple("read_2", null), tuple("cut", "read.rest"));
    }

    @Test
    void whatIsUnknownOrHalfSetSurvivesASave() {
        String text = """
                {
                  "format": 1,
                  "future": {
                    "a": 1.50
                  },
                  "steps": [
                    {"id": "a", "type": "teleport", "to": [1, null, {"x": "é"}], "errors": 7},
                    {"id": "b", "type": "cut", "input": null}
                  ],
                  "layout": {
                    "b": [10, -20]
                  }
                }
                """;
        assertThat(ProjectDocument.parse(text, Path.of("a.pintail")).text()).isEqualTo(text);
    }

    @Test
    void savesOptionsInTheirDeclaredOrderWithoutDefaults() {
        assertThat(ProjectDocument.parse("""
                {"steps": [{"errors": "strict", "keys": ["k"], "how": "left", "right": "r", "type": "join"}]}""", Path.of("a.pintail")).text())
                .contains("{\"id\": \"join\", \"type\": \"join\", \"right\": \"r\", \"keys\": [\"k\"]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"steps": [{"type": "read"} {"type": "cut"}]}  | line 1, column 29
            {"steps": [                                    | not valid JSON
            {"format": 2, "steps": []}                     | later Pintail
            []                                             | no list of steps
            {"steps": [{"id": "a"}, {"id": "a"}]}          | two steps with the id 'a'
            {"steps": [7]}                                 | has 7 as step 1
            """)
    void saysWhyAFileIsNoProject(String text, String message) {
        assertThatThrownBy(() -> FORMAT.parse(text))
                .isInstanceOf(DiagnosticException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("Source");
    }

    @Provide
    Arbitrary<List<String>> names() {
        return Arbitraries.strings()
                .withChars("ab.\"\\\n é{}")
                .ofMinLength(1)
                .ofMaxLength(60)
                .list()
                .uniqueElements()
                .ofMinSize(1)
                .ofMaxSize(6);
    }

    @Property(seed = "1", tries = 200)
    void anyWiringReadsBackTheSame(@ForAll("names") List<String> ids, @ForAll long seed) {
        Random random = new Random(seed);
        Project project = Project.EMPTY;
        for (String id : ids) {
            String input = random.nextInt(3) == 0 ? null : ids.get(random.nextInt(ids.size()));
            project = project.add(new Step(id, random.nextBoolean() ? "read" : "cut", input, Map.of("fields", ids)))
                    .place(Map.of(id, new Position(random.nextInt(), 0)));
        }
        assertThat(FORMAT.parse(FORMAT.text(project))).isEqualTo(project);
    }
}
