package dev.pintail.step.io;

import dev.pintail.project.Step;
import dev.pintail.step.StepType;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.Parameters;

/** The options of a read that leaves out the files which earlier runs have taken. */
public final class OnlyNew {
    public static final Option<Boolean> ENABLED = Option.flag(
            "only_new",
            "Only new files",
            "A run leaves out the files that a successful run has taken, and that have not changed. A preview shows all files.");
    public static final Option<String> CHANGED_FILES = whenEnabled(Option.of(
                    "changed_files",
                    "Earlier rows of a changed file",
                    ChoiceType.of("ask", "replace", "keep"),
                    "replace removes the rows that the file no longer has. keep leaves them, as for an export that is overwritten each day. ask stops if it matters.")
            .orElse("ask"));
    public static final Option<String> MISSING_FILES = whenEnabled(Option.of(
                    "missing_files",
                    "Files that are gone",
                    ChoiceType.of("ask", "ignore"),
                    "Their rows stay in the output. If new rows would take their place, ask stops, and ignore goes on.")
            .orElse("ask"));
    public static final Option<Boolean> ANY_PARAMETERS = whenEnabled(Option.flag(
            "any_parameters",
            "Whatever the parameters",
            "A file counts as taken even if a run with other parameters took it. Without it, such a run stops."));

    /** An option of the steps that write. */
    public static final Option<Boolean> NEW_ROWS_ONLY = Option.flag(
            "new_rows_only",
            "Only this run's rows",
            "After a read with only_new: the output may be replaced by the rows of just the new and changed files.");

    private OnlyNew() {}

    private static <T> Option<T> whenEnabled(Option<T> option) {
        return new Option<>(
                option.name(),
                option.label(),
                option.type(),
                option.help(),
                false,
                option.fallback(),
                false,
                stored -> stored.containsKey(ENABLED.name()));
    }

    /** Tells from the stored step, without planning it. */
    public static boolean isSet(Step step, Parameters parameters) {
        return step.options().containsKey(ENABLED.name())
                && holds(step, ENABLED, true, parameters)
                && !holds(step, StepType.DISABLED, true, parameters);
    }

    /** Whether a stored option has this value. An unknown parameter in it is left for the planner to report. */
    public static boolean holds(Step step, Option<?> option, Object value, Parameters parameters) {
        return parameters
                .withoutSecrets()
                .expandKnown(String.valueOf(step.options().get(option.name())))
                .equals(value.toString());
    }
}
