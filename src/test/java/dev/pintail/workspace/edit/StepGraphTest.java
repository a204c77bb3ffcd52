package dev.pintail.workspace.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.Tables;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.assist.StepTemplate;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StepGraphTest {
    private static final ProjectDocument DOCUMENT = ProjectDocument.parse("""
            {"steps": [
              {"id": "a", "type": "read", "path": "data/a.csv"}, {"id": "s", "type": "select"},
              {"id": "j", "type": "join", "right": "s.rest"}]}""", Path.of("/projects/one/p.pintail"));
    private static final Project PROJECT = DOCUMENT.project();

    @Test
    void deletingAStepHealsTheChainAndCutsItsOtherWires() {
        assertThat(StepGraph.wires(StepGraph.delete(PROJECT, "s")))
                .containsExactly(new Wire(Port.main("a"), "j", Wire.INPUT));
    }

    @Test
    void renamingAStepKeepsItsWires() {
        assertThat(StepGraph.wires(StepGraph.rename(PROJECT, "s", "big")))
                .containsExactly(
                        new Wire(Port.main("a"), "big", Wire.INPUT),
                        new Wire(Port.main("big"), "j", Wire.INPUT),
                        new Wire(new Port("big", "rest"), "j", "right"));
        assertThatThrownBy(() -> StepGraph.rename(PROJECT, "s", "a")).hasMessageContaining("name of its own");
    }

    @Test
    void noWireMakesALoop() {
        assertThatThrownBy(() -> StepGraph.connect(PROJECT, new Wire(Port.main("j"), "s", Wire.INPUT)))
                .hasMessageContaining("loop");
        assertThat(StepGraph.feeds(PROJECT, "s")).containsExactly("a");
    }

    @Test
    void aMovedProjectStillLeadsToItsFiles() {
        assertThat(DOCUMENT.movedTo(Path.of("/projects/two/p.pintail"))
                        .project()
                        .steps()
                        .get(0)
                        .options())
                .containsEntry("path", "../one/data/a.csv");
    }

    private static Project project(String members) {
        return ProjectDocument.parse(Tables.json("{" + members + "}"), Path.of("/projects/one/p.pintail"))
                .project();
    }

    @Test
    void anInputThatTakesSeveralWiresKeepsTheOthers() {
        Project project = project(
                "'steps': [{'id': 'a', 'type': 'read'}, {'id': 'b', 'type': 'read'}, {'id': 'all', 'type': 'append', 'tables': ['a']}]");
        Project both = StepGraph.connect(project, new Wire(Port.main("b"), "all", "tables"));
        assertThat(StepGraph.wires(both)).hasSize(3);
        assertThat(StepGraph.disconnect(both, new Wire(Port.main("a"), "all", "tables"))
                        .step("all")
                        .orElseThrow()
                        .options())
                .containsEntry("tables", List.of("b"));
    }

    @Test
    void renamingAStepReachesLookupsAndNestedSteps() {
        String members =
                "'lookups': {'1': {'input': 'X', 'key': 'k'}}, 'steps': [{'id': 'X', 'type': 'read'}, {'type': 'if', 'then': [{'type': 'join', 'right': 'X'}]}]";
        assertThat(StepGraph.rename(project(members), "X", "Y")).isEqualTo(project(members.replace("X", "Y")));
    }

    @Test
    void aColumnsNewNameIsFollowedOnlyWhereItIsThatColumn() {
        String members = """
            'steps': [{'id': 'other', 'type': 'read'}, {'type': 'read'}, {'id': 'here', 'type': 'rename', 'names': {'a': 'b'}},
              {'type': 'select', 'where': '{X} != `{a}` and {ab}'},
              {'type': 'join', 'right': 'other', 'left_keys': ['X'], 'right_keys': ['a']},
              {'type': 'aggregate', 'rules': [{'field': 'X', 'function': 'sum'}]},
              {'type': 'rename', 'names': {'X': 'c'}}, {'type': 'addfield', 'field': 'a'}]""";
        assertThat(StepGraph.renameColumn(project(members.replace("X", "a")), "here", "a", "b"))
                .isEqualTo(project(members.replace("X", "b")));
    }

    @Test
    void onlyStepsThatReachNoOutputCheckOrLookupAreWithoutOutput() {
        String members = """
                'lookups': {'1': {'input': 'table', 'key': 'k'}},
                'steps': [{'id': 'table', 'type': 'read'}, {'id': 'a', 'type': 'read'}, {'id': 'w', 'type': 'write'},
                {'id': 'late', 'type': 'sort'}, {'id': 'off', 'type': 'write', 'disabled': true},
                {'id': 'check', 'type': 'verifyunique', 'input': 'a'}]""";
        assertThat(StepGraph.withoutOutput(project(members))).containsExactly("late", "off");
    }

    @Test
    void swappedNamesAreFollowedInFormulasAndInPython() {
        String members = """
                'steps': [{'type': 'read'}, {'id': 'r', 'type': 'rename', 'names': {'x': 'A', 'y': 'B'}},
                {'type': 'select', 'where': ['=[A]>[@B]', '{A} > B']}]""";
        Project old = project(members.replace("A", "p").replace("B", "q"));
        Project now = project(members.replace("A", "q").replace("B", "p"));
        Step edited = now.step("r").orElseThrow();
        RenamedColumns renamed = RenamedColumns.between(old.step("r").orElseThrow(), edited);
        assertThat(renamed.followedIn(old.change("r", step -> edited))
                        .steps()
                        .get(2)
                        .options())
                .containsEntry("where", List.of("=[q]>[@[p]]", "{q} > p"));
    }

    @Test
    void aNewBranchFollowsTheEarlierOnes() {
        Project project = Project.EMPTY.add(new Step("pairs", "compare", null, Map.of()));
        for (String port : List.of("only_left", "only_right")) {
            project = StepTemplate.of("write").insert(project, new Port("pairs", port), port);
        }
        assertThat(project.ids()).containsExactly("pairs", "only_left", "only_right");
    }
}
