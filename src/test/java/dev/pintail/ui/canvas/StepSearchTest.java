package dev.pintail.ui.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.step.StepType;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepSearchTest {
    @ParameterizedTest
    @CsvSource({
        "ConcatStep, append",
        "FilterStep, select",
        "FilterColumnMatchStep, selectmatch",
        "JoinOnColumnStep, join",
        "SplitByColumnStep, split",
        "AggregateByColumnStep, aggregate",
        "GroupByAndAggregateStep, aggregate",
        "GroupByColumnStep, groupby",
        "ComputeStep, compute",
        "SortStep, sort",
        "AddClientIdStep, metaaddfield",
        "ProjectionStep, cut",
        "RenameStep, rename",
        "SuffixColumnsStep, suffixcolumns",
        "pivot, recast",
        "unpivot, melt",
        "union, append",
        "vlookup, join",
        "dedupe, distinct",
        "group, aggregate"
    })
    void findsAStepByAnotherToolsName(String query, String type) {
        assertThat(StepSearch.search(query).get(0).name()).isEqualTo(type);
    }

    @Test
    void onlyAnotherToolsNameBringsItsDefaults() {
        StepType theirs = StepSearch.search("JoinOnCol").get(0);
        assertThat(theirs.defaults()).isEqualTo(Map.of("how", "inner", "multiple", true, "sort", true));

        assertThat(StepSearch.search("join").get(0).defaults()).isEmpty();
        assertThat(StepSearch.search("Add client ID").get(0).defaults()).containsEntry("metaname", "client_id");
    }
}
