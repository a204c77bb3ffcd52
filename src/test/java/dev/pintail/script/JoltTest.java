package dev.pintail.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.step.Tables;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JoltTest {
    private static String answer(String chain, String record) {
        return new Jolt(Tables.json(chain), Map.of("rate", 5, "tags", List.of("a")))
                .answers(List.of(Tables.json("[" + record + "]")))
                .replace('"', '\'');
    }

    @Test
    void aLongIdIsWholeAsAKeyAndStaysANumber() {
        assertThat(answer(
                        "[{'operation': 'shift', 'spec': {'id': 'by.@(1,id).id', 'text': 'text'}}]",
                        "{'id': 9876543210, 'text': '9876543210'}"))
                .isEqualTo("[{'by':{'9876543210':{'id':9876543210}},'text':'9876543210'}]");
    }

    @Test
    void theArgumentsAreTheContext() {
        assertThat(answer(
                        "[{'operation': 'modify-overwrite-beta', 'spec': {'sum': '=intSum(@(1,n),^rate)', 'tags': '^tags'}}]",
                        "{'n': 2}"))
                .isEqualTo("[{'n':2,'sum':7,'tags':['a']}]");
    }

    @Test
    void anOperationThatMatchesNothingHandsOnNoRecord() {
        assertThat(answer("[{'operation': 'shift', 'spec': {'x': 'y'}}, {'operation': 'sort'}]", "{'n': 2}"))
                .isEqualTo("[]");
    }
}
