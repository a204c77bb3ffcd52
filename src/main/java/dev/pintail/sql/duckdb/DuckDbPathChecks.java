package dev.pintail.sql.duckdb;

import dev.pintail.plan.Output;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.Quoting;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The checks that keep a script from replacing any file but its outputs, whatever its parameters are. Paths are SQL. */
final class DuckDbPathChecks {
    private static final String IDENTITY = "(lower(parse_filename(filename)), size, last_modified)";

    /** DuckDB writes the file f under this name first. */
    private static final String STAGED = "regexp_replace(f, '[^/]*$', 'tmp_\\0')";

    private final ExportPrinter script;
    private final Set<String> inputs = new LinkedHashSet<>();
    private final List<String> inputLists = new ArrayList<>();
    private final List<String> outputs = new ArrayList<>();
    private final List<String> outputLists = new ArrayList<>();

    DuckDbPathChecks(ExportPrinter script) {
        this.script = script;
    }

    void addInput(String path) {
        inputs.add(path);
    }

    void addInputs(String list) {
        inputLists.add(list);
    }

    void addOutput(String path) {
        outputs.add(path);
    }

    void addOutputs(String list) {
        outputLists.add(list);
    }

    /** The list of all files that are read. */
    String inputs() {
        return all(List.copyOf(inputs), inputLists);
    }

    private static String all(List<String> paths, List<String> lists) {
        return Stream.concat(
                        Stream.of("[" + String.join(", ", paths) + "]")
                                .filter(list -> !paths.isEmpty() || lists.isEmpty()),
                        lists.stream())
                .collect(Collectors.joining(" || "));
    }

    /** Another value of a parameter must not make a pattern of a path, or change its format. */
    void checkForm(String step, String shown, String path) {
        String extension = shown.replaceFirst("(?is).*?((?:\\.[^./]*)?(?:\\.gz)?)$", "$1");
        String message =
                "This path cannot be used, since its name has * ? or [, or does not end in " + extension + ": ";
        script.add(
                step,
                "Whatever the parameters are, this must be one file of the same format.",
                "SELECT error(" + Quoting.text(ExportPrinter.inStep(step, message)) + " || path)\nFROM (SELECT " + path
                        + " AS path)\nWHERE path IS NULL OR regexp_matches(parse_filename(path), '[*?\\[]') OR NOT ends_with(path, "
                        + Quoting.text(extension) + ")");
    }

    /** Nor must it lead an output to an input, or to another output. */
    void checkApart(String step) {
        String name = script.relations.fresh("outputs");
        String files = "getvariable(" + Quoting.text(name) + ")";
        script.add(
                step,
                "No output may be an input. However a path is spelt, the file has the same name, size and time.",
                "SET VARIABLE " + script.dialect().identifier(name) + " = " + all(outputs, outputLists)
                        + ";\nSELECT error('With these parameters the script would overwrite its input ' || filename)"
                        + "\nFROM read_blob(" + inputs() + ")\nWHERE " + IDENTITY + " IN (SELECT " + IDENTITY
                        + "\n  FROM read_blob([" + DuckDbFiles.escaping("f") + " FOR f IN " + files + "]))");
        if (outputs.size() > 1) {
            script.add(
                    step,
                    "SELECT error('With these parameters two steps would write ' || min(f))\nFROM unnest(" + files
                            + " || [" + STAGED + " FOR f IN " + files + "]"
                            + ") AS files(f) GROUP BY lower(" + DuckDbFiles.plain("f") + ") HAVING count(*) > 1",
                    false,
                    null);
        }
    }

    /** @param known all outputs if their paths are constants, for a shorter statement; else none */
    void checkStagingNames(String step, List<Output> known) {
        List<String> staged = known.stream()
                .map(output -> DuckDbFiles.exactly(
                        (script.folderOf(output.shown()) + output.shown()).replaceFirst("[^/]*$", "tmp_$0")))
                .toList();
        String paths = staged.size() == 1 ? staged.get(0) : all(staged, List.of());
        if (known.isEmpty()) {
            paths = "[" + DuckDbFiles.escaping(STAGED) + "\n  FOR f IN " + all(outputs, outputLists) + "]";
        }
        script.add(
                step,
                "SELECT error('DuckDB would replace ' || filename) FROM read_blob(" + paths + ") WHERE size > 0",
                false,
                null);
    }
}
