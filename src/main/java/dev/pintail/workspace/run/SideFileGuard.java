package dev.pintail.workspace.run;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Output;
import dev.pintail.step.FileUse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps a run from writing over the files that its steps use beside their tables. */
public final class SideFileGuard {
    private SideFileGuard() {}

    public static List<Diagnostic> conflicts(List<FileUse> uses, List<Output> outputs) {
        List<Diagnostic> conflicts = new ArrayList<>();
        Map<Path, String> rewriters = new HashMap<>();
        for (FileUse use : uses) {
            Path file = OverwriteGuard.real(use.file().path());
            String name = Wording.quote(use.file().shown());
            outputs.stream()
                    .filter(output -> output.format() instanceof Output.Csv
                            && OverwriteGuard.real(output.path()).equals(file))
                    .forEach(output -> conflicts.add(
                            Diagnostic.invalid(name + " is read by step " + Wording.quote(use.step()) + ".")
                                    .withHint("Write to another file.")
                                    .inOption("path")
                                    .inStep(output.step())));
            String other = use.rewritten() ? rewriters.putIfAbsent(file, use.step()) : null;
            if (other != null) {
                conflicts.add(Diagnostic.invalid("Step " + Wording.quote(other) + " adds entries to " + name + " too.")
                        .withHint("Let only one of them add entries.")
                        .inStep(use.step()));
            }
        }
        return conflicts;
    }
}
