package dev.pintail.step.option;

import dev.pintail.plan.Probe;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.project.Step;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What reading a value may need to know. */
public interface ReadContext {
    String option();

    Parameters parameters();

    Path folder();

    /** A path as the project that is being run would give it, which may have called this one. */
    String fromOutermost(String path);

    /** The columns of the table that an option names, or for null of the step's input. */
    Schema columns(@Nullable Option<Table> side);

    Table table(String reference);

    Probe probe();

    List<Step> steps(List<@Nullable Object> stored);

    Options nested(List<Option<?>> declared, Map<String, @Nullable Object> stored);
}
