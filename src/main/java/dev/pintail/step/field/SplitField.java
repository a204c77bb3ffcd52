package dev.pintail.step.field;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.regex.Regex;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.expression.PythonPattern;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

public final class SplitField {
    private static final Option<Field> FIELD = Option.of("field", "Column", OptionType.COLUMN, "The column to split.");
    private static final Option<String> PATTERN = Option.of(
            "pattern", "Split at", OptionType.PATTERN, "A regular expression. Write \\| for a pipe and \\. for a dot.");
    private static final Option<List<String>> NEW_FIELDS =
            Option.of("newfields", "New columns", new ListType<>(OptionType.NAME), "A name for each part.");

    public static final StepType TYPE = StepType.named(
                    "splitfield", "Split a column", StepCategory.FIELDS, "mdi2a-arrow-split-vertical")
            .help("Splits text into new columns. Missing parts are None, and any surplus stays, unsplit, in the last.")
            .caption("Split {field}")
            .aliases("split", "text to columns", "separate", "delimiter", "textsplit")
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

    private static Table lower(LoweringContext step) {
        List<String> names = CellCoercion.distinctNames(step, NEW_FIELDS);
        Field field = step.get(FIELD);
        Table subject = PythonPattern.subject(step.input(), field);
        RowBuilder row = step.row(subject);
        IntFunction<Expr> part = step.about(
                PATTERN, () -> parts(row, subject.schema().columns().get(0), step.get(PATTERN), names.size()));
        List<Field> added = IntStream.range(0, names.size())
                .mapToObj(i -> new Field(names.get(i), row.cell(names.get(i), part.apply(i))))
                .toList();
        return row.finish().withSchema(Unpacking.remaining(step, field).put(added));
    }

    private static IntFunction<Expr> parts(RowBuilder row, Expr text, String pattern, int count) {
        try {
            Regex regex = Regex.parse(pattern, 0);
            if (regex.matchesEmptyText() || pattern.equals(".")) {
                throw Diagnostic.invalid("The pattern " + Wording.quote(pattern) + " would split at every character.")
                        .withHint("To mean a sign such as | or . itself, put a backslash before it.")
                        .error();
            }
            return regex.split(row.block(), text, count)::get;
        } catch (UntranslatableException notInSql) {
            PythonPattern python = new PythonPattern(pattern, false, PATTERN);
            return index -> python.about(() -> Exprs.asText(row.value(python.part(index, count))));
        }
    }
}
