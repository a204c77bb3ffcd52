package dev.pintail.step.io.table;

import dev.pintail.connector.Connectors;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.FileFormat;
import dev.pintail.plan.Field;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import java.util.List;
import java.util.Map;

/** Which files of a folder or a pattern a script reads. */
public final class ScriptInputChecks {
    private ScriptInputChecks() {}

    /** The files that a path means. A script reads today's, so it fails if there is one more. */
    public static List<DataFile> files(LoweringContext step, DataFile path) {
        List<DataFile> files = Connectors.list(path);
        stopAtNewFile(step, path, files);
        return files;
    }

    static Source.FileSet fileSet(Source.Direct form, List<SourceFile> files, FilePattern.Search search) {
        return new Source.FileSet(
                form, files, search.prefix(), search.glob(), search.depth(), name -> takes(search, name));
    }

    /** The rows of all the JSON or Parquet files that a search finds, in the order of their names. */
    static Table rowsOfPattern(
            LoweringContext step,
            Source.Direct form,
            List<Field> fields,
            List<SourceFile> files,
            FilePattern.Search search) {
        Column name = Column.root("file", Type.TEXT);
        Table rows = Table.scan(step.id(), fileSet(form, files, search), fields, List.of(name), files);
        AggregateCall place = AggregateCall.rank(rows.order());
        Block block = new Block();
        Column path = block.define("file", Exprs.concat(search.prefix(), name));
        Column record = block.define("row", Op.ROWS_BETWEEN.of(place.column(), 1));
        return rows.window(List.of(name), List.of(place))
                .compute(block)
                .withOrder(new RowOrder(List.of(SortKey.ascending(path), SortKey.ascending(record)), false))
                .withOrigin(new RowOrigin(path, record, files, Map.of()));
    }

    /** Whether the search takes a file of this name. */
    private static Expr takes(FilePattern.Search search, Expr name) {
        Expr isData = Exprs.and(
                Op.REGEX_FULL_MATCH.of(name, "(?is).*[.](?:" + String.join("|", FileFormat.dataExtensions()) + ")"),
                Exprs.not(Op.REGEX_FULL_MATCH.of(Op.REGEX_REPLACE_FIRST.of(name, "(?s).*/", ""), FilePattern.NOTICE)));
        return Exprs.and(
                Op.REGEX_FULL_MATCH.of(name, search.regex()),
                Exprs.not(Op.REGEX_FULL_MATCH.of(name, FilePattern.IGNORED)),
                search.namesExtension() ? Exprs.TRUE : isData);
    }

    /** For a script that names each of today's files. */
    static void stopAtNewFile(LoweringContext step, DataFile path, List<DataFile> files) {
        FilePattern.Search search =
                step.probe().isForExport() ? FilePattern.search(path).orElse(null) : null;
        if (search == null) {
            return;
        }
        List<String> known = files.stream()
                .map(file -> file.shown().substring(search.prefix().length()))
                .toList();
        Column name = Column.root("file", Type.TEXT);
        Source source = new Source.Listing(search.prefix(), search.glob(), search.depth(), known);
        Table listing = Table.scan(step.id(), source, List.of(new Field("file", name)), List.of());
        Expr isNew = Exprs.and(takes(search, name), Exprs.not(Op.CONTAINS.of(Exprs.texts(known), name)));
        Expr reason = Exprs.concat(
                Wording.quote(path.shown()) + " has the new file ",
                Exprs.shown(name),
                ", which this script would leave out. A bundle finds new files by itself.");
        step.failures().stopIf(listing, isNew, reason);
    }
}
