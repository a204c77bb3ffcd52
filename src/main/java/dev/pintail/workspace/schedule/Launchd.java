package dev.pintail.workspace.schedule;

import dev.pintail.engine.output.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A launch agent of the user's, on macOS. */
record Launchd(Program launchctl, Path agents) implements Scheduler {
    @Override
    public String name() {
        return "launchd";
    }

    @Override
    public void install(ScheduledJob job) throws IOException {
        Timing timing = job.timing();
        String time = entry("Minute", timing.time().getMinute())
                + (timing.isHourly() ? "" : entry("Hour", timing.time().getHour()));
        List<String> starts = timing.days().isEmpty()
                ? List.of(time)
                : timing.days().stream()
                        .map(day -> time + entry("Weekday", day.getValue() % 7))
                        .toList();
        AtomicFiles.write(file(job), """
                <?xml version="1.0" encoding="UTF-8"?>
                <plist version="1.0">
                <dict>
                  <key>Label</key><string>%s</string>
                  <key>ProgramArguments</key><array><string>/bin/sh</string><string>%s</string></array>
                  <key>StartCalendarInterval</key><array><dict>%s</dict></array>
                </dict>
                </plist>
                """.formatted(
                        job.id(), JobLauncher.xml(JobLauncher.script(job)), String.join("</dict><dict>", starts)));
        launchctl.call("load", "-w", file(job).toString()).requireSuccess();
    }

    private static String entry(String key, int value) {
        return "<key>" + key + "</key><integer>" + value + "</integer>";
    }

    private Path file(ScheduledJob job) {
        return agents.resolve(job.id() + ".plist");
    }

    @Override
    public boolean has(ScheduledJob job) throws IOException {
        return launchctl.call("list", job.id()).code() == 0;
    }

    @Override
    public void remove(ScheduledJob job) throws IOException {
        if (has(job)) {
            launchctl.call("remove", job.id()).requireSuccess();
        }
        Files.deleteIfExists(file(job));
    }
}
