package dev.pintail.step.io;

import dev.pintail.format.CsvLayout;
import dev.pintail.format.DataFile;
import dev.pintail.format.FileFormat;
import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.Example;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.StepType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class Read {
    private static final Option<DataFile> PATH = Option.of(
            "path",
            "File",
            new Kind.FilePath(false, FileFormat.allExtensions()),
            "The file to read, relative to the project.");
    private static final Option<Character> DELIMITER = Option.of(
                    "delimiter",
                    "Delimiter",
                    Kind.CHARACTER,
                    "Between cells. Comma, semicolon, tab and pipe are recognised.")
            .optional();
    private static final Option<Character> QUOTE = Option.of(
                    "quote", "Quote", Kind.CHARACTER, "Around cells that hold the delimiter or a line break.")
            .orElse("\"");
    private static final Option<Boolean> HEADER = Option.of(
                    "header",
                    "First row is the header",
                    Kind.FLAG,
                    "Without one, the columns are column_1, column_2 and so on.")
            .orElse(true);
    private static final Option<Long> SKIP = Option.of(
                    "skip", "Lines to skip", Kind.COUNT, "The lines above the header.")
            .orElse(0L);

    public static final StepType TYPE = StepType.named(
                    "read", "Read a file", Family.IN_AND_OUT, "mdi2f-file-import-outline")
            .help("""
                    Reads delimited text or JSON, by the file's extension. Every cell of delimited text stays text,
                    exactly as written, until a step converts it. JSON values keep their types.""")
            .aliases("csv", "json", "import", "load", "input", "source", "open")
            .source()
            .options(PATH, DELIMITER, QUOTE, HEADER, SKIP)
            .example(Example.of("""
                            {"path": "shops.csv"}""", "", """
                            Zip, Visits
                            "01067", "12"
                            "80331", ""
                            """).withFile("shops.csv", """
                            Zip;Visits
                            01067;12
                            80331;
                            """))
            .example(Example.of("""
                            {"path": "orders.json"}""", "", """
                            Order, Total, Coupon
                            7, 20.0, null
                            8, 4.5, "SPRING"
                            """).withFile("orders.json", """
                            [{"Order": 7, "Total": 20},
                             {"Order": 8, "Total": 4.5, "Coupon": "SPRING"}]
                            """))
            .lower(Read::lower);

    private Read() {}

    private static Table lower(Lowering step) {
        DataFile file = step.get(PATH);
        Table table = step.options()
                .about(
                        PATH,
                        () -> FileFormat.of(file.shown()).isDelimited()
                                ? delimited(step, file)
                                : JsonTable.read(step, file));
        Map<String, Expr> facts = new LinkedHashMap<>(step.parameters().asMeta());
        facts.put("source_path", Exprs.expr(file.shown()));
        facts.put("source_type", Exprs.expr("FILE"));
        return table.withOrigin(table.origin().withMeta(facts));
    }

    private static Table delimited(Lowering step, DataFile file) {
        char quote = step.get(QUOTE);
        if (step.find(DELIMITER).map(String::valueOf).orElse(",;\t|").indexOf(quote) >= 0) {
            throw step.options().refuse(QUOTE, "The quote cannot be a delimiter too.", null);
        }
        int skip = (int) Math.min(Integer.MAX_VALUE, step.get(SKIP));
        CsvLayout layout = CsvLayout.survey(file, step.find(DELIMITER), quote, skip, step.get(HEADER));
        String dialect = List.of(
                        layout.delimiter(),
                        quote,
                        layout.skip(),
                        layout.header().size())
                .toString();
        SourceFile source = new SourceFile(
                file.path(),
                file.shown(),
                file.attributes().size(),
                file.stamp(),
                dialect,
                String.valueOf(layout.delimiter()),
                layout::lines);
        List<Field> fields = layout.names().stream()
                .map(name -> new Field(name, Column.root(name, Type.TEXT)))
                .toList();
        return Table.scan(
                step.id(), new Source.Csv(source, quote, layout.skip(), layout.header()), fields, List.of(source));
    }
}
