package dev.pintail.step.io;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Words;
import dev.pintail.format.Content;
import dev.pintail.format.DataFile;
import dev.pintail.format.FileFormat;
import dev.pintail.format.Reading;
import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Op;
import dev.pintail.plan.Origin;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Stack;
import dev.pintail.plan.Table;
import dev.pintail.step.Lowering;
import dev.pintail.step.Options;
import dev.pintail.step.Parameters;
import dev.pintail.step.StepType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns files of any format into tables, and keeps their receipts. */
final class FileTables {
    private final Lowering step;
    private final Options options;
    private final Reading reading;
    private final List<FileRead> reads = new ArrayList<>();

    /**
     * The rows of one file, or of several that are read in one scan.
     *
     * @param index of each row's member, where there are several
     */
    record Part(Table table, List<Member> members, Expr index) {
        Part(Table table, FileRead read, List<String> titles, List<Diagnostic> warnings) {
            this(table, List.of(new Member(read, titles, warnings)), Exprs.NONE);
        }

        static Part of(Table table, SourceFile file, List<String> titles, Receipt receipt) {
            return new Part(table, new FileRead(file, false, () -> Optional.of(receipt)), titles, receipt.warnings());
        }
    }

    record Member(FileRead read, List<String> titles, List<Diagnostic> warnings) {}

    /** @param options those of {@link ReadOptions} */
    FileTables(Lowering step, Options options, boolean strict) {
        this.step = step;
        this.options = options;
        this.reading = ReadOptions.reading(options, strict);
    }

    static FileTables ofStep(Lowering step) {
        return new FileTables(step, step.options(), step.get(StepType.ERRORS).equals("strict"));
    }

    /** @param variant tells apart ways of reading one file */
    static SourceFile source(
            Content content, Object variant, String delimiter, List<String> header, SourceFile.Lines lines) {
        return new SourceFile(
                content.file().path(),
                content.shown(),
                content.size(),
                content.file().stamp(),
                variant.toString(),
                delimiter,
                header,
                lines);
    }

    /** @param facts further metadata */
    Table read(Content content, Map<String, @Nullable Object> facts) {
        return described(parts(List.of(content)).get(0), facts);
    }

    private List<Part> parts(List<Content> contents) {
        FileStamps stamps = FileStamps.of(step.probe());
        contents.forEach(content -> stamps.note(content.file(), step.id()));
        List<Part> parts = new ArrayList<>();
        for (int first = 0, next = 1; first < contents.size(); first = next++) {
            Content content = contents.get(first);
            while (next < contents.size() && isDelimited(content) && isDelimited(contents.get(next))) {
                next++;
            }
            parts.addAll(
                    switch (content.format()) {
                        case CSV, TSV -> DelimitedTable.read(step, contents.subList(first, next), reading);
                        case WORKBOOK -> List.of(GridTable.sheet(step, content, reading));
                        case JSON, NDJSON -> List.of(JsonTable.read(step, content, reading));
                        case PARQUET -> List.of(ParquetTable.read(step, content));
                    });
        }
        return parts;
    }

    private static boolean isDelimited(Content content) {
        return content.format() == FileFormat.CSV || content.format() == FileFormat.TSV;
    }

    /** A part's rows with their files' metadata. */
    private Table described(Part part, Map<String, @Nullable Object> facts) {
        for (Member member : part.members) {
            member.warnings.forEach(step::report);
            reads.add(member.read);
        }
        Source.Direct file =
                Rels.scans(List.of(part.table.rel())).get(0).source() instanceof Source.Direct direct ? direct : null;
        Block block = new Block();
        Map<String, @Nullable Object> own = new LinkedHashMap<>();
        Expr path = ofMember(
                part,
                block,
                "file",
                member -> step.parameters().asPath(member.read.file().shown()));
        own.put("source_path", path);
        own.put("source_type", "FILE");
        own.put(
                "title_lines",
                ofMember(
                        part,
                        block,
                        "title_lines",
                        member -> file instanceof Source.Csv csv && csv.skip() > 0
                                ? RunFacts.changing(
                                        step, "title_lines", member.titles, Expr.Variable.Meaning.TITLES, file)
                                : Parameters.literal(member.titles)));
        own.put("created", ofMember(part, block, "created", member -> {
            SourceFile source = member.read.file();
            String created = RunFacts.text(new DataFile(source.path(), source.shown())
                    .attributes()
                    .lastModifiedTime()
                    .toInstant());
            return file == null
                    ? Exprs.expr(created)
                    : RunFacts.changing(step, "created", created, Expr.Variable.Meaning.FILE_TIME, file);
        }));
        own.putAll(facts);
        Origin origin = part.table.origin();
        return RunFacts.describe(
                step,
                part.table.compute(block).withOrigin(new Origin(path, origin.record(), origin.files(), origin.meta())),
                own);
    }

    /** A constant if all the files agree on it. */
    private static Expr ofMember(Part part, Block block, String name, Function<Member, Expr> value) {
        List<Expr> values = part.members.stream().map(value).toList();
        return values.stream().allMatch(values.get(0)::equals)
                ? values.get(0)
                : block.define(name, Op.ITEM.of(Op.LIST.over(values), Op.ADD.of(part.index, 1)));
    }

    /** The files one under another, by column name. */
    Table stacked(List<Content> contents) {
        List<Content> filled = contents.stream()
                .filter(content -> content.size() > 0 || contents.size() == 1)
                .toList();
        contents.stream()
                .filter(content -> !filled.contains(content))
                .forEach(content -> step.report(
                        Diagnostic.warning(Words.quote(content.shown()) + " is empty, and gives no rows.")));
        List<Table> tables = parts(filled.isEmpty() ? contents : filled).stream()
                .map(part -> described(part, Map.of()))
                .toList();
        Table all = Stack.of(tables);
        for (int i = 0; i < tables.size(); i++) {
            Schema own = tables.get(i).schema();
            List<String> lacking =
                    all.schema().names().stream().filter(name -> !own.has(name)).toList();
            if (!lacking.isEmpty()) {
                long others = tables.stream()
                                .filter(table -> table.schema().names().size()
                                        < all.schema().names().size())
                                .mapToLong(table -> table.origin().files().size())
                                .sum()
                        - 1;
                step.report(Diagnostic.warning("The files' columns differ: "
                        + Words.quote(tables.get(i).origin().files().get(0).shown()) + " lacks " + Words.list(lacking)
                        + (others > 0 ? ", and " + Words.count(others, "other file") + " lack some too" : "")
                        + ". The gaps are None."));
                break;
            }
        }
        return finish(all);
    }

    /** Hands in the receipts, and adds the column that names each row's file. */
    Table finish(Table table) {
        step.remark(new FileRead.All(List.copyOf(reads)));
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
