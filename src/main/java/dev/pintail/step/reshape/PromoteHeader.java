package dev.pintail.step.reshape;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.row.NumberedRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

public final class PromoteHeader {
    private static final Option<Long> ROW = Option.of(
                    "row", "Header row", OptionType.COUNT, "Counted from 1. The rows above it are removed too.")
            .orElse(1L)
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "promoteheader", "Use a row as header", StepCategory.COLUMNS, "mdi2t-table-arrow-up")
            .help(
                    "Names the columns after a row's cells, and removes that row. A column whose cell is empty keeps its name.")
            .aliases("use first row as headers", "promote headers", "column names")
            .options(ROW)
            .example("{}", """
                    A, B
                    "Shop", "Town"
                    "North", "Oslo"
                    """, """
                    Shop, Town
                    "North", "Oslo"
                    """)
            .lower(PromoteHeader::lower);

    private PromoteHeader() {}

    private static Table lower(LoweringContext step) {
        long place = step.get(ROW);
        if (place == 0) {
            throw step.refuse(ROW, "It must be 1 or more.", null);
        }
        List<Field> fields = step.input().schema().fields();
        List<String> cells = header(step, place);
        NumberedRows rows = NumberedRows.of(step, step.input());
        RowBuilder guard = step.row(rows.table());
        Block block = guard.block();
        Expr isHeader = block.let("is_header", Op.EQUAL.of(rows.number(), place));
        List<String> wanted = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            String cell = cells.get(i);
            Expr differs = block.branch(isHeader, () -> Op.NOT_EQUAL.of(HeaderNames.text(block, field.column()), cell));
            guard.replanIf(
                    Exprs.when(isHeader, differs),
                    Exprs.concat(
                            "The header has ",
                            Exprs.shown(field.column()),
                            " where it had " + Wording.quote(cell) + "."));
            wanted.add(cell.isEmpty() ? field.name() : cell);
        }
        List<String> names = HeaderNames.distinct(wanted);
        return guard.finish()
                .filter(Op.LESS.of(place, rows.number()))
                .withFields(IntStream.range(0, fields.size())
                        .mapToObj(i -> new Field(names.get(i), fields.get(i).column()))
                        .toList());
    }

    /** The row's cells, or empty ones if the table has no rows. */
    private static List<String> header(LoweringContext step, long place) {
        Block block = new Block();
        List<Column> texts = step.input().schema().columns().stream()
                .map(cell -> block.define("name", HeaderNames.text(block, cell)))
                .toList();
        List<List<@Nullable Object>> first =
                step.probe().rows(step.input().head(place).compute(block).query(texts));
        if (!first.isEmpty() && first.size() < place) {
            throw step.refuse(ROW, "The table has only " + Wording.count(first.size(), "row") + ".", null);
        }
        return first.isEmpty()
                ? Collections.nCopies(texts.size(), "")
                : first.get(first.size() - 1).stream().map(String::valueOf).toList();
    }
}
