package dev.pintail.step.io.table;

import dev.pintail.connector.Connectors;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.FileFormat;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.csv.CsvFile;
import dev.pintail.format.layout.TotalLabels;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Query;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Checks for a script, which meets files that nobody has surveyed: it must fail where a run would set rows aside. */
public final class ScriptInputChecks {
    private static final int LABELLED_CELLS = 3;

    private ScriptInputChecks() {}

    /** The table, with a surprise for each kind of row that may be no data, and that today's file does not have. */
    static Table guarded(LoweringContext step, Table table, CsvFile file, Supplier<Table> again) {
        List<Column> columns = table.schema().columns();
        if (columns.size() < 2) {
            return table;
        }
        Column first = columns.get(0);
        Expr restIsEmpty = Exprs.and(
                columns.stream().skip(1).map(column -> Op.EQUAL.of(column, "")).toList());
        Map<String, Expr> kinds = new LinkedHashMap<>();
        kinds.put("a row of empty cells", Exprs.when(Op.EQUAL.of(first, ""), restIsEmpty));
        if (file.readSettings().totals() != ReadSettings.Totals.DATA) {
            Expr label = Exprs.coalesce(columns.stream()
                    .limit(LABELLED_CELLS)
                    .map(Exprs::emptyAsNone)
                    .toArray());
            kinds.put("a row that may be a total", Op.REGEX_FULL_MATCH.of(label, TotalLabels.TOTAL));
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
        Map<String, AggregateCall> counts = new LinkedHashMap<>();
        kinds.forEach((kind, condition) -> counts.put(
                kind,
                AggregateCall.of("rows", AggregateCall.AggregateFunction.COUNT).where(condition)));
        Probe.Facts found = step.probe()
                .facts(
                        table.aggregate(List.of(), List.copyOf(counts.values()), true),
                        counts.values().stream().map(AggregateCall::column).toList())
                .get(0);
        RowBuilder row = step.row(table);
        counts.forEach((kind, rows) -> {
            if (found.whole(rows.column()) == 0) {
                row.replanIf(
                        rows.filter(),
                        Exprs.concat(
                                Wording.quote(file.content().shown()) + " has " + kind + ": ",
                                Exprs.shown(first),
                                "."));
            }
        });
        return row.finish();
    }

    private static boolean occurs(LoweringContext step, Table rows) {
        return !step.probe()
                .rows(new Query(rows.rel(), List.of(), List.of()).first(1))
                .isEmpty();
    }

    /** Some reports put their total first or last, with nothing where the other rows have their names. */
    private static void unnamedAtAnEnd(LoweringContext step, Table table, CsvFile file) {
        List<Column> columns = table.schema().columns();
        Column place = table.order().keys().get(0).column();
        Column name = columns.get(
                Math.max(0, Math.min(file.table().firstText() - file.table().from(), columns.size() - 1)));
        Expr unnamed = Op.EQUAL.of(name, "");
        AggregateCall lacking = AggregateCall.of("unnamed_rows", AggregateCall.AggregateFunction.COUNT)
                .where(unnamed);
        AggregateCall where = AggregateCall.of("unnamed_row", AggregateCall.AggregateFunction.MIN, place)
                .where(unnamed);
        AggregateCall top = AggregateCall.of("first_row", AggregateCall.AggregateFunction.MIN, place);
        AggregateCall bottom = AggregateCall.of("last_row", AggregateCall.AggregateFunction.MAX, place);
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
                    Exprs.expr(Wording.quote(file.content().shown()) + " starts or ends with a row that has no "
                            + Wording.quote(name.hint())
                            + ", and may be a total. If it is data, set 'totals' to data."));
        }
    }

    /** The files that a path means. A script reads today's, so it fails if there is one more. */
    public static List<DataFile> files(LoweringContext step, DataFile path) {
        List<DataFile> files = Connectors.list(path);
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
                            Wording.quote(path.shown()) + " has the new file ",
                            Exprs.shown(name),
                            ", which this script would leave out. A bundle finds new files by itself."));
        });
        return files;
    }

    private static void stopIf(LoweringContext step, Table table, Expr condition, Expr reason) {
        Block block = new Block();
        Column failure = block.define("failure", Exprs.when(condition, reason));
        step.failures().stop(table.compute(block), failure);
    }
}
