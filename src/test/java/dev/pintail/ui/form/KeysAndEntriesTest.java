package dev.pintail.ui.form;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.project.Json;
import dev.pintail.ui.shell.WindowTest;
import org.junit.jupiter.api.Test;

class KeysAndEntriesTest extends WindowTest {
    private void openJoin() {
        sandbox.file("owners.csv", "Id,Name,Owner\n3,Generic,Ann\n4,brand_de,Bo\n");
        open("{\"id\": \"owners\", \"type\": \"read\", \"path\": \"owners.csv\"}, "
                + afterReading(
                        "ads.csv",
                        "{\"id\": \"j\", \"type\": \"join\", \"right\": \"owners\", \"fields\": [\"Owner\"]}"));
        select("j");
    }

    @Test
    void theLikeliestKeysAndALooseMatchAreButtons() {
        openJoin();
        expectText("#form .fix", "Match 'Campaign' to 'Name'");
        hit("#form .fix");
        expectRows("after", " Brand_DE |3|null|null", "Generic|12|Generic|Ann", "BRAND_de|4|null|null");
        expectText("#form", "2 left rows fail to match only through case, accents or spacing.");
        settle();
        expectText("#form .fix", "Ignore case, accents and spacing");
        hit("#form .fix");
        expectRows("after", " Brand_DE |3|brand_de|Bo", "Generic|12|Generic|Ann", "BRAND_de|4|brand_de|Bo");
    }

    @Test
    void keysArePickedAsPairs() {
        openJoin();
        pick("#option-keys .left-key", "Clicks");
        pick("#option-keys .right-key", "Id");
        expectRows("after", " Brand_DE |3|3|Ann", "Generic|12|null|null", "BRAND_de|4|4|Bo");
    }

    @Test
    void aMapTakesEntriesWithNoFile() {
        sandbox.file("ads.csv", "Source\ntv\nfb\nfb\n");
        open(afterReading("ads.csv", "{\"id\": \"m\", \"type\": \"map\", \"source\": \"Source\"}"));
        select("m");
        expectText("#option-entries .unmapped", "2 × 'fb'|1 × 'tv'");
        clickOn("#option-entries .unmapped .text-field").write("Meta\nTV\n");
        expectRows("after", "TV", "Meta", "Meta");
        assertThat(onFx(() -> Json.oneLine(designer.project()
                        .selectedStep()
                        .orElseThrow()
                        .options()
                        .get("entries"))))
                .isEqualTo("[{\"match\": \"fb\", \"value\": \"Meta\"}, {\"match\": \"tv\", \"value\": \"TV\"}]");
    }
}
