package dev.pintail.workspace.schedule;

import dev.pintail.engine.output.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** A timer and a service of the user's, for a Linux that has no cron. */
record SystemdTimers(Program systemctl, Path units) implements Scheduler {
    @Override
    public String name() {
        return "systemd";
    }

    @Override
    public void install(ScheduledJob job) throws IOException {
        Timing timing = job.timing();
        String script =
                JobLauncher.script(job).replace("\"", "\\\"").replace("%", "%%").replace("$", "$$");
        String days = timing.days().stream()
                .map(day -> Timing.name(day).substring(0, 3))
                .collect(Collectors.joining(","));
        String time = timing.isHourly()
                ? "*" + timing.time().toString().substring(2)
                : timing.time().toString();
        AtomicFiles.write(
                units.resolve(job.id() + ".service"),
                "[Service]\nType=oneshot\nExecStart=/bin/sh \"" + script + "\"\n");
        AtomicFiles.write(
                units.resolve(timer(job)),
                "[Timer]\nOnCalendar=" + (days + " *-*-* " + time).strip()
                        + "\nPersistent=true\n\n[Install]\nWantedBy=timers.target\n");
        systemctl.call("daemon-reload").requireSuccess();
        systemctl.call("enable", "--now", timer(job)).requireSuccess();
    }

    private static String timer(ScheduledJob job) {
        return job.id() + ".timer";
    }

    @Override
    public boolean has(ScheduledJob job) throws IOException {
        return systemctl.call("is-enabled", timer(job)).code() == 0;
    }

    @Override
    public void remove(ScheduledJob job) throws IOException {
        if (has(job)) {
            systemctl.call("disable", "--now", timer(job)).requireSuccess();
        }
        Files.deleteIfExists(units.resolve(timer(job)));
        Files.deleteIfExists(units.resolve(job.id() + ".service"));
    }
}
