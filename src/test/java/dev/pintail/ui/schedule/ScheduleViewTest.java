package dev.pintail.ui.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.ui.shell.WindowTest;
import dev.pintail.workspace.schedule.ScheduledJob;
import dev.pintail.workspace.schedule.Scheduler;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ScheduleViewTest extends WindowTest {
    private static final class InMemory implements Scheduler {
        final List<ScheduledJob> jobs = new CopyOnWriteArrayList<>();

        @Override
        public String name() {
            return "a test";
        }

        @Override
        public void install(ScheduledJob job) {
            jobs.add(job);
        }

        @Override
        public boolean has(ScheduledJob job) {
            return jobs.contains(job);
        }

        @Override
        public void remove(ScheduledJob job) {
            jobs.remove(job);
        }
    }

    @Test
    void addsAJobShowsItsResultAndRemovesIt() {
        sandbox.settings("\"parameters\": {\"shop\": \"A\", \"other\": \"B\"}");
        open(Sandbox.afterReading("ads.csv", ""));
        InMemory scheduler = new InMemory();
        interact(() -> ScheduleView.open(designer, node("#overlay"), scheduler));
        hit(".schedule-parameter");
        push(KeyCode.END).write("1");
        hit("#schedule-add");
        expectText("#schedule-jobs", "test.pintail: Every day at 02:00", "shop = A1", "not run yet");
        assertThat(scheduler.jobs.get(0).parameters()).isEqualTo(Map.of("shop", "A1"));

        scheduler.jobs.get(0).saveResult(Instant.now(), Optional.of(1));
        hit("#schedule-refresh");
        expectText("#schedule-jobs", "Failed, started");
        hit(".schedule-remove");
        eventually(() -> assertThat(scheduler.jobs).isEmpty());
    }
}
