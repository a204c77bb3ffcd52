package dev.pintail.step.field;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.function.Regex;
import dev.pintail.function.Unsupported;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.step.Cells;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.PythonPattern;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

public final class SplitField {
    private static final Option<Field> FIELD = Option.of("field", "Column", Kind.COLUMN, "The column to split.");
    private static final Option<String> PATTERN = Option.of(
            "pattern", "Split at", Kind.PATTERN, "A regular expression. Write \\| for a pipe and \\. for a dot.");
    private static final Option<List<String>> NEW_FIELDS =
            Option.of("newfields", "New columns", new Kind.ListOf<>(Kind.NAME), "A name for each part.");

    public static final StepType TYPE = StepType.named(
                    "splitfield", "Split a column", Family.FIELDS, "mdi2a-arrow-split-vertical")
            .help("Splits text into new columns. Missing parts are None, and any surplus stays, unsplit, in the last.")
            .aliases("text to columns", "separate", "delimiter")
            .options(FIELD, PATTERN, NEW_FIELDS, Unpacking.INCLUDE_ORIGINAL)
            .example("""
                    {"field": "Campaign", "pattern": "/", "newfields": ["Name", "Region"]}""", """
                    Campaign
                    "Brand/DE"
                    "Sale/US/Video"
                    "Solo"
                    """, """
                    Name, Region
                    "Brand", "DE"
                    "Sale", "US/Video"
                    "Solo", null
                    """)
            .lower(SplitField::lower);

    private SplitField() {}

    private static Table lower(Lowering step) {
        List<String> names = Cells.distinctNames(step, NEW_FIELDS);
        Field field = step.get(FIELD);
        Table subject = PythonPattern.subject(step.input(), field);
        Row row = step.row(subject);
        IntFunction<Expr> part = step.options()
                .about(PATTERN, () -> parts(row, subject.schema().columns().get(0), step.get(PATTERN), names.size()));
        List<Field> added = IntStream.range(0, names.size())
                .mapToObj(i -> new Field(names.get(i), row.cell(names.get(i), part.apply(i))))
                .toList();
        return row.finish().withSchema(Unpacking.remaining(step, field).put(added));
    }

    private static IntFunction<Expr> parts(Row row, Expr text, String pattern, int count) {
        try {
            Regex regex = Regex.parse(pattern, 0);
            if (regex.matchesEmptyText() || pattern.equals(".")) {
                throw Diagnostic.invalid("The pattern " + Words.quote(pattern) + " would split at every character.")
                        .withHint("To mean a sign such as | or . itself, put a backslash before it.")
                        .error();
            }
            return regex.split(row.block(), text, count)::get;
        } catch (Unsupported notInSql) {
            PythonPattern python = new PythonPattern(pattern, false, PATTERN);
            return index -> python.about(() -> Exprs.asText(row.value(python.part(index, count))));
        }
    }
}
