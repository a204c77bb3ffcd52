package dev.pintail.step.convert;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A column with the files that its values come from.
 *
 * @param table all the rows
 * @param perRow whether a row's origin names the file of its value, which it does not for the right side of a join
 */
public record ColumnFiles(LoweringContext step, Table table, Field field, List<SourceFile> files, boolean perRow) {
    public static ColumnFiles of(LoweringContext step, Table table, Field field) {
        List<Rel> nodes = Rels.inputsFirst(List.of(table.rel()));
        List<Column> joined = nodes.stream()
                .flatMap(node -> node instanceof Rel.Join join ? join.fromRight().stream() : Stream.empty())
                .map(Definition::column)
                .toList();
        if (!table.origin().files().isEmpty() && !isMadeFrom(field, joined)) {
            return new ColumnFiles(step, table, field, table.origin().files(), true);
        }
        List<Rel.Scan> scans = Rels.scans(List.of(table.rel()));
        List<Rel.Scan> own =
                scans.stream().filter(scan -> isMadeFrom(field, scan.columns())).toList();
        return new ColumnFiles(step, table, field, filesOf(own.isEmpty() ? scans : own), false);
    }

    private static boolean isMadeFrom(Field field, List<Column> columns) {
        return !columns.isEmpty()
                && !Column.madeFrom(List.of(field.column()), columns).isEmpty();
    }

    public static List<SourceFile> filesOf(List<Rel.Scan> scans) {
        return scans.stream()
                .flatMap(scan -> scan.source().files().stream())
                .distinct()
                .toList();
    }

    public Expr text() {
        return Exprs.asText(field.column());
    }

    /** The table's text columns that come from the same files, this one among them. */
    public List<Field> textColumns() {
        return table.schema().fields().stream()
                .filter(other -> other.type().is(Type.Kind.TEXT))
                .filter(other -> of(step, table, other).files.equals(files))
                .toList();
    }

    /** The index of the row's file among these, from 1; else None. An IN list would become a join and lose the order. */
    private Expr position(Collection<SourceFile> among) {
        List<Expr> names = among.stream()
                .map(file -> step.parameters().asPath(file.shown()))
                .toList();
        return Op.LIST_POSITION.of(Op.LIST.over(names), table.origin().file());
    }

    public Expr isFrom(Collection<SourceFile> some) {
        return !perRow || some.size() == files.size() ? Exprs.TRUE : Exprs.notNull(position(some));
    }

    /** The index of the group that holds the row's file. */
    public Expr groupIndex(List<List<SourceFile>> groups) {
        if (groups.size() <= 1) {
            return Exprs.expr(0);
        }
        List<Expr> indexes = new ArrayList<>();
        for (int i = 0; i < groups.size(); i++) {
            for (int n = groups.get(i).size(); n > 0; n--) {
                indexes.add(Exprs.expr(i));
            }
        }
        List<SourceFile> all = groups.stream().flatMap(List::stream).toList();
        return Exprs.coalesce(Op.ITEM.of(Op.LIST.over(indexes), position(all)), 0);
    }

    /** Converts each row by the form of its file. With one form, nothing is asked of the row. */
    public <F> Expr convertByFile(Block block, Map<F, List<SourceFile>> forms, Function<F, Expr> convert) {
        List<F> distinct = List.copyOf(forms.keySet());
        if (distinct.size() == 1) {
            return convert.apply(distinct.get(0));
        }
        Expr group = block.let("form", groupIndex(List.copyOf(forms.values())));
        if (step.probe().leaves(Probe.Room.FILES)) {
            // Which form a new file has is not known, so the script must name each file.
            Expr unknown = new Expr.Variable("form", Exprs.FALSE, Expr.Variable.Meaning.EACH_FILE, null);
            block.raise(Block.Concern.VIOLATION, unknown, "");
        }
        List<Expr.When> branches = new ArrayList<>();
        for (F form : distinct) {
            Expr taken = block.let("taken", Op.EQUAL.of(group, branches.size()));
            branches.add(new Expr.When(taken, block.branch(taken, () -> convert.apply(form))));
        }
        return Exprs.cases(branches, Exprs.NONE);
    }

    /** The start of a message: "Column 'Cost' holds ". */
    public String holds() {
        return "Column " + Wording.quote(field.name()) + " holds ";
    }

    /** A value in quotes, with the first place at which these files have it: "'1,20' (a.csv, line 5)". */
    public String located(String value, List<SourceFile> among) {
        return Wording.quote(value)
                + place(value, among).map(place -> " (" + place + ")").orElse("");
    }

    private Optional<String> place(String value, List<SourceFile> among) {
        if (!perRow) {
            return among.size() == 1 ? Optional.of(among.get(0).shown()) : Optional.empty();
        }
        Table rows = step.probe().sample(table).filter(Exprs.and(Op.EQUAL.of(text(), value), isFrom(among)));
        Block block = new Block();
        Column name = block.define("file", table.origin().file());
        Column record = block.define("row", table.origin().record());
        return place(step.probe().facts(rows.compute(block).head(1), List.of(name, record)), among);
    }

    /** The file and line of the first of the rows that is from these files. Each row is a file's name and an index. */
    public static Optional<String> place(List<Probe.Facts> rows, List<SourceFile> among) {
        for (Probe.Facts row : rows) {
            for (SourceFile file : among) {
                if (file.shown().equals(row.values().get(0)) && row.values().get(1) instanceof Long index) {
                    return Optional.of(file.shown() + ", line " + file.lineOf(index));
                }
            }
        }
        return Optional.empty();
    }
}
