package dev.pintail.workspace.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pintail.Sandbox;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.history.RunHistory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchedulesTest {
    private static final Timing WEEKLY = Timing.of(Timing.Frequency.WEEKLY, "6:05", DayOfWeek.SUNDAY);

    /** Gives a command a spool of its own, and hides the system's jobs from it. */
    private static final String ISOLATED =
            "mount --bind \"$0/spool\" /var/spool/cron/crontabs && mount --bind \"$0/run\" /run"
                    + " && mount --bind \"$0/none\" /etc/cron.d && mount --bind /dev/null /etc/crontab && exec \"$@\"";

    private final List<List<String>> calls = new ArrayList<>();

    @TempDir
    Path folder;

    private Sandbox box;
    private Path project;
    private Path settings;

    @BeforeEach
    void open() {
        box = new Sandbox(folder.resolve("it's 100% \"März\"\n$HOME"))
                .file("in.csv", "n\n1\n")
                .settings("\"parameters\": {\"note\": \"\"}");
        project = box.project(
                        Sandbox.afterReading(
                                "in.csv",
                                "{\"type\": \"addfield\", \"field\": \"note\", \"value\": \"${note}\"}, {\"type\": \"write\", \"path\": \"result.json\"}"))
                .file();
        settings = folder.resolve("Ann's 50% & é $x");
    }

    private Program recording() {
        return (arguments, input) -> {
            calls.add(arguments);
            return new Program.Reply(
                    List.of("/Query", "list", "is-enabled").contains(arguments.get(0)) ? 1 : 0, "", "");
        };
    }

    /** {@code -DwaitForMinute} has cron start the job by its own line, which takes up to a minute. */
    @Test
    void aRealCronRunsTheJobAndKeepsTheOtherLines() throws IOException, InterruptedException {
        assumeTrue(Files.isExecutable(Path.of("/usr/sbin/cron")) && Program.isOnPath("unshare"), "needs Debian's cron");
        for (String name : List.of("spool", "run", "none")) {
            Files.createDirectory(folder.resolve(name));
        }
        Program isolated = Program.named("unshare", "--mount", "sh", "-c", ISOLATED, folder.toString());
        assumeTrue(isolated.call("true").code() == 0, "needs a mount namespace");
        Program crontab = (arguments, input) -> isolated.call(
                Stream.concat(Stream.of("crontab"), arguments.stream()).toList(), input);
        Schedules schedules = new Schedules(settings, new Cron(crontab));
        schedules.remove(schedules.add(project, Map.of(), WEEKLY));
        String others = "MAILTO=\"\"\n# caf\u00e9, not in UTF-8\n\n0 0 30 2 * echo 5\\%  \n";
        crontab.call(List.of("-"), others).requireSuccess();

        String note = "--a 'b' \"c\" 5% $(touch x) `y`\né\\";
        LocalTime soon = LocalTime.now(ZoneId.systemDefault()).plusSeconds(65).truncatedTo(ChronoUnit.MINUTES);
        Timing timing = new Timing(Timing.Frequency.DAILY, soon, DayOfWeek.MONDAY);
        ScheduledJob job = schedules.add(project, Map.of("note", note), timing);
        schedules.add(project, Map.of("note", note), timing);
        assertThat(schedules.list()).containsExactly(new Schedules.Status(job, true, Optional.empty()));
        String lines = crontab.call("-l").out();
        assertThat(lines)
                .startsWith(others + soon.getMinute() + " " + soon.getHour() + " * * * ")
                .hasLineCount(5);
        if (!Boolean.getBoolean("waitForMinute")) {
            crontab.call(List.of("-"), lines.replaceFirst("\\d+ \\d+ \\* \\* \\*", "@reboot"))
                    .requireSuccess();
        }
        Process cron = new ProcessBuilder(
                        "unshare", "--mount", "sh", "-c", ISOLATED, folder.toString(), "/usr/sbin/cron", "-f")
                .start();
        try {
            for (int i = 0;
                    i < 1500
                            && job.lastResult()
                                    .flatMap(ScheduledJob.Result::exitCode)
                                    .isEmpty();
                    i++) {
                Thread.sleep(100);
            }
        } finally {
            cron.destroyForcibly().waitFor();
        }
        ScheduledJob.Result result = schedules.list().get(0).last().orElseThrow();
        assertThat(result.exitCode()).as(result.lines().toString()).contains(0L);
        assertThat(result.lines()).anyMatch(line -> line.contains("Wrote 1 row"));
        assertThat(box.resultRecords().get(0)).containsEntry("note", note);
        assertThat(new RunHistory(ProjectDocument.open(project))
                        .runs()
                        .findFirst()
                        .orElseThrow()
                        .rows())
                .hasSize(3);

        schedules.remove(job);
        assertThat(crontab.call("-l").out()).isEqualTo(others);
        assertThat(schedules.list()).isEmpty();
    }

    @Test
    void aCrontabThatCannotBeReadIsNotReplaced() {
        Schedules schedules = new Schedules(settings, new Cron((arguments, input) -> {
            calls.add(arguments);
            return new Program.Reply(1, "", "You are not allowed to use this program");
        }));
        assertThatThrownBy(() -> schedules.add(project, Map.of(), WEEKLY)).hasMessageContaining("not allowed");
        assertThat(calls).containsOnly(List.of("-l"));
        assertThat(schedules.list()).isEmpty();
    }

    @Test
    void refusesAWrongTimeOrParameter() {
        assertThatThrownBy(() -> Timing.of(Timing.Frequency.DAILY, "24:00", DayOfWeek.MONDAY))
                .hasMessageContaining("no time of day");
        assertThatThrownBy(
                        () -> new Schedules(settings, new Cron(recording())).add(project, Map.of("nite", "x"), WEEKLY))
                .hasMessageContaining("no parameter");
    }

    private static String text(Path xml, String path) throws Exception {
        return XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        path,
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(xml.toFile()));
    }

    @Test
    void describesAJobToTheOtherSchedulers() throws Exception {
        ScheduledJob job = new Schedules(settings, new Launchd(recording(), folder)).add(project, Map.of(), WEEKLY);
        Path plist = folder.resolve(job.id() + ".plist");
        assertThat(text(plist, "//array[1]/string[2]"))
                .isEqualTo(job.folder().resolve("run.sh").toString());
        assertThat(text(plist, "//array[2]")).isEqualTo("Minute5Hour6Weekday0");
        assertThat(calls).contains(List.of("load", "-w", plist.toString()));

        new Schedules(settings, new TaskScheduler(recording())).add(project, Map.of(), WEEKLY);
        Path task = job.folder().resolve("task.xml");
        assertThat(text(task, "//Arguments")).endsWith("\"" + job.folder() + "\"");
        assertThat(text(task, "name(//DaysOfWeek/*)")).isEqualTo("Sunday");

        new Schedules(settings, new SystemdTimers(recording(), folder)).add(project, Map.of(), WEEKLY);
        assertThat(folder.resolve(job.id() + ".timer")).content().contains("OnCalendar=Sun *-*-* 06:05\n");
        assertThat(folder.resolve(job.id() + ".service"))
                .content(StandardCharsets.UTF_8)
                .contains("50%% & é $$x");
    }
}
