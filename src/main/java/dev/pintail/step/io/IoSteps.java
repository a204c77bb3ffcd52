package dev.pintail.step.io;

import dev.pintail.step.StepType;
import java.util.List;

/** The steps that read and write. */
public final class IoSteps {
    public static final List<StepType> ALL =
            List.of(Read.TYPE, ZipLoad.TYPE, ReadDatabase.TYPE, Write.TYPE, WriteDatabase.TYPE, Append.TYPE);

    private IoSteps() {}
}
