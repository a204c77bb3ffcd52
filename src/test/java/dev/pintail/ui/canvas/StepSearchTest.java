package dev.pintail.ui.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.row.Select;
import dev.pintail.step.row.SelectByCell;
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
        "group, aggregate",
        "conditional, cases",
        "if, cases",
        "add conditional column, cases",
        "upper, clean",
        "UPPERCASE, clean",
        "trim, clean",
        "index, rownumber",
        "bin, bin",
        "round, round",
        "duplicates, distinct",
        "duplicate, distinct",
        "dupl, distinct",
        "duplicats, distinct",
        "remove duplicates, distinct",
        "filter, select",
        "remove blank rows, select",
        "replace, replace",
        "split, splitfield",
        "text to columns, splitfield",
        "concatenate, mergecolumn",
        "sort, sort",
        "top, top",
        "quarter, datepart",
        "formula, addfieldx",
        "custom column, addfieldx",
        "delete column, cutout",
        "fill down, filldown",
        "change type, convertnumbers",
        "merge queries, join",
        "sumif, aggregate",
        "pivot table, recast",
        "rank, window",
        "save, write",
        "open, read",
        "selectgt, selectgt"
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

    @Test
    void listsOneFilterAndFindsTheOthersOnlyByName() {
        assertThat(StepSearch.search("")).contains(Select.TYPE).doesNotContainAnyElementsOf(SelectByCell.ALL);
        assertThat(StepSearch.search("keep rows")).doesNotContainAnyElementsOf(SelectByCell.ALL);
        assertThat(Steps.all())
                .allSatisfy(type -> assertThat(StepSearch.search(type.name()))
                        .extracting(StepType::name)
                        .contains(type.name()));
    }

    @Test
    void aChoiceThatIsSearchedForIsMade() {
        assertThat(StepSearch.search("upper case").get(0).defaults()).isEqualTo(Map.of("case", "upper"));
        assertThat(StepSearch.search("replace"))
                .allSatisfy(type -> assertThat(type.defaults()).doesNotContainKey("mode"));
    }
}
