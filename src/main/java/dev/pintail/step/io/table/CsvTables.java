package dev.pintail.step.io.table;

import dev.pintail.connector.file.FileContent;
import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.csv.CsvFile;
import dev.pintail.format.csv.CsvScan;
import dev.pintail.format.csv.CsvTable;
import dev.pintail.format.layout.TableLayout;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Files of delimited text as tables. Neighbours with the same columns are one scan. In a script, only a whole pattern is. */
final class CsvTables {
    private record Tables(List<CsvTable> all) {}

    private CsvTables() {}

    /** @param pattern the one that has found all these files and no others, if a script is to take new ones too */
    static List<FileTables.Part> read(
            LoweringContext step,
            List<FileContent> contents,
            ReadSettings readSettings,
            Optional<FilePattern.Search> pattern) {
        Probe probe = step.probe();
        boolean guessed = probe.guesses(CsvScan.Settings.current()
                .asUsual(contents.stream().mapToLong(FileContent::size).sum()));
        boolean apart = probe.isForExport();
        List<String> stamps =
                contents.stream().map(content -> content.file().stamp()).toList();
        Object key = Objects.requireNonNull(CacheKeys.of(List.of(contents, stamps, readSettings, guessed, apart)));
        Tables tables = probe.remember(
                key, Tables.class, () -> new Tables(grouped(CsvFile.all(contents, readSettings, guessed), apart)));
        if (pattern.isPresent()) {
            List<CsvFile> files =
                    tables.all.stream().map(table -> table.files().get(0)).toList();
            if (ScriptCsv.canRead(files)) {
                return List.of(forScript(
                        step,
                        files,
                        tables.all.stream().map(table -> member(table, 0)).toList(),
                        pattern));
            }
        }
        return tables.all.stream().map(table -> part(step, table)).toList();
    }

    private static FileTables.Part forScript(
            LoweringContext step,
            List<CsvFile> files,
            List<FileTables.Member> members,
            Optional<FilePattern.Search> pattern) {
        List<SourceFile> sources =
                members.stream().map(member -> member.read().file()).toList();
        return new FileTables.Part(ScriptCsv.rows(step, files, sources, pattern), members, Exprs.NONE);
    }

    static boolean hasBreaksInCells(CsvFile file) {
        Receipt receipt = file.table().receipt();
        return receipt.lines().getOrDefault(Receipt.Role.DATA, 0L) > receipt.rows();
    }

    private static List<CsvTable> grouped(List<CsvFile> files, boolean apart) {
        List<CsvTable> tables = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= files.size(); next++) {
            if (apart || next == files.size() || !areAlike(files.get(first), files.get(next))) {
                tables.add(new CsvTable(files.subList(first, next)));
                first = next;
            }
        }
        return tables;
    }

    private static boolean areAlike(CsvFile one, CsvFile other) {
        return one.dialect().delimiter() == other.dialect().delimiter()
                && one.table().names().equals(other.table().names())
                && one.table().from() == other.table().from()
                && one.table().to() == other.table().to();
    }

    private static FileTables.Part part(LoweringContext step, CsvTable table) {
        List<FileTables.Member> members = IntStream.range(0, table.files().size())
                .mapToObj(index -> member(table, index))
                .toList();
        List<SourceFile> sources =
                members.stream().map(member -> member.read().file()).toList();
        CsvFile first = table.files().get(0);
        TableLayout layout = first.table();
        if (step.probe().isForExport() && ScriptCsv.canRead(table.files())) {
            return forScript(step, table.files(), members, Optional.empty());
        }
        boolean shown = table.files().stream()
                .allMatch(file -> file.clean() && file.table().above() == layout.above());
        List<Source.Csv> plain = IntStream.range(0, shown ? sources.size() : 0)
                .mapToObj(index -> plain(table.files().get(index), sources.get(index)))
                .toList();
        Source rows = new Source.Delimited(table, sources, plain);
        if (sources.size() == 1) {
            return new FileTables.Part(
                    GridTable.scan(step, rows, sources.get(0), layout, column -> Type.TEXT), members, Exprs.NONE);
        }
        List<Field> fields = new ArrayList<>();
        layout.names().forEach(name -> fields.add(new Field(name, Column.root(name, Type.TEXT))));
        Column file = Column.root("file", Type.INTEGER);
        Column record = Column.root("row", Type.INTEGER);
        Table scan = Table.scan(step.id(), rows, fields, List.of(file, record), sources)
                .withFields(fields.subList(layout.from(), layout.to()));
        return new FileTables.Part(
                scan.withOrigin(new RowOrigin(Exprs.none(Type.TEXT), record, sources, Map.of())), members, file);
    }

    private static FileTables.Member member(CsvTable table, int index) {
        CsvFile file = table.files().get(index);
        TableLayout layout = file.table();
        SourceFile source = FileTables.source(
                file.content(),
                List.of(file.readSettings(), file.dialect(), layout.headerEnd(), layout.names()),
                file.dialect().hasOneColumn()
                        ? ""
                        : String.valueOf(file.dialect().delimiter()),
                layout.names(),
                receiver -> table.lines(index, receiver));
        return new FileTables.Member(
                new FileRead(source, layout.isPartial(), () -> table.receipt(index)),
                file.titles(),
                layout.isPartial() ? List.of() : layout.receipt().warnings(),
                FileLayout.of(file));
    }

    private static Source.Csv plain(CsvFile file, SourceFile source) {
        return new Source.Csv(
                source,
                file.readSettings().quote(),
                hasBreaksInCells(file),
                Math.toIntExact(file.table().above()),
                file.table().header(),
                List.of());
    }
}
