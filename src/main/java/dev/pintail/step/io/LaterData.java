package dev.pintail.step.io;

import dev.pintail.diagnostic.Words;
import dev.pintail.format.DataFile;
import dev.pintail.format.DelimitedFile;
import dev.pintail.format.FileFormat;
import dev.pintail.format.FilePattern;
import dev.pintail.format.Labels;
import dev.pintail.format.Reading;
import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Query;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.Lowering;
import dev.pintail.step.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Checks for a script, which meets files that nobody has surveyed: it must fail where a run would set rows aside. */
final class LaterData {
    private static final int LABELLED_CELLS = 3;

    private LaterData() {}

    /** The table, with a surprise for each kind of row that may be no data, and that today's file does not have. */
    static Table guarded(Lowering step, Table table, DelimitedFile file, Supplier<Table> again) {
        List<Column> columns = table.schema().columns();
        if (columns.size() < 2) {
            return table;
        }
        Column first = columns.get(0);
        Expr restIsEmpty = Exprs.and(
                columns.stream().skip(1).map(column -> Op.EQUAL.of(column, "")).toList());
        Map<String, Expr> kinds = new LinkedHashMap<>();
        kinds.put("a row of empty cells", Exprs.when(Op.EQUAL.of(first, ""), restIsEmpty));
        if (file.reading().totals() != Reading.Totals.DATA) {
            Expr label = Exprs.coalesce(columns.stream()
                    .limit(LABELLED_CELLS)
                    .map(Exprs::emptyAsNone)
                    .toArray());
            kinds.put("a row that may be a total", Op.REGEX_FULL_MATCH.of(label, Labels.TOTAL));
            kinds.put(
                    "a row that may be a footer",
                    Exprs.when(restIsEmpty, Op.REGEX_SEARCH.of(first, "^# |^##|: | \\S+ ")));
            if (!file.table().header().isEmpty()) {
                kinds.put(
                        "its header again",
                        Exprs.and(
                                Op.EQUAL.of(first, file.table().header().get(0)),
                                Op.EQUAL.of(
                                        columns.get(1), file.table().header().get(1))));
            }
            unnamedAtAnEnd(step, again.get(), file);
        }
        Map<String, Measure> counts = new LinkedHashMap<>();
        kinds.forEach((kind, condition) ->
                counts.put(kind, Measure.of("rows", Measure.Fold.COUNT).where(condition)));
        Probe.Facts found = step.probe()
                .facts(
                        table.aggregate(List.of(), List.copyOf(counts.values()), true),
                        counts.values().stream().map(Measure::column).toList())
                .get(0);
        Row row = step.row(table);
        counts.forEach((kind, rows) -> {
            if (found.whole(rows.column()) == 0) {
                row.surprisedIf(
                        rows.filter(),
                        Exprs.concat(
                                Words.quote(file.content().shown()) + " has " + kind + ": ", Exprs.shown(first), "."));
            }
        });
        return row.finish();
    }

    private static boolean occurs(Lowering step, Table rows) {
        return !step.probe()
                .rows(new Query(rows.rel(), List.of(), List.of()).first(1))
                .isEmpty();
    }

    /** Some reports put their total first or last, with nothing where the other rows have their names. */
    private static void unnamedAtAnEnd(Lowering step, Table table, DelimitedFile file) {
        List<Column> columns = table.schema().columns();
        Column place = table.order().keys().get(0).column();
        Column name = columns.get(
                Math.max(0, Math.min(file.table().firstText() - file.table().from(), columns.size() - 1)));
        Expr unnamed = Op.EQUAL.of(name, "");
        Measure lacking = Measure.of("unnamed_rows", Measure.Fold.COUNT).where(unnamed);
        Measure where = Measure.of("unnamed_row", Measure.Fold.MIN, place).where(unnamed);
        Measure top = Measure.of("first_row", Measure.Fold.MIN, place);
        Measure bottom = Measure.of("last_row", Measure.Fold.MAX, place);
        Table ends = table.aggregate(List.of(), List.of(lacking, where, top, bottom), true);
        Expr doubtful = Exprs.and(
                Op.EQUAL.of(lacking.column(), 1),
                Op.LESS.of(Op.ADD.of(top.column(), 1), bottom.column()),
                Exprs.or(Op.EQUAL.of(where.column(), top.column()), Op.EQUAL.of(where.column(), bottom.column())));
        if (!occurs(step, ends.filter(doubtful))) {
            stopIf(
                    step,
                    ends,
                    doubtful,
                    Exprs.expr(Words.quote(file.content().shown()) + " starts or ends with a row that has no "
                            + Words.quote(name.hint()) + ", and may be a total. If it is data, set 'totals' to data."));
        }
    }

    /** The files that a path means. A script reads today's, so it fails if there is one more. */
    static List<DataFile> files(Lowering step, DataFile path) {
        List<DataFile> files = FilePattern.expand(path);
        FilePattern.search(path).filter(unused -> step.probe().isForExport()).ifPresent(search -> {
            List<String> known = files.stream()
                    .map(file -> file.shown().substring(search.prefix().length()))
                    .toList();
            Column name = Column.root("file", Type.TEXT);
            Table listing = Table.scan(
                    step.id(),
                    new Source.Listing(search.prefix(), search.depth(), known),
                    List.of(new Field("file", name)),
                    List.of());
            Expr isData = Exprs.and(
                    Op.REGEX_FULL_MATCH.of(name, "(?is).*[.](?:" + String.join("|", FileFormat.allExtensions()) + ")"),
                    Exprs.not(Op.REGEX_FULL_MATCH.of(
                            Op.REGEX_REPLACE_FIRST.of(name, "(?s).*/", ""), FilePattern.NOTICE)));
            stopIf(
                    step,
                    listing,
                    Exprs.and(
                            Op.REGEX_FULL_MATCH.of(name, search.regex()),
                            Exprs.not(Op.REGEX_FULL_MATCH.of(name, FilePattern.IGNORED)),
                            search.namesExtension() ? Exprs.TRUE : isData,
                            Exprs.not(Op.CONTAINS.of(Exprs.texts(known), name))),
                    Exprs.concat(
                            Words.quote(path.shown()) + " has the new file ",
                            Exprs.shown(name),
                            ", which this script would leave out. A bundle finds new files by itself."));
        });
        return files;
    }

    private static void stopIf(Lowering step, Table table, Expr condition, Expr reason) {
        Block block = new Block();
        Column failure = block.define("failure", Exprs.when(condition, reason));
        step.failures().stop(table.compute(block), failure);
    }
}
