package dev.pintail.step.io;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Words;
import dev.pintail.format.Content;
import dev.pintail.format.Reading;
import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Field;
import dev.pintail.plan.Origin;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Stack;
import dev.pintail.plan.Table;
import dev.pintail.step.Lowering;
import dev.pintail.step.Options;
import dev.pintail.step.StepType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns files of any format into tables, and keeps their receipts. */
final class FileTables {
    private final Lowering step;
    private final Options options;
    private final Reading reading;
    private final List<FileRead> reads = new ArrayList<>();

    /** One file's rows. */
    record Part(Table table, FileRead read, List<String> titles, List<Diagnostic> warnings) {
        static Part of(Table table, SourceFile file, List<String> titles, Receipt receipt) {
            return new Part(table, new FileRead(file, false, () -> Optional.of(receipt)), titles, receipt.warnings());
        }
    }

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
        Part part = switch (content.format()) {
            case CSV, TSV -> DelimitedTable.read(step, content, reading);
            case WORKBOOK -> GridTable.sheet(step, content, reading);
            case JSON, NDJSON -> JsonTable.read(step, content, reading);
            case PARQUET -> ParquetTable.read(step, content);
        };
        part.warnings.forEach(step::report);
        reads.add(part.read);
        Map<String, @Nullable Object> own = new LinkedHashMap<>();
        Expr path = step.parameters().asPath(content.shown());
        String created =
                RunFacts.text(content.file().attributes().lastModifiedTime().toInstant());
        Source.Direct file =
                Rels.scans(List.of(part.table.rel())).get(0).source() instanceof Source.Direct direct ? direct : null;
        own.put("source_path", path);
        own.put("source_type", "FILE");
        own.put(
                "title_lines",
                file instanceof Source.Csv csv && csv.skip() > 0
                        ? RunFacts.changing(step, "title_lines", part.titles, Expr.Variable.Meaning.TITLES, file)
                        : part.titles);
        own.put(
                "created",
                file == null
                        ? created
                        : RunFacts.changing(step, "created", created, Expr.Variable.Meaning.FILE_TIME, file));
        own.putAll(facts);
        Origin origin = part.table.origin();
        return RunFacts.describe(
                step, part.table.withOrigin(new Origin(path, origin.record(), origin.files(), origin.meta())), own);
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
        List<Table> tables = (filled.isEmpty() ? contents : filled)
                .stream().map(content -> read(content, Map.of())).toList();
        Table all = Stack.of(tables);
        for (int i = 0; i < tables.size(); i++) {
            Schema own = tables.get(i).schema();
            List<String> lacking =
                    all.schema().names().stream().filter(name -> !own.has(name)).toList();
            if (!lacking.isEmpty()) {
                long others = tables.stream()
                                .filter(table -> table.schema().names().size()
                                        < all.schema().names().size())
                                .count()
                        - 1;
                step.report(Diagnostic.warning("The files' columns differ: "
                        + Words.quote(filled.get(i).shown()) + " lacks " + Words.list(lacking)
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
