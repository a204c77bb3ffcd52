package dev.pintail.workspace.schedule;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;

/** A task on Windows. It runs while the user is logged on, so it needs no password. */
record TaskScheduler(Program schtasks) implements Scheduler {
    @Override
    public String name() {
        return "Task Scheduler";
    }

    @Override
    public void install(ScheduledJob job) throws IOException {
        Timing timing = job.timing();
        List<String> command = JobLauncher.command(job, "javaw.exe");
        if (command.stream().anyMatch(word -> word.indexOf('%') != word.lastIndexOf('%'))) {
            throw new IOException(
                    "it would take a part of the path of Pintail or its settings, between two percent signs, for a variable");
        }
        String days =
                timing.days().stream().map(day -> "<" + Timing.name(day) + "/>").collect(Collectors.joining());
        String repetition =
                timing.isHourly() ? "<Repetition><Interval>PT1H</Interval><Duration>P1D</Duration></Repetition>" : "";
        String calendar = days.isEmpty()
                ? "<ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay>"
                : "<ScheduleByWeek><DaysOfWeek>" + days
                        + "</DaysOfWeek><WeeksInterval>1</WeeksInterval></ScheduleByWeek>";
        // A Windows path holds no quote, and none of these ends in a backslash.
        String arguments =
                command.stream().skip(1).map(word -> '"' + word + '"').collect(Collectors.joining(" "));
        Path file = job.folder().resolve("task.xml");
        Files.writeString(
                file,
                """
                <?xml version="1.0" encoding="UTF-16"?>
                <Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
                  <Triggers>
                    <CalendarTrigger>%s<StartBoundary>%sT%s:00</StartBoundary>%s</CalendarTrigger>
                  </Triggers>
                  <Settings>
                    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
                    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
                    <StartWhenAvailable>true</StartWhenAvailable>
                  </Settings>
                  <Actions>
                    <Exec><Command>"%s"</Command><Arguments>%s</Arguments></Exec>
                  </Actions>
                </Task>
                """.formatted(
                                repetition,
                                LocalDate.now(ZoneId.systemDefault()),
                                timing.isHourly() ? timing.time().withHour(0) : timing.time(),
                                calendar,
                                JobLauncher.xml(command.get(0)),
                                JobLauncher.xml(arguments)),
                Charset.forName("x-UTF-16LE-BOM"));
        schtasks.call("/Create", "/F", "/TN", job.id(), "/XML", file.toString()).requireSuccess();
    }

    @Override
    public boolean has(ScheduledJob job) throws IOException {
        return schtasks.call("/Query", "/TN", job.id()).code() == 0;
    }

    @Override
    public void remove(ScheduledJob job) throws IOException {
        if (has(job)) {
            schtasks.call("/Delete", "/F", "/TN", job.id()).requireSuccess();
        }
    }
}
