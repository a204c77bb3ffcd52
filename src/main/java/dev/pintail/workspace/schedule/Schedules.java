package dev.pintail.workspace.schedule;

import dev.pintail.connector.saved.SettingsFolder;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.history.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/** The user's scheduled jobs, of all projects. */
public final class Schedules {
    private static final String PREFIX = "pintail-";

    private final Path settings;
    private final Path jobs;
    private final Scheduler scheduler;

    /** @param installed false if the user has removed it from the scheduler, or turned it off there */
    public record Status(ScheduledJob job, boolean installed, Optional<ScheduledJob.Result> last) {}

    public Schedules(Path settings, Scheduler scheduler) {
        this.settings = settings.toAbsolutePath();
        this.jobs = this.settings.resolve("jobs");
        this.scheduler = scheduler;
    }

    public String schedulerName() {
        return scheduler.name();
    }

    /** Where a job gets the variables that hold secrets. Empty on Windows, where it has the user's own. */
    public Optional<Path> environmentFile() {
        return scheduler instanceof TaskScheduler
                ? Optional.empty()
                : Optional.of(jobs.resolve(JobLauncher.ENVIRONMENT));
    }

    public List<Status> list() {
        List<Status> all = new ArrayList<>();
        for (String id : new StateFolder(jobs).names(PREFIX)) {
            ScheduledJob job = ScheduledJob.read(jobs.resolve(id));
            try {
                all.add(new Status(job, scheduler.has(job), job.lastResult()));
            } catch (IOException e) {
                throw refused("list the jobs", e);
            }
        }
        return all;
    }

    /** A job runs the project's file as it is at that time. The same job is not added twice. */
    public ScheduledJob add(Path project, Map<String, String> parameters, Timing timing) {
        // Refuses a secret, and a value of the wrong type.
        ProjectDocument document = ProjectDocument.open(project).withParameters(parameters);
        String id = PREFIX
                + StateFolder.digest(List.of(document.file(), StateFolder.parameters(document), timing.describe()));
        ScheduledJob job = new ScheduledJob(jobs.resolve(id), document.file(), parameters, timing);
        boolean known = Files.exists(job.folder());
        try {
            SettingsFolder.create(settings);
            SettingsFolder.create(jobs);
            job.save();
            // Pintail may have moved since it was added.
            scheduler.remove(job);
            scheduler.install(job);
        } catch (IOException e) {
            if (!known) {
                FileUtils.deleteQuietly(job.folder().toFile());
            }
            throw refused("add the job", e);
        }
        // Starts the history. A folder that cannot be written simply has none.
        StateFolder.of(document).path().toFile().mkdir();
        return job;
    }

    public void remove(ScheduledJob job) {
        try {
            scheduler.remove(job);
            FileUtils.deleteDirectory(job.folder().toFile());
        } catch (IOException e) {
            throw refused("remove the job", e);
        }
    }

    private DiagnosticException refused(String action, IOException e) {
        return Diagnostic.failed(
                        "Pintail could not " + action + " with " + scheduler.name() + ": " + Wording.cause(e) + ".")
                .error();
    }
}
