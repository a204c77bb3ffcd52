package dev.pintail.workspace.schedule;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A line in the user's crontab, which ends in a comment with the job's id. */
record Cron(Program crontab) implements Scheduler {
    @Override
    public String name() {
        return "cron";
    }

    @Override
    public void install(ScheduledJob job) throws IOException {
        Timing timing = job.timing();
        String days = timing.days().stream()
                .map(day -> String.valueOf(day.getValue() % 7))
                .collect(Collectors.joining(","));
        // Cron takes a bare % for a line break, even within quotes.
        String line = timing.time().getMinute() + " "
                + (timing.isHourly() ? "*" : timing.time().getHour()) + " * * " + (days.isEmpty() ? "*" : days)
                + " /bin/sh " + JobLauncher.quoted(JobLauncher.script(job)).replace("%", "\\%") + mark(job) + "\n";
        String others = without(job, read());
        write(others
                + (others.isEmpty() || others.endsWith("\n") ? "" : "\n")
                + new String(line.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1));
    }

    @Override
    public boolean has(ScheduledJob job) throws IOException {
        return read().lines()
                .anyMatch(
                        line -> line.endsWith(mark(job)) && !line.stripLeading().startsWith("#"));
    }

    @Override
    public void remove(ScheduledJob job) throws IOException {
        String all = read();
        if (!without(job, all).equals(all)) {
            write(without(job, all));
        }
    }

    private static String mark(ScheduledJob job) {
        return " # " + job.id();
    }

    private static String without(ScheduledJob job, String lines) {
        return lines.replaceAll("(?md)^.*" + Pattern.quote(mark(job)) + "$\n?", "");
    }

    /** A crontab that cannot be read must not be taken for an empty one, which would then replace it. */
    private String read() throws IOException {
        Program.Reply reply = crontab.call("-l");
        boolean absent =
                reply.code() != 0 && reply.err().matches("(?s).*(no crontab for|can't open '[^']*': No such file).*");
        return absent ? "" : reply.requireSuccess().out();
    }

    private void write(String lines) throws IOException {
        crontab.call(List.of("-"), lines).requireSuccess();
    }
}
