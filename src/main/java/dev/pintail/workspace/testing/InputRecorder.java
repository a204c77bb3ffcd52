package dev.pintail.workspace.testing;

import dev.pintail.connector.Connectors;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FilePattern;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.SecretParameter;
import dev.pintail.step.InputTables;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.io.RunMetadata;
import dev.pintail.step.io.table.FileStamps;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes what a project reads while it is planned on its real data, and keeps a small version of it. */
final class InputRecorder extends TestInputs {
    private static final long MOST_COPIED_BYTES = 1 << 20;

    private final Predicate<String> allowed;
    private final Map<List<Object>, Seen> seen = new LinkedHashMap<>();
    /** The parameters that inputs have in their options. */
    private final Set<String> choosing = new HashSet<>();

    private List<DataFile> paths = new ArrayList<>();

    /** @param source false where a step reads a stream beside its input */
    private record Seen(
            String step,
            boolean source,
            InputOptions options,
            List<DataFile> paths,
            List<Table> tables,
            Set<String> parameters) {}

    private InputRecorder(Project project, Predicate<String> allowed) {
        super(project);
        this.allowed = allowed;
    }

    /** A recording that expects no outputs yet. */
    static Recording record(
            Workspace workspace,
            ProjectDocument document,
            ProjectTester.Settings settings,
            Consumer<Diagnostic> notes,
            TaskMonitor monitor) {
        ProjectDocument given = document.withParameters(settings.parameters());
        InputRecorder recorder = new InputRecorder(given.project(), settings.allowed());
        QueryRunner queries = workspace.queries(Workspace.runCache(), monitor, QueryRunner.Sampling.EXACT);
        InputTables unused = queries.remember(InputTables.class, InputTables.class, () -> recorder);
        ProjectPlanner planner = new ProjectPlanner(given, queries);
        planner.requireValid();
        if (planner.job().outputs().isEmpty()) {
            throw Diagnostic.invalid("The project writes nothing, so a test would have nothing to compare.")
                    .withHint("Add a write step.")
                    .error();
        }
        Map<String, @Nullable Object> parameters = given.project().parameters();
        parameters
                .keySet()
                .removeIf(name -> !settings.parameters().containsKey(name) && !recorder.choosing.contains(name));
        parameters.values().removeIf(value -> SecretParameter.of(value).isPresent());

        monitor.report("Choosing the rows to record", -1);
        List<Table> tables = recorder.seen.values().stream()
                .flatMap(input -> input.tables.stream())
                .toList();
        InputSampler sampler = new InputSampler(tables, settings.rows(), queries);
        sampler.choose(planner.job().roots());
        Map<String, Recording.Copy> files = new TreeMap<>();
        List<Recording.Input> inputs = new ArrayList<>();
        for (Seen input : recorder.sourcesFirst()) {
            // A step that appends the rest of its input's stream must know that input's file, which recorded rows lack.
            boolean whole = input.tables.stream().allMatch(sampler::isWhole) && (input.source || inputs.isEmpty());
            Optional<Map<String, Recording.Copy>> copies = whole ? copies(input.paths) : Optional.empty();
            copies.ifPresent(files::putAll);
            if (copies.isEmpty()) {
                List<Recording.InputTable> kept = input.tables.stream()
                        .map(table -> withMeta(sampler.sample(table), input.parameters, queries))
                        .toList();
                inputs.add(new Recording.Input(input.step, input.options, kept));
                long rows = kept.stream()
                        .mapToLong(table -> table.rows().rows().size())
                        .sum();
                long all = input.tables.stream().mapToLong(queries::count).sum();
                notes.accept(
                        Diagnostic.note("Recorded " + Wording.number(rows) + " of " + Wording.count(all, "row") + ".")
                                .inStep(input.step));
            } else {
                notes.accept(Diagnostic.note("Recorded a copy of "
                                + Wording.count(copies.get().size(), "file") + ".")
                        .inStep(input.step));
            }
        }
        FileStamps.of(queries).requireUnchanged();
        return new Recording(RunMetadata.of(queries), "", parameters, files, inputs, List.of());
    }

    private List<Seen> sourcesFirst() {
        return seen.values().stream()
                .sorted(Comparator.comparing(input -> !input.source))
                .toList();
    }

    @Override
    public void contact(String place) {
        if (!allowed.test(place)) {
            throw Diagnostic.invalid("To record its rows, Pintail must contact " + place + ".")
                    .withHint("Add --connect to allow it, or in the designer allow it for the preview.")
                    .error();
        }
    }

    @Override
    DataFile locateData(DataFile input) {
        paths.add(input);
        return input;
    }

    @Override
    List<Table> dataTables(LoweringContext step, Map<String, @Nullable Object> options, Supplier<List<Table>> live) {
        paths = new ArrayList<>();
        List<Table> tables = live.get();
        InputOptions hashed = InputOptions.of(step, options);
        // A step may be planned several times, and the last time counts.
        seen.put(
                List.of(step.id(), hashed.stored()),
                new Seen(
                        step.id(),
                        options.containsKey("type"),
                        hashed,
                        List.copyOf(paths),
                        tables,
                        step.parameters().values().keySet()));
        String text = Json.oneLine(InputOptions.withStream(step, options));
        step.parameters().values().keySet().stream()
                .filter(name -> text.contains("${" + name + "}"))
                .forEach(choosing::add);
        return tables;
    }

    /** Empty unless the paths lead to small files on this computer that hold no secret. */
    private static Optional<Map<String, Recording.Copy>> copies(List<DataFile> paths) {
        if (paths.isEmpty() || paths.stream().anyMatch(path -> StoredPaths.isRemote(path.shown()))) {
            return Optional.empty();
        }
        List<DataFile> files = paths.stream()
                .flatMap(path -> Connectors.list(path).stream())
                .flatMap(file -> Stream.of(file, file.withSuffix(FilePattern.SIDECAR)))
                .filter(file -> Files.isRegularFile(file.path()))
                .distinct()
                .toList();
        if (files.stream().mapToLong(file -> file.attributes().size()).sum() > MOST_COPIED_BYTES) {
            return Optional.empty();
        }
        Map<String, Recording.Copy> copies = new TreeMap<>();
        for (DataFile file : files) {
            byte[] content;
            try {
                content = Files.readAllBytes(file.path());
            } catch (IOException e) {
                throw file.failure("cannot be read: " + Wording.cause(e) + ".").error();
            }
            String text = file.shown() + "\n" + new String(content, StandardCharsets.UTF_8);
            if (!Secrets.mask(text).equals(text)) {
                return Optional.empty();
            }
            copies.put(
                    Recording.place(file.shown()),
                    new Recording.Copy(
                            content, file.attributes().lastModifiedTime().toInstant()));
        }
        return Optional.of(copies);
    }

    /** The rows with what their source says of them. Parameters and the run's id and time are added when they are replayed. */
    private static Recording.InputTable withMeta(Table table, Set<String> parameters, Probe probe) {
        Map<String, Expr.Literal> constants = new LinkedHashMap<>();
        Map<String, String> columns = new LinkedHashMap<>();
        Block block = new Block();
        List<Field> hidden = new ArrayList<>();
        table.origin().meta().forEach((key, value) -> {
            if (parameters.contains(key) || key.equals("run_id") || key.equals("run_time")) {
                return;
            } else if (value instanceof Expr.Literal constant) {
                constants.put(key, constant);
            } else {
                String name = Wording.unused("meta." + key, table.schema()::has);
                hidden.add(new Field(name, block.define(name, value)));
                columns.put(key, name);
            }
        });
        return new Recording.InputTable(Rows.of(table.compute(block).put(hidden), probe), constants, columns);
    }
}
