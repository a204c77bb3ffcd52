package dev.pintail.engine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Futures;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.CodeExecutor;
import dev.pintail.script.Interpreters;
import dev.pintail.script.RecordCode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs code steps' programs over spooled rows, and keeps their answers on disk, so that memory stays flat and code with
 * state runs once however many queries need its results. Also holds the lookups that programs use.
 */
public final class CodeRunner {
    private static final int BATCH_ROWS = 1024;
    private static final int RUNS_KEPT = 64;
    private static final int TABLES_KEPT = 32;
    private static final String HANDLE = "answers ";

    private final Supplier<Path> scratch;
    private final Interpreters interpreters = new Interpreters(this::rowsOf);
    private final Map<Object, CodeExecutor.Ran> runs = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, Spool> spools = new ConcurrentHashMap<>();
    private final Map<Object, String> tableHandles = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, Map<String, String>> tables = new ConcurrentHashMap<>();
    private final AtomicLong handles = new AtomicLong();

    /** @param starts where each batch starts in the file, and last where the file ends */
    private record Spool(Path file, List<Long> starts) {}

    CodeRunner(Supplier<Path> scratch) {
        this.scratch = scratch;
    }

    public Interpreters interpreters() {
        return interpreters;
    }

    /** @param rows pairs of a key and a row's JSON */
    public String table(Object fingerprint, Supplier<List<List<@Nullable Object>>> rows) {
        return cached(tableHandles, fingerprint, TABLES_KEPT, tables::remove, () -> {
            Map<String, String> table = new LinkedHashMap<>();
            rows.get().forEach(row -> table.putIfAbsent(String.valueOf(row.get(0)), String.valueOf(row.get(1))));
            String handle = "table " + handles.incrementAndGet();
            tables.put(handle, table);
            return handle;
        });
    }

    private Map<String, String> rowsOf(String handle) {
        return Objects.requireNonNull(tables.get(handle), "a lookup in use has been dropped");
    }

    /** @param spool writes the rows to the file that it is given, a line each */
    public CodeExecutor.Ran run(Object fingerprint, String program, TaskMonitor monitor, UnaryOperator<Path> spool) {
        return cached(runs, fingerprint, RUNS_KEPT, this::drop, () -> {
            long number = handles.incrementAndGet();
            Path input = scratch.get().resolve("rows-" + number);
            Spool answers = new Spool(scratch.get().resolve("answers-" + number), new ArrayList<>(List.of(0L)));
            try {
                RecordCode code = interpreters.start(program, monitor::stopIfCancelled);
                RecordSchemaCollector schema = answerAll(code, spool.apply(input), answers, monitor);
                spools.put(HANDLE + number, answers);
                return schema.ran(HANDLE + number, code.finish());
            } catch (IOException e) {
                throw Diagnostic.failed(
                                "The code's results cannot be kept in the temporary folder: " + Wording.cause(e) + ".")
                        .error();
            } finally {
                TempFolders.remove(input);
                if (!spools.containsKey(HANDLE + number)) {
                    TempFolders.remove(answers.file);
                }
            }
        });
    }

    private void drop(CodeExecutor.Ran run) {
        Spool old = spools.remove(run.handle());
        if (old != null) {
            TempFolders.remove(old.file);
        }
    }

    private static RecordSchemaCollector answerAll(RecordCode code, Path input, Spool answers, TaskMonitor monitor)
            throws IOException {
        RecordSchemaCollector schema = new RecordSchemaCollector();
        double size = (double) Math.max(1, Files.size(input));
        long read = 0;
        ExecutorService interpreterThread = Executors.newSingleThreadExecutor(WorkerThreads.named("code"));
        try (BufferedReader rows = Files.newBufferedReader(input);
                OutputStream file = Files.newOutputStream(answers.file)) {
            String lines = "";
            for (List<String> batch = next(rows); !batch.isEmpty() || !lines.isEmpty(); ) {
                monitor.stopIfCancelled();
                // The interpreter has one thread, so all else is done while it works on the next batch.
                List<String> asked = batch;
                CompletableFuture<String> answered = CompletableFuture.supplyAsync(
                        () -> asked.isEmpty() ? "" : code.answers(asked), interpreterThread);
                if (!lines.isEmpty()) {
                    schema.add(lines);
                    byte[] bytes = lines.getBytes(StandardCharsets.UTF_8);
                    file.write(bytes);
                    answers.starts.add(answers.starts.get(answers.starts.size() - 1) + bytes.length);
                }
                read += batch.stream().mapToLong(String::length).sum();
                monitor.report("Running code", read / size);
                batch = next(rows);
                lines = Futures.await(answered);
            }
        } finally {
            interpreterThread.shutdownNow();
        }
        return schema;
    }

    private static List<String> next(BufferedReader rows) {
        return rows.lines().limit(BATCH_ROWS).toList();
    }

    static boolean isHandle(String program) {
        return program.startsWith(HANDLE);
    }

    /** @param numbers of rows, from 1; one that the run did not see has no answer */
    List<Optional<String>> answers(String handle, List<String> numbers) throws IOException {
        Spool spool = Objects.requireNonNull(spools.get(handle), "results in use have been dropped");
        Map<Integer, String[]> batches = new HashMap<>();
        List<Optional<String>> answers = new ArrayList<>();
        try (RandomAccessFile file = new RandomAccessFile(spool.file.toFile(), "r")) {
            for (String number : numbers) {
                long index = Long.parseLong(number) - 1;
                int batch = (int) (index / BATCH_ROWS);
                if (batch + 1 < spool.starts.size() && !batches.containsKey(batch)) {
                    byte[] bytes = new byte[(int) (spool.starts.get(batch + 1) - spool.starts.get(batch))];
                    file.seek(spool.starts.get(batch));
                    file.readFully(bytes);
                    batches.put(batch, new String(bytes, StandardCharsets.UTF_8).split("\n", -1));
                }
                int within = (int) (index % BATCH_ROWS);
                String[] lines = batches.get(batch);
                answers.add(lines != null && within < lines.length ? Optional.of(lines[within]) : Optional.empty());
            }
        }
        return answers;
    }

    /** An LRU cache lookup. A missing value is made outside the lock. */
    private <T> T cached(Map<Object, T> values, Object key, int most, Consumer<T> drop, Supplier<T> make) {
        synchronized (this) {
            T known = values.get(key);
            if (known != null) {
                return known;
            }
        }
        T made = make.get();
        synchronized (this) {
            T first = values.putIfAbsent(key, made);
            if (first != null) {
                drop.accept(made);
                return first;
            } else if (values.size() > most) {
                drop.accept(values.remove(values.keySet().iterator().next()));
            }
            return made;
        }
    }
}
