package dev.pintail.step.convert;

import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Definition;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Op;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.Lowering;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A column with the files that its values come from.
 *
 * @param table all the rows
 * @param perRow whether a row's origin names the file of its value, which it does not for the right side of a join
 */
record ColumnFiles(Lowering step, Table table, Field field, List<SourceFile> files, boolean perRow) {
    static ColumnFiles of(Lowering step, Table table, Field field) {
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

    private static List<SourceFile> filesOf(List<Rel.Scan> scans) {
        return scans.stream()
                .flatMap(scan -> scan.source().origin().stream())
                .distinct()
                .toList();
    }

    Expr text() {
        return Exprs.asText(field.column());
    }

    /** The table's text columns that come from the same files, this one among them. */
    List<Field> textColumns() {
        return table.schema().fields().stream()
                .filter(other -> other.type().is(Type.Kind.TEXT))
                .filter(other -> of(step, table, other).files.equals(files))
                .toList();
    }

    /** Whether the row's value was stored as a number: in a column of mixed types, or in a file stacked on others. */
    Expr isStoredNumber() {
        if (field.type().is(Type.Kind.JSON)) {
            return Exprs.isTrue(Exprs.not(Op.STARTS_WITH.of(Exprs.cast(field.column(), Type.TEXT), "\"")));
        } else if (field.type().isNumber()) {
            return Exprs.TRUE;
        }
        Set<String> numbers = new HashSet<>();
        Set<String> texts = new HashSet<>();
        if (perRow && files.size() > 1) {
            sortStackedFiles(table.rel(), field.column(), numbers, texts);
        }
        // Two sheets of one workbook have the same name, so a row's origin cannot tell them apart.
        numbers.removeAll(texts);
        return numbers.isEmpty()
                ? Exprs.FALSE
                : isFrom(files.stream()
                        .filter(file -> numbers.contains(file.shown()))
                        .toList());
    }

    /** Stacking numbers on text casts them to text. This finds the files in which they were numbers. */
    private static void sortStackedFiles(Rel rel, Column column, Set<String> numbers, Set<String> texts) {
        for (Rel node : Rels.inputsFirst(List.of(rel))) {
            if (node instanceof Rel.Union union && union.columns().contains(column)) {
                int place = union.columns().indexOf(column);
                for (int i = 0; i < union.inputs().size(); i++) {
                    sortStackedFiles(union.inputs().get(i), union.parts().get(i).get(place), numbers, texts);
                }
                return;
            }
        }
        boolean wasNumber = rel instanceof Rel.Compute compute
                && compute.definitions().stream()
                        .anyMatch(definition -> definition.column().equals(column)
                                && definition.value() instanceof Expr.Cast cast
                                && cast.value().type().isNumber());
        filesOf(Rels.scans(List.of(rel))).forEach(file -> (wasNumber ? numbers : texts).add(file.shown()));
    }

    /** The index of the row's file among these, from 1; else None. An IN list would become a join and lose the order. */
    private Expr position(Collection<SourceFile> among) {
        List<Expr> names = among.stream()
                .map(file -> step.parameters().asPath(file.shown()))
                .toList();
        return Op.LIST_POSITION.of(Op.LIST.over(names), table.origin().file());
    }

    private Expr isFrom(Collection<SourceFile> some) {
        return !perRow || some.size() == files.size() ? Exprs.TRUE : Exprs.notNull(position(some));
    }

    /** The index of the group that holds the row's file. */
    Expr groupIndex(List<List<SourceFile>> groups) {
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
    <F> Expr convertByFile(Block block, Map<F, List<SourceFile>> forms, Function<F, Expr> convert) {
        List<F> distinct = List.copyOf(forms.keySet());
        if (distinct.size() == 1) {
            return convert.apply(distinct.get(0));
        }
        Expr group = block.let("form", groupIndex(List.copyOf(forms.values())));
        List<Expr.When> branches = new ArrayList<>();
        for (F form : distinct) {
            Expr taken = block.let("taken", Op.EQUAL.of(group, branches.size()));
            branches.add(new Expr.When(taken, block.branch(taken, () -> convert.apply(form))));
        }
        return Exprs.cases(branches, Exprs.NONE);
    }

    /** The start of a message: "Column 'Cost' holds ". */
    String holds() {
        return "Column " + Words.quote(field.name()) + " holds ";
    }

    /** A value in quotes, with the first place at which these files have it: "'1,20' (a.csv, line 5)". */
    String located(String value, List<SourceFile> among) {
        return Words.quote(value)
                + place(value, among).map(place -> " (" + place + ")").orElse("");
    }

    private Optional<String> place(String value, List<SourceFile> among) {
        if (!perRow) {
            return among.size() == 1 ? Optional.of(among.get(0).shown()) : Optional.empty();
        }
        Block block = new Block();
        Column name = block.define("file", table.origin().file());
        Column record = block.define("row", table.origin().record());
        Table rows = step.probe()
                .sample(table)
                .filter(Exprs.and(Op.EQUAL.of(text(), value), isFrom(among)))
                .compute(block);
        for (Probe.Facts first : step.probe().facts(rows.head(1), List.of(name, record))) {
            for (SourceFile file : among) {
                if (file.shown().equals(first.get(name)) && first.get(record) instanceof Long index) {
                    return Optional.of(file.shown() + ", line " + file.lineOf(index));
                }
            }
        }
        return Optional.empty();
    }
}
