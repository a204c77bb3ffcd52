package dev.pintail.step.code;

import dev.pintail.step.StepType;
import java.util.List;

/** The steps that run code which the user has written. */
public final class CodeSteps {
    public static final List<StepType> ALL = List.of(Transform.TYPE, ConvertFields.TYPE);

    private CodeSteps() {}
}
