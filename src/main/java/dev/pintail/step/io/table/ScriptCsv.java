package dev.pintail.step.io.table;

import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.RawRecord;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.csv.CsvFile;
import dev.pintail.format.layout.TotalLabels;
import dev.pintail.plan.Field;
import dev.pintail.plan.JoinBuilder;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Routine;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.expression.CellCoercion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Delimited text as a script reads it, with no layout detection. The header comes as a row, so that the plan can check it, and
 * the script fails where a run might set a row aside.
 */
final class ScriptCsv {
    private static final int LABELLED_CELLS = 3;
    private static final Routine WHY_NO_TABLE = whyNoTable();

    private final LoweringContext step;
    private final CsvFile first;
    private final List<String> header;
    private final Table lines;
    private final List<Column> cells;
    private final Column line;

    /** Each row's file from the pattern's folder on, if there is a pattern. */
    private final Optional<Column> name;

    private final Expr file;
    private final Optional<TotalRow> total;

    /** What else all of today's totals have in common: their empty cells, and further words among the first. */
    private final List<Expr> totalCells;

    /** A total that stands before or after all rows, and is known by the text in one of its first cells. */
    private record TotalRow(int cell, String label, boolean last) {}

    private ScriptCsv(
            LoweringContext step, List<CsvFile> files, List<SourceFile> sources, Optional<FilePattern.Search> pattern) {
        this.step = step;
        this.first = files.get(0);
        this.header = first.table().header();
        this.total = totalRow(first);
        Source.Csv form = new Source.Csv(
                sources.get(0),
                first.readSettings().quote(),
                files.stream().anyMatch(CsvTables::hasBreaksInCells),
                Math.toIntExact(first.table().above()),
                List.of(),
                first.linesAbove());
        Source source = pattern.<Source>map(search -> ScriptInputChecks.fileSet(form, sources, search))
                .orElse(form);
        List<Field> fields = first.table().names().stream()
                .map(each -> new Field(each, Column.root(each, Type.TEXT)))
                .toList();
        this.name = pattern.map(unused -> Column.root("file", Type.TEXT));
        this.cells = CellCoercion.columns(fields);
        this.totalCells = total.map(known -> commonCells(files, known, cells)).orElse(List.of());
        this.lines = Table.scan(step.id(), source, fields, name.stream().toList(), sources)
                .withFields(fields.subList(first.table().from(), first.table().to()));
        this.line = lines.order().keys().get(0).column();
        this.file = pattern.map(search -> Exprs.concat(search.prefix(), name.orElseThrow()))
                .orElseGet(() -> step.parameters().asPath(sources.get(0).shown()));
    }

    /** Whether a script can read all these files in one way. */
    static boolean canRead(List<CsvFile> files) {
        Function<CsvFile, List<Object>> form = each -> List.of(
                each.dialect().delimiter(),
                each.table().header(),
                each.table().names(),
                each.table().above(),
                each.table().from(),
                each.table().to(),
                totalRow(each));
        return files.stream().allMatch(each -> each.clean() || totalRow(each).isPresent())
                && files.stream().map(form).distinct().count() == 1;
    }

    /** @param files several only if there is a pattern */
    static Table rows(
            LoweringContext step, List<CsvFile> files, List<SourceFile> sources, Optional<FilePattern.Search> pattern) {
        return new ScriptCsv(step, files, sources, pattern).rows();
    }

    /** The file's total, if nothing else keeps it from being clean. */
    private static Optional<TotalRow> totalRow(CsvFile file) {
        return file.loneTotal()
                .flatMap(row -> IntStream.range(0, Math.min(LABELLED_CELLS, row.size()))
                        .boxed()
                        .filter(cell -> !row.text(cell).isEmpty())
                        .findFirst()
                        .filter(cell -> row.text(cell).matches("\\D+"))
                        .map(cell -> new TotalRow(
                                cell, row.text(cell), row.line() > file.table().lastLine())));
    }

    private static List<Expr> commonCells(List<CsvFile> files, TotalRow total, List<Column> cells) {
        List<RawRecord> rows =
                files.stream().flatMap(file -> file.loneTotal().stream()).toList();
        List<Expr> tests = new ArrayList<>();
        List<Column> empty = new ArrayList<>();
        for (int i = 0; i < cells.size(); i++) {
            int cell = i;
            List<String> texts = rows.stream()
                    .map(row -> cell < row.size() ? row.text(cell) : "")
                    .distinct()
                    .toList();
            if (texts.equals(List.of(""))) {
                empty.add(cells.get(i));
            } else if (i != total.cell
                    && i < LABELLED_CELLS
                    && texts.size() == 1
                    && texts.get(0).matches("\\D+")) {
                tests.add(Op.EQUAL.of(cells.get(i), texts.get(0)));
            }
        }
        if (!empty.isEmpty()) {
            tests.add(Op.EQUAL.of(Exprs.concat(empty.toArray()), ""));
        }
        return tests;
    }

    private Expr isTotal() {
        return total.map(known -> Exprs.and(Op.EQUAL.of(cells.get(known.cell), known.label), Exprs.and(totalCells)))
                .orElse(Exprs.FALSE);
    }

    private Table rows() {
        AggregateCall top = AggregateCall.of("first_line", AggregateFunction.MIN, line);
        Table files = checkedFiles(top);
        if (name.isEmpty()) {
            return data(lines, Exprs.expr(0));
        }
        JoinBuilder pairing = new JoinBuilder(lines, files);
        Column start = pairing.take(top.column());
        return data(pairing.lookup(List.of(new Rel.Join.Key(name.get(), name.get(), false))), start);
    }

    /** @param start the first line of each row's file */
    private Table data(Table all, Expr start) {
        Expr firstRow = Exprs.constant(start, Long.class).isPresent()
                ? Exprs.expr(header.isEmpty() ? 0 : 1)
                : Op.ROWS_AFTER.of(start, header.isEmpty() ? 0 : 1);
        Table rows =
                all.filter(Exprs.and(header.isEmpty() ? Exprs.TRUE : Op.LESS.of(start, line), Exprs.not(isTotal())));
        Block block = new Block();
        Column record = block.define("row", firstRow.equals(Exprs.expr(0)) ? line : Op.ROWS_BETWEEN.of(line, firstRow));
        Expr path = name.isPresent() ? block.define("file", file) : file;
        // Spark numbers the lines of several files in the order of their sizes.
        List<SortKey> keys = Stream.concat(name.map(unused -> (Column) path).stream(), Stream.of(record))
                .map(SortKey::ascending)
                .toList();
        return rows.compute(block)
                .withOrder(new RowOrder(keys, name.isEmpty()))
                .withOrigin(new RowOrigin(path, record, all.origin().files(), Map.of()));
    }

    private AggregateCall linesWhere(String hint, Expr condition) {
        return AggregateCall.of(hint, AggregateFunction.LIST, line).where(condition);
    }

    /** A row for each file, which fails if its header has changed, or one of its rows may be no data. */
    private Table checkedFiles(AggregateCall top) {
        List<Expr> sameCells = IntStream.range(0, Math.min(header.size(), cells.size()))
                .mapToObj(i -> Op.EQUAL.of(cells.get(i), header.get(i)))
                .toList();
        boolean allIsData = first.readSettings().totals() == ReadSettings.Totals.DATA;
        int named = Math.max(
                first.table().from(),
                Math.min(first.table().firstText(), first.table().to() - 1));
        AggregateCall bottom = AggregateCall.of("last_line", AggregateFunction.MAX, line);
        AggregateCall headers = linesWhere("headers", Exprs.and(sameCells));
        AggregateCall unnamed =
                linesWhere("unnamed", Exprs.and(Op.EQUAL.of(cells.get(named), ""), Exprs.not(isTotal())));
        AggregateCall totals = linesWhere("totals", isTotal());
        Expr isHeader = sameCells.stream()
                .filter(same -> !same.children().contains(Exprs.expr("")))
                .findFirst()
                .orElse(Exprs.FALSE);
        Expr isRow = Exprs.and(Exprs.not(isHeader), Exprs.not(isTotal()));
        Block judging = new Block();
        AggregateCall oddRow = AggregateCall.of(
                        "odd_row", AggregateFunction.MIN, judging.define("odd", whyNoData(isRow)))
                .where(isRow);
        List<Field> keys =
                name.stream().map(column -> new Field("file", column)).toList();
        Table files = lines.compute(judging)
                .aggregate(keys, List.of(top, bottom, headers, unnamed, totals, oddRow), true)
                .withOrigin(RowOrigin.UNKNOWN);
        Expr none = Exprs.none(headers.column().type());
        Expr start = name.isEmpty() && !header.isEmpty() ? Exprs.expr(0) : top.column();
        Expr headerLines = header.isEmpty() ? Op.LIST.of(start) : headers.column();
        BiFunction<Expr, Expr, Expr> why =
                (found, unnamedLines) -> WHY_NO_TABLE.of(file, start, bottom.column(), found, unnamedLines);
        if (!header.isEmpty() && occurs(files, why.apply(headerLines, none))) {
            // The header's cells also stand in a row of data.
            headerLines = Exprs.when(Op.CONTAINS.of(headerLines, start), Op.LIST.of(start));
        }
        Expr strict = why.apply(headerLines, unnamed.column());
        boolean checksEnds = !allIsData && cells.size() > 1 && !occurs(files, strict);
        Expr reason = checksEnds ? strict : why.apply(headerLines, none);
        if (total.isPresent()) {
            Expr end = total.get().last ? bottom.column() : Op.ROWS_AFTER.of(start, header.isEmpty() ? 0 : 1);
            Expr misplaced = Exprs.or(
                    Op.LESS.of(1, Op.LENGTH.of(totals.column())), Op.NOT_EQUAL.of(Op.ITEM.of(totals.column(), 1), end));
            String says =
                    ": A row with " + Wording.quote(total.get().label) + " stands in another place than the total did.";
            reason = Exprs.coalesce(reason, Exprs.when(misplaced, Exprs.concat(file, says)));
        }
        Block block = new Block();
        Column failure = block.define("failure", Exprs.coalesce(reason, oddRow.column()));
        return step.failures().stop(files.compute(block), failure);
    }

    private static Routine whyNoTable() {
        Column file = Column.root("file", Type.TEXT);
        Column top = Column.root("top", Type.INTEGER);
        Column bottom = Column.root("bottom", Type.INTEGER);
        Column headers = Column.root("headers", Type.listOf(Type.INTEGER));
        Column unnamed = Column.root("unnamed", Type.listOf(Type.INTEGER));
        Expr hasHeader = Exprs.isTrue(Op.EQUAL.of(headers, Op.LIST.of(top)));
        Expr atAnEnd = Exprs.and(
                Op.LESS.of(2, Op.ROWS_BETWEEN.of(bottom, top)),
                Exprs.or(
                        Op.EQUAL.of(unnamed, Op.LIST.of(Op.ROWS_AFTER.of(top, 1))),
                        Op.EQUAL.of(unnamed, Op.LIST.of(bottom))));
        Expr reason = Exprs.cases(
                List.of(
                        new Expr.When(Exprs.not(hasHeader), Exprs.expr(": The header has changed, or stands twice.")),
                        new Expr.When(atAnEnd, Exprs.expr(": The first or last row has no name, and may be a total."))),
                Exprs.NONE);
        return new Routine(
                "why_no_table",
                "Judges a file by the lines that hold its header, or no name.",
                List.of(file, top, bottom, headers, unnamed),
                Exprs.concat(file, reason));
    }

    private boolean occurs(Table rows, Expr reason) {
        Table failing = rows.filter(Exprs.notNull(reason));
        return !step.probe()
                .rows(new Query(failing.rel(), List.of(), List.of()).first(1))
                .isEmpty();
    }

    /** Why a line may be no data, for each kind of line that today's files do not have. */
    private Expr whyNoData(Expr isRow) {
        List<Column> shown = lines.schema().columns();
        if (shown.size() < 2) {
            return Exprs.none(Type.TEXT);
        }
        Table rows = lines.filter(isRow);
        List<Column> parameters = Stream.of("a", "b", "c", "rest")
                .map(hint -> Column.root(hint, Type.TEXT))
                .toList();
        Expr[] arguments = {
            shown.get(0),
            shown.get(1),
            shown.size() > 2 ? shown.get(2) : Exprs.expr(""),
            Exprs.concat(shown.stream().skip(LABELLED_CELLS).toArray())
        };
        Predicate<Expr.When> isAbsent = kind ->
                !occurs(rows, new Routine("kind", "", parameters, Exprs.when(kind.condition(), "")).of(arguments));
        List<Expr.When> kinds = kindsOfRow(parameters).stream()
                .flatMap(tests -> tests.stream().filter(isAbsent).findFirst().stream())
                .toList();
        if (kinds.isEmpty()) {
            return Exprs.none(Type.TEXT);
        }
        Expr reason = new Routine(
                        "why_no_data",
                        "Judges a row by three cells and the rest.",
                        parameters,
                        Exprs.cases(kinds, Exprs.NONE))
                .of(arguments);
        // A row's number in one of several files is not known here.
        Expr record = name.isPresent() ? Exprs.NONE : Op.ROWS_BETWEEN.of(line, header.isEmpty() ? 0 : 1);
        return new RowOrigin(file, record, List.of(), Map.of()).located(reason);
    }

    /** The tests for each kind, the widest first. */
    private List<List<Expr.When>> kindsOfRow(List<Column> row) {
        Column lead = row.get(0);
        Expr others = Exprs.concat(row.subList(1, row.size()).toArray());
        Expr all = Exprs.concat(row.toArray());
        Expr empty = Exprs.expr("It has only empty cells.");
        char mark = first.dialect().delimiter();
        String delimiter = mark == ',' || mark == ';' ? String.valueOf(mark) : "\\x{" + Integer.toHexString(mark) + "}";
        List<List<Expr.When>> kinds = new ArrayList<>();
        kinds.add(List.of(
                new Expr.When(Op.REGEX_FULL_MATCH.of(all, "[ =_-]*"), empty),
                new Expr.When(Op.EQUAL.of(all, ""), empty)));
        kinds.add(List.of(new Expr.When(
                Op.REGEX_SEARCH.of(all, delimiter + ".*\\n|\\n.*" + delimiter),
                Exprs.expr("Quotes may join two rows."))));
        if (first.readSettings().totals() != ReadSettings.Totals.DATA) {
            Expr remark = Exprs.and(Op.EQUAL.of(others, ""), Op.REGEX_SEARCH.of(lead, "^# |^##|: | \\S+ "));
            kinds.add(List.of(new Expr.When(remark, Exprs.concat(Exprs.shown(lead), " may be a footer."))));
            Expr words = Exprs.concat(" ", lead, " ", row.get(1), " ", row.get(2), " ");
            Expr label = Exprs.coalesce(Exprs.emptyAsNone(lead), Exprs.emptyAsNone(row.get(1)), row.get(2));
            Expr isLabel = Op.REGEX_FULL_MATCH.of(label, TotalLabels.pattern());
            Expr says = Exprs.concat(Exprs.shown(Exprs.concat(lead, " ", row.get(1))), " may be a total.");
            kinds.add(List.of(
                    new Expr.When(Op.REGEX_SEARCH.of(words, TotalLabels.loosePattern()), says),
                    new Expr.When(Exprs.or(isLabel, Op.REGEX_FULL_MATCH.of(row.get(1), TotalLabels.pattern())), says),
                    new Expr.When(isLabel, says)));
        }
        return kinds;
    }
}
