package dev.pintail.step.field;

import dev.pintail.function.UntranslatableException;
import dev.pintail.function.regex.Regex;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.expression.PythonPattern;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.ArrayList;
import java.util.List;

public final class Capture {
    private static final Option<Field> FIELD = Option.of("field", "Column", OptionType.COLUMN, "The column to search.");
    private static final Option<String> PATTERN = Option.of(
            "pattern",
            "Pattern",
            OptionType.PATTERN,
            "A regular expression with a group in brackets for each new column.");
    private static final Option<List<String>> NEW_FIELDS = Option.optional(
                    "newfields",
                    "New columns",
                    OptionType.NAMES,
                    "A name for each group. Without it, the groups' own names.")
            .shownFirst();
    private static final Option<Boolean> IGNORE_CASE =
            Option.flag("ignore_case", "Ignore case", "Upper and lower case match each other.");
    private static final Option<Boolean> REQUIRED =
            Option.flag("must_match", "Must match", "A text that does not match fails its row.");

    public static final StepType TYPE = StepType.named(
                    "capture", "Extract by pattern", StepCategory.FIELDS, "mdi2r-regex")
            .help("Puts the groups of a pattern's first match into new columns. Without a match they are None.")
            .caption("Extract from {field}")
            .aliases("extract", "regex", "regexextract", "groups", "text between delimiters")
            .rowsCanFail()
            .options(FIELD, PATTERN, NEW_FIELDS, IGNORE_CASE, REQUIRED, Unpacking.INCLUDE_ORIGINAL)
            .example("""
                    {"field": "Size", "pattern": "(\\\\d+)x(\\\\d+)", "newfields": ["Width", "Height"]}""", """
                    Size
                    "banner 728x90"
                    "text ad"
                    """, """
                    Width, Height
                    "728", "90"
                    null, null
                    """)
            .lower(Capture::lower);

    private Capture() {}

    private static Table lower(LoweringContext step) {
        Field field = step.get(FIELD);
        PythonPattern pattern = new PythonPattern(step.get(PATTERN), step.get(IGNORE_CASE), PATTERN);
        List<String> names =
                step.find(NEW_FIELDS).isPresent() ? CellCoercion.distinctNames(step, NEW_FIELDS) : groupNames(step);
        Table subject = PythonPattern.subject(step.input(), field);
        Column text = subject.schema().columns().get(0);
        RowBuilder row = step.row(subject);
        if (step.get(REQUIRED)) {
            row.failIf(
                    Exprs.and(Exprs.notNull(text), Exprs.not(pattern.about(() -> row.truth(pattern.search())))),
                    CellCoercion.about(field, text, "does not match the pattern"));
        }
        List<Field> added = new ArrayList<>();
        for (String name : names) {
            added.add(new Field(name, row.cell(name, pattern.about(() -> row.value(pattern.group(added.size() + 1))))));
        }
        return row.finish().withSchema(Unpacking.remaining(step, field).put(added));
    }

    private static List<String> groupNames(LoweringContext step) {
        List<String> names = List.of();
        try {
            names = step.about(PATTERN, () -> Regex.parse(step.get(PATTERN), 0).groupNames());
        } catch (UntranslatableException e) {
            // Only the interpreter reads this pattern, so the names must be given.
        }
        if (names.isEmpty() || names.contains("")) {
            throw step.refuse(
                    NEW_FIELDS,
                    "It is not set.",
                    "Give a name for each group, here or in the pattern as (?P<name>...).");
        }
        return names;
    }
}
