package dev.pintail.step.io.table;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FileContent;
import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.FileFormat;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.csv.CsvDialect;
import dev.pintail.format.workbook.SheetFile;
import dev.pintail.plan.Field;
import dev.pintail.plan.NameMatching;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.UnionBuilder;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepType;
import dev.pintail.step.io.ReadOptions;
import dev.pintail.step.io.RunMetadata;
import dev.pintail.step.option.Options;
import dev.pintail.step.option.Parameters;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns files of any format into tables, and keeps their receipts. */
public final class FileTables {
    private final LoweringContext step;
    private final Options options;
    private final boolean strict;
    private final FileColumns columns;
    private final UnaryOperator<Diagnostic> place;
    private final List<FileRead> reads = new ArrayList<>();

    /** The pattern whose files are being read, if a script is to keep it. */
    private Optional<FilePattern.Search> pattern = Optional.empty();

    /**
     * The rows of one file, or of several that are read in one scan.
     *
     * @param index of each row's member, where there are several
     */
    public record Part(Table table, List<Member> members, Expr index) {
        public Part(Table table, FileRead read, List<String> titles, List<Diagnostic> warnings) {
            this(table, List.of(new Member(read, titles, warnings, FileLayout.NONE)), Exprs.NONE);
        }

        static Part of(Table table, SourceFile file, List<String> titles, Receipt receipt, FileLayout layout) {
            FileRead read = new FileRead(file, false, () -> Optional.of(receipt));
            return new Part(table, List.of(new Member(read, titles, receipt.warnings(), layout)), Exprs.NONE);
        }
    }

    record Member(FileRead read, List<String> titles, List<Diagnostic> warnings, FileLayout layout) {
        /** A large file is assumed to have rows, which saves reading it. */
        boolean isEmpty() {
            return read.file().size() <= Probe.SMALL_BYTES
                    && read.check().get().filter(receipt -> receipt.rows() == 0).isPresent();
        }
    }

    /**
     * @param options those of {@link ReadOptions}
     * @param place leads the fixes of a diagnostic to where the options are stored
     */
    public FileTables(LoweringContext step, Options options, boolean strict, UnaryOperator<Diagnostic> place) {
        this.step = step;
        this.options = options;
        this.strict = strict;
        this.place = place;
        this.columns = new FileColumns(step, options);
        // Wrong options are refused before any file is looked for.
        ReadOptions.readSettings(options, strict);
    }

    public static FileTables ofStep(LoweringContext step) {
        return new FileTables(step, step.options(), step.get(StepType.ERRORS).equals("strict"), found -> found);
    }

    /** @param variant tells apart ways of reading one file */
    static SourceFile source(
            FileContent content, Object variant, String delimiter, List<String> header, SourceFile.Lines lines) {
        DataFile file = content.file();
        return new SourceFile(
                file.path(),
                content.shown(),
                content.size(),
                file.stamp(),
                String.valueOf(CacheKeys.of(variant)),
                delimiter,
                header,
                lines);
    }

    /** The files' tables under the project's names for their columns. Refuses a file that is not as expected. */
    public List<Part> read(List<FileContent> contents) {
        return DiagnosticException.placing(place, () -> {
            List<Part> parts;
            try {
                parts = renamed(parts(contents, options), columns::aligned);
                columns.requireExpected(headers(parts));
            } catch (DiagnosticException e) {
                throw new DiagnosticException(explain(contents, e.diagnostics()));
            }
            // A file with another delimiter than the stored one is one column, and fails nowhere.
            if (options.has(ReadOptions.DELIMITER)
                    && options.has(ReadOptions.SKIP)
                    && parts.stream()
                            .anyMatch(part -> part.table.schema().names().size() == 1)
                    && options.get(ReadOptions.DELIMITER) != CsvDialect.NO_DELIMITER) {
                List<Diagnostic> questions = explain(contents, List.of());
                if (!questions.isEmpty()) {
                    throw new DiagnosticException(questions);
                }
            }
            return parts;
        });
    }

    private List<Diagnostic> explain(List<FileContent> contents, List<Diagnostic> problems) {
        return new LayoutChange(
                        options,
                        columns,
                        (content, tried) -> parts(List.of(content), tried).get(0))
                .explain(contents, problems);
    }

    private static List<Part> renamed(List<Part> parts, UnaryOperator<List<Table>> renaming) {
        List<Table> tables = renaming.apply(parts.stream().map(Part::table).toList());
        return IntStream.range(0, parts.size())
                .mapToObj(i -> new Part(tables.get(i), parts.get(i).members, parts.get(i).index))
                .toList();
    }

    private String label(SourceFile file) {
        return options.has(ReadOptions.SHEETS) && !file.sheet().isEmpty()
                ? file.shown() + ", sheet " + file.sheet()
                : file.shown();
    }

    private List<FileColumns.Header> headers(List<Part> parts) {
        List<FileColumns.Header> headers = new ArrayList<>();
        for (Part part : parts) {
            List<String> names = part.table.schema().names();
            part.members.forEach(
                    member -> headers.add(new FileColumns.Header(label(member.read.file()), names, member::isEmpty)));
        }
        return headers;
    }

    /** Says which of a table's columns come from the parts' files, and which of those a file lacks. */
    public void trace(Table table, List<Part> parts) {
        List<Part> unified = renamed(parts, tables -> FileColumns.unified(tables, field -> true, note -> {}));
        List<FileColumns.Header> headers = headers(unified);
        Map<String, Function<String, Diagnostic>> gaps = columns.gaps(headers);
        List<Set<String>> distinct = unified.stream()
                .map(part -> Set.copyOf(part.table.schema().names()))
                .filter(names -> !names.isEmpty())
                .distinct()
                .toList();
        Set<String> all = distinct.stream().flatMap(Set::stream).collect(Collectors.toSet());
        for (Field field : table.schema().fields()) {
            NameMatching.match(field.name(), all).ifPresent(name -> {
                Function<String, Diagnostic> gap = gaps.get(name);
                step.fromSource(
                        field,
                        !columns.isOptional(name) && distinct.stream().allMatch(names -> names.contains(name)),
                        gap == null ? null : gap.andThen(place));
            });
        }
    }

    private List<Part> parts(List<FileContent> contents, Options given) {
        ReadSettings readSettings = ReadOptions.readSettings(given, strict);
        FileStamps stamps = FileStamps.of(step.probe());
        contents.forEach(content -> stamps.note(content.file(), step.id()));
        Optional<Part> records = patternOf(contents, FileFormat.JSON, FileFormat.NDJSON)
                .flatMap(search -> JsonTable.pattern(step, contents, readSettings, search));
        if (records.isPresent()) {
            return List.of(records.get());
        }
        List<Part> parts = new ArrayList<>();
        for (int first = 0, next = 1; first < contents.size(); first = next++) {
            FileContent content = contents.get(first);
            while (next < contents.size()
                    && content.format().isDelimited()
                    && readSettings.widths().isEmpty()
                    && contents.get(next).format().isDelimited()) {
                next++;
            }
            boolean all = next - first == contents.size();
            parts.addAll(
                    switch (SheetFile.withFormat(content, readSettings).format()) {
                        case CSV, TSV ->
                            CsvTables.read(
                                    step, contents.subList(first, next), readSettings, pattern.filter(unused -> all));
                        case WORKBOOK, XLS, XLSB, ODS, HTML, XML_WORKBOOK, FIXED_WIDTH ->
                            GridTable.sheets(step, content, given, strict);
                        case XML -> List.of(XmlTable.read(step, content, readSettings));
                        case JSON, NDJSON -> List.of(JsonTable.read(step, content, readSettings));
                        case PARQUET ->
                            List.of(ParquetTable.read(step, content, given.get(ReadOptions.WIDE_AS_FLOATS)));
                    });
        }
        return patternOf(contents, FileFormat.PARQUET)
                .flatMap(search -> ParquetTable.pattern(step, parts, search))
                .map(List::of)
                .orElse(parts);
    }

    /** The pattern that a script is to keep, if all its files have one of these formats. */
    private Optional<FilePattern.Search> patternOf(List<FileContent> contents, FileFormat... formats) {
        return pattern.filter(unused -> !contents.isEmpty()
                && contents.stream().map(FileContent::format).allMatch(List.of(formats)::contains));
    }

    /** A part's rows with their files' metadata. */
    public Table described(Part part, Map<String, @Nullable Object> facts) {
        for (Member member : part.members) {
            member.warnings.forEach(warning -> step.report(place.apply(warning)));
            reads.add(member.read);
        }
        Block block = new Block();
        Map<String, @Nullable Object> own = isPattern(part.table) ? factsOfPattern(part) : factsOfFiles(part, block);
        Expr path = (Expr) Objects.requireNonNull(own.get("source_path"));
        own.putAll(facts);
        RowOrigin origin = part.table.origin();
        RowOrigin withPath = new RowOrigin(path, origin.record(), origin.files(), origin.meta());
        return RunMetadata.describe(step, part.table.compute(block).withOrigin(withPath), own);
    }

    private Map<String, @Nullable Object> factsOfPattern(Part part) {
        Map<String, @Nullable Object> own = new LinkedHashMap<>();
        own.put("source_path", part.table.origin().file());
        own.put("source_type", "FILE");
        own.put(
                "title_lines",
                RunMetadata.changing(
                        step, "title_lines", part.members.get(0).titles, Expr.Variable.Meaning.EACH_FILE, null));
        own.put(
                "created",
                RunMetadata.changing(
                        step, "created", RunMetadata.text(Instant.EPOCH), Expr.Variable.Meaning.EACH_FILE, null));
        return own;
    }

    private Map<String, @Nullable Object> factsOfFiles(Part part, Block block) {
        Source.Direct file =
                Rels.scans(List.of(part.table.rel())).get(0).source() instanceof Source.Direct direct ? direct : null;
        Map<String, @Nullable Object> own = new LinkedHashMap<>();
        Parameters parameters = step.parameters();
        Expr path = ofMember(
                part,
                block,
                "file",
                member -> parameters.asPath(member.read.file().shown()));
        own.put("source_path", path);
        own.put("source_type", "FILE");
        boolean hasTitles = file instanceof Source.Csv csv && csv.skip() > 0;
        Function<Member, Expr> titles = member -> hasTitles
                ? RunMetadata.changing(step, "title_lines", member.titles, Expr.Variable.Meaning.TITLES, file)
                : Parameters.literal(member.titles);
        own.put("title_lines", ofMember(part, block, "title_lines", titles));
        own.put("created", ofMember(part, block, "created", member -> {
            SourceFile source = member.read.file();
            FileTime modified =
                    new DataFile(source.path(), source.shown()).attributes().lastModifiedTime();
            String created = RunMetadata.text(modified.toInstant());
            return file == null
                    ? Exprs.expr(created)
                    : RunMetadata.changing(step, "created", created, Expr.Variable.Meaning.FILE_TIME, file);
        }));
        return own;
    }

    /** A constant if all the files agree on it. */
    private static Expr ofMember(Part part, Block block, String name, Function<Member, Expr> value) {
        List<Expr> values = part.members.stream().map(value).toList();
        return values.stream().allMatch(values.get(0)::equals)
                ? values.get(0)
                : block.define(name, Op.ITEM.of(Op.LIST.over(values), Op.ADD.of(part.index, 1)));
    }

    /** The same for the files of a local path. A script takes a pattern's later files too, or else stops at one. */
    public Table stacked(DataFile path, List<DataFile> found) {
        pattern = step.probe().leaves(Probe.Room.FILES) ? FilePattern.search(path) : Optional.empty();
        Table all = stacked(found.stream().map(FileContent::of).toList());
        if (!isPattern(all)) {
            ScriptInputChecks.stopAtNewFile(step, path, found);
        }
        return all;
    }

    private static boolean isPattern(Table table) {
        return Rels.scans(List.of(table.rel())).get(0).source() instanceof Source.FileSet;
    }

    /** The files one under another, by column name. */
    public Table stacked(List<FileContent> contents) {
        List<FileContent> filled = contents.stream()
                .filter(content -> content.size() > 0 || contents.size() == 1)
                .toList();
        contents.stream()
                .filter(content -> content.size() == 0 && contents.size() > 1)
                .forEach(content ->
                        step.report(Diagnostic.note(Wording.quote(content.shown()) + " is empty, and gives no rows.")));
        List<Part> parts = read(filled.isEmpty() ? contents : filled);
        FileLayout layout = FileLayout.common(parts.stream()
                .flatMap(part -> part.members.stream())
                .map(Member::layout)
                .toList());
        FileLayout.OPTIONS.forEach(option -> layout.get(option)
                .filter(value -> !option.name().equals(ReadOptions.SHEET.name()) || !options.has(ReadOptions.SHEETS))
                .ifPresent(value -> step.detected(option, value)));
        Table all = UnionBuilder.of(
                parts.stream().map(part -> described(part, Map.of())).toList(), step.failures()::stop);
        trace(all, parts);
        return finish(all);
    }

    /** Reports the receipts, and adds the optional columns that are absent and the one that names each row's file. */
    public Table finish(Table read) {
        Table table = columns.withOptional(read);
        step.defer(new FileRead.All(List.copyOf(reads)));
        reads.clear();
        return options.find(ReadOptions.FILENAME_FIELD)
                .map(name -> {
                    Block block = new Block();
                    Column file = block.define(name, table.origin().file());
                    return table.compute(block).put(List.of(new Field(name, file)));
                })
                .orElse(table);
    }
}
