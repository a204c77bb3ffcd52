package dev.pintail.workspace.schedule;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/** The system's service that starts jobs. Each acts for the present user, and leaves the user's other jobs alone. */
public interface Scheduler {
    String name();

    void install(ScheduledJob job) throws IOException;

    boolean has(ScheduledJob job) throws IOException;

    void remove(ScheduledJob job) throws IOException;

    static Scheduler ofSystem() {
        String system = System.getProperty("os.name", "");
        Path home = Path.of(System.getProperty("user.home"));
        if (system.startsWith("Windows")) {
            return new TaskScheduler(Program.named("schtasks"));
        } else if (system.startsWith("Mac")) {
            return new Launchd(Program.named("launchctl"), home.resolve("Library/LaunchAgents"));
        } else if (!Program.isOnPath("crontab") && Program.isOnPath("systemctl")) {
            String config = Objects.requireNonNullElse(System.getenv("XDG_CONFIG_HOME"), "");
            return new SystemdTimers(
                    Program.named("systemctl", "--user"),
                    (config.isEmpty() ? home.resolve(".config") : Path.of(config)).resolve("systemd/user"));
        }
        return new Cron(Program.named("crontab"));
    }
}
