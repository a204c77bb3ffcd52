package dev.pintail.ui.shell;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class DraftRecoveryTest extends WindowTest {
    private static final String TIDY =
            "{\"id\": \"tidy\", \"type\": \"convertx\", \"field\": \"Campaign\", \"expression\": \"{Campaign}\"}";

    private void restart() {
        interact(() -> {
            closeWindow();
            openWindow();
        });
    }

    @Test
    void unsavedWorkIsOfferedAtTheNextStart() throws IOException {
        open(afterReading("ads.csv", TIDY));
        clickOn("#option-expression").push(KeyCode.END).write("[1]");
        restart();
        hit("Restore them");
        expectRows("after", "B|3", "e|12", "R|4");
        assertThat(sandbox.read("test.pintail")).doesNotContain("[1]");
        clickOn("#save");
        restart();
        assertThat(sandbox.read("test.pintail")).contains("{Campaign}[1]");
        try (Stream<Path> files = Files.list(config)) {
            assertThat(files.map(file -> file.getFileName().toString())).containsExactly("settings.json");
        }
    }

    @Test
    void theThemeThePanesAndRecentProjectsAreRemembered() {
        open(afterReading("ads.csv", TIDY));
        clickOn("#theme");
        Callable<Double> width = () -> node("#paletteSlot").getLayoutBounds().getWidth();
        drag(onCanvas(-2, 100)).dropBy(70, 0);
        double dragged = onFx(width);
        assertThat(dragged).isGreaterThan(260);
        restart();
        assertThat(onFx(javafx.application.Application::getUserAgentStylesheet)).contains("dark");
        hit("test.pintail");
        expectRows("after", " Brand_DE |3", "Generic|12", "BRAND_de|4");
        assertThat(onFx(width)).isCloseTo(dragged, within(2.0));
    }

    @Test
    void changesOnDiskAreNoticedAndNeverOverwrittenUnasked() {
        open(afterReading("ads.csv", TIDY));
        settle();
        sandbox.file("ads.csv", "Campaign,Clicks\nNew,1\n");
        expectText("#notices", "ads.csv has changed on disk");
        expectRows("after", "New|1");

        sandbox.project(afterReading("ads.csv", TIDY.replace("{Campaign}", "{Campaign}.upper()")));
        clickOn("#save");
        assertThat(sandbox.read("test.pintail")).contains("upper");
        hit("Load theirs");
        expectRows("after", "NEW|1");
    }

    @Test
    void aDatabaseIsContactedOnlyOnceTheUserHasAgreed() {
        open("""
                {"type": "readdb", "url": "jdbc:sqlite::memory:", "query": "SELECT 'Brand' AS Campaign, 7 AS Clicks"}""");
        settle();
        expectText("#notices", "must contact", "sqlite");
        expectRows("after");
        assertThat(sandbox.call("preview").err()).contains("until you agree");
        assertThat(sandbox.call("preview", "--connect").succeeds().out()).contains("Brand");
        hit("Allow");
        expectRows("after", "Brand|7");
        interact(() -> window.open(sandbox.path("test.pintail")));
        expectText("#notices", "must contact");
    }

    @Test
    void aSampleOpensAsTheUsersOwnCopyAndWritesNothing() {
        hit("Campaign spend");
        expectText("#tally-ads", "120");
        settle();
        assertThat(config.resolve("samples/campaign-spend/data/ads.csv")).exists();
        assertThat(config.resolve("samples/campaign-spend/out")).doesNotExist();
    }
}
