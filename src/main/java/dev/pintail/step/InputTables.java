package dev.pintail.step;

import dev.pintail.connector.file.DataFile;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.project.Json;
import dev.pintail.project.Step;
import dev.pintail.step.io.OnlyNew;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands between a plan and the data outside the project, so that a test can record that data and later replay it. */
public interface InputTables {
    /** Reads the real files, databases and servers. */
    InputTables LIVE = new InputTables() {};

    static InputTables of(Probe probe) {
        return probe.remember(InputTables.class, InputTables.class, () -> LIVE);
    }

    /** The step with all its files, whichever of them earlier runs have taken. */
    static Step withAllFiles(Step step) {
        Map<String, @Nullable Object> options = Json.members(step.options());
        Stream.of(OnlyNew.ENABLED, OnlyNew.CHANGED_FILES, OnlyNew.MISSING_FILES, OnlyNew.ANY_PARAMETERS)
                .forEach(option -> options.remove(option.name()));
        return step.withOptions(options);
    }

    /** The step as it is to be planned. */
    default Step adapt(Step step) {
        return step;
    }

    /** Where an input's file, folder or pattern is to be read. */
    default DataFile locate(DataFile input) {
        return input;
    }

    /**
     * The tables that a step gets from outside the project.
     *
     * @param options the stored options that decide which rows those are
     */
    default List<Table> tables(
            LoweringContext step, Map<String, @Nullable Object> options, Supplier<List<Table>> live) {
        return live.get();
    }

    /** The rows of a file that is a part of the project, such as a lookup's table. */
    default Table part(Supplier<Table> live) {
        return live.get();
    }

    /** Throws if a database or a server must not be contacted. */
    default void contact(String place) {}
}
