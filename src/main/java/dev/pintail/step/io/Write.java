package dev.pintail.step.io;

import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Words;
import dev.pintail.format.DataFile;
import dev.pintail.format.FileFormat;
import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Op;
import dev.pintail.plan.Output;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.Example;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

public final class Write {
    private static final Option<DataFile> PATH = Option.of(
            "path",
            "File",
            new Kind.FilePath(true, FileFormat.allExtensions()),
            "The file to write, relative to the project.");
    private static final Option<Character> DELIMITER = Option.of(
                    "delimiter", "Delimiter", Kind.CHARACTER, "Between cells: a comma, or in a .tsv file a tab.")
            .optional();
    private static final Option<String> FORMULAS = Option.of(
                    "formulas",
                    "Text like a formula",
                    Kind.Choice.of("escape", "keep"),
                    "escape puts ' before delimited text that a spreadsheet would run.")
            .orElse("escape");

    /** Starts with =, or with +, - or @ and holds something that calls, pipes or refers. */
    private static final String FORMULA = "^(?:=|[+@-](?s:.*)[(|!])";

    public static final StepType TYPE = StepType.named(
                    "write", "Write a file", Family.IN_AND_OUT, "mdi2f-file-export-outline")
            .help("""
                    Writes delimited text or JSON, by the file's extension, and passes its input on. The file is put in
                    place only when the whole run has succeeded.""")
            .aliases("csv", "json", "export", "save", "output")
            .options(PATH, DELIMITER, FORMULAS)
            .example(Example.of("""
                            {"path": "out/report.csv"}""", """
                            Campaign, Clicks
                            "Shoes, red", 3
                            "=1+1", null
                            """, """
                            Campaign, Clicks
                            "Shoes, red", 3
                            "=1+1", null
                            """).writing("out/report.csv", """
                            Campaign,Clicks
                            "Shoes, red",3
                            '=1+1,
                            """))
            .lower(Write::lower);

    private Write() {}

    private static Table lower(Lowering step) {
        DataFile file = step.get(PATH);
        FileFormat format = step.options().about(PATH, () -> FileFormat.of(file.shown()));
        if (format.isDelimited()) {
            char delimiter = step.find(DELIMITER).orElse(format == FileFormat.TSV ? '\t' : ',');
            if (delimiter == '"') {
                throw step.options().refuse(DELIMITER, "The quote cannot be a delimiter too.", null);
            }
            Table table = step.get(FORMULAS).equals("keep") ? step.input() : withoutFormulas(step);
            step.write(new Output(table, new Output.Csv(delimiter), file.path(), file.shown()));
        } else {
            step.write(new Output(
                    fitForJson(step), new Output.JsonRecords(format == FileFormat.JSON), file.path(), file.shown()));
        }
        return step.input();
    }

    private static Table withoutFormulas(Lowering step) {
        Block block = new Block();
        List<Field> fields = new ArrayList<>();
        List<Expr.When> found = new ArrayList<>();
        for (Field field : step.input().schema().fields()) {
            Column column = field.column();
            if (field.type().is(Type.Kind.TEXT) || field.type().is(Type.Kind.JSON)) {
                Expr text = block.let(Exprs.asText(column));
                // The cheap test of the first character spares nearly all cells the pattern.
                Expr signed = Exprs.when(
                        Exprs.and(Op.AT_MOST.of("+", text), Op.LESS.of(text, "A")),
                        Exprs.or(Op.LESS.of(text, "."), Op.AT_MOST.of("=", text)));
                Expr formula = block.let("formula", Exprs.when(signed, Op.REGEX_SEARCH.of(text, FORMULA)));
                found.add(new Expr.When(
                        formula, Exprs.concat("Column " + Words.quote(field.name()) + " holds ", Exprs.shown(text))));
                column = block.define(field.name(), Exprs.when(formula, Exprs.concat("'", text), text));
            }
            fields.add(new Field(
                    (Pattern.compile(FORMULA).matcher(field.name()).find() ? "'" : "") + field.name(), column));
        }
        if (found.isEmpty()) {
            return step.input().withFields(fields);
        }
        Column reason = block.define("formula", Exprs.cases(found, Exprs.NONE));
        return step.failures()
                .count(
                        step.input().compute(block).withFields(fields),
                        reason,
                        "had text that a spreadsheet would run as a formula, and got a leading '",
                        Severity.NOTE);
    }

    private static Table fitForJson(Lowering step) {
        Row row = step.row();
        for (Field field : step.input().schema().fields()) {
            if (field.type().is(Type.Kind.FLOAT)) {
                row.block()
                        .fail(
                                Exprs.not(Op.IS_FINITE.of(field.column())),
                                Exprs.concat(
                                        "Column " + Words.quote(field.name()) + " holds ",
                                        Exprs.shown(field.column()),
                                        ", which JSON cannot"));
                row.set(field.name(), field.column());
            } else if (field.type().is(Type.Kind.TIMESTAMP)) {
                row.set(field.name(), Op.REPLACE.of(Exprs.asText(field.column()), " ", "T"));
            }
        }
        return row.finish();
    }
}
