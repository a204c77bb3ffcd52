package dev.pintail.step.value;

import dev.pintail.function.text.TextCleaning;
import dev.pintail.function.text.TextNormalization;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public final class Clean {
    private static final Option<List<Field>> FIELDS = Option.optional(
                    "fields", "Columns", OptionType.COLUMNS, "Without it, all. Numbers and dates stay as they are.")
            .shownFirst();
    private static final Option<Boolean> TRIM = Option.of(
                    "trim",
                    "Trim spaces",
                    OptionType.FLAG,
                    "Removes outer spaces and invisible characters, and makes one space of each run of spaces, tabs and line breaks.")
            .orElse(true)
            .shownFirst();
    private static final Option<String> CASE = Option.optional(
                    "case",
                    "Case",
                    ChoiceType.of("lower", "upper", "proper"),
                    "proper starts each word with a capital.")
            .shownFirst();
    private static final Option<String> ACCENTS =
            Option.optional("accents", "Accents", ChoiceType.of("remove"), "remove makes Zurich of Zürich.");
    private static final Option<String> KEEP = Option.optional(
                    "keep",
                    "Keep only",
                    ChoiceType.of("digits", "letters", "letters_and_digits"),
                    "Removes all other characters, and the spaces too.")
            .shownFirst();

    public static final StepType TYPE = StepType.named("clean", "Clean text", StepCategory.FIELDS, "mdi2b-broom")
            .help(
                    "Trims text, changes its case, or keeps only its digits or letters. Text comes out in Unicode's composed form.")
            .caption(Clean::caption)
            .aliases(
                    "trim",
                    "strip",
                    "spaces",
                    "whitespace",
                    "upper",
                    "uppercase",
                    "lower",
                    "lowercase",
                    "proper",
                    "capitalize",
                    "title case",
                    "change case",
                    "accents",
                    "diacritics",
                    "digits",
                    "phone number")
            .options(FIELDS, TRIM, CASE, KEEP, ACCENTS)
            .example("""
                    {"fields": ["Name"], "case": "proper"}""", """
                    Name
                    "  anna   MÜLLER "
                    null
                    """, """
                    Name
                    "Anna Müller"
                    null
                    """)
            .example("""
                    {"fields": ["Phone"], "keep": "digits"}""", """
                    Phone
                    "+49 (30) 12-34"
                    """, """
                    Phone
                    "49301234"
                    """)
            .lower(Clean::lower);

    private Clean() {}

    private static String caption(Map<String, @Nullable Object> stored) {
        String columns = stored.get(FIELDS.name()) == null ? "all text" : "{fields}";
        if (stored.get(KEEP.name()) != null) {
            return "Keep " + String.valueOf(stored.get(KEEP.name())).replace('_', ' ') + " of " + columns;
        } else if (stored.get(CASE.name()) != null) {
            return "Put " + columns + " in {case} case";
        }
        return (stored.get(ACCENTS.name()) == null ? "Trim " : "Remove accents from ") + columns;
    }

    private static Table lower(LoweringContext step) {
        RowBuilder row = step.row();
        for (Field field : step.fieldsOrAll(FIELDS)) {
            Column cell = field.column();
            if (field.type().is(Type.Kind.TEXT)) {
                row.set(field.name(), cleaned(step, row.block(), cell));
            } else if (field.type().is(Type.Kind.JSON)) {
                Expr text = cleaned(step, row.block(), row.block().let(Exprs.asText(cell)));
                row.set(
                        field.name(),
                        Exprs.when(Op.EQUAL.of(Op.JSON_TYPE.of(cell), "VARCHAR"), Op.TO_JSON.of(text), cell));
            }
        }
        return row.finish();
    }

    private static Expr cleaned(LoweringContext step, Block block, Expr given) {
        // What keep leaves has no spaces to trim.
        boolean trims =
                step.get(TRIM) && (step.find(KEEP).isEmpty() || step.find(CASE).isPresent());
        Expr text = block.let(trims ? TextNormalization.tidy(given) : TextCleaning.composed(given));
        if (step.find(ACCENTS).isPresent()) {
            text = block.let(TextNormalization.withoutAccents(text));
        }
        if (step.find(CASE).isPresent()) {
            text = block.let(TextCleaning.composed(
                    switch (step.get(CASE)) {
                        case "lower" -> TextCleaning.lower(text);
                        case "upper" -> TextCleaning.upper(text);
                        default -> TextCleaning.proper(text);
                    }));
        }
        if (step.find(KEEP).isEmpty()) {
            return text;
        }
        String others = switch (step.get(KEEP)) {
            case "digits" -> "[^\\p{Nd}]+";
            case "letters" -> "[^\\pL\\pM]+";
            default -> "[^\\pL\\pM\\p{Nd}]+";
        };
        return TextCleaning.composed(Op.REGEX_REPLACE_ALL.of(text, others, ""));
    }
}
