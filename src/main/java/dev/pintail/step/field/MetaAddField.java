package dev.pintail.step.field;

import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.expr.Expr;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.Map;

public final class MetaAddField {
    private static final Option<String> KEY = Option.of(
            "metaname",
            "Metadata key",
            OptionType.TEXT,
            "A parameter, a key that set_meta or a stream has set, or a fact such as source_path.");

    public static final StepType TYPE = StepType.named(
                    "metaaddfield", "Add metadata as a column", StepCategory.FIELDS, "mdi2t-tag-plus-outline")
            .help("Adds a column with one value of the metadata. A key that is missing is an error.")
            .caption("Add {field} from {metaname}")
            .aliases("parameter", "file name")
            .preset("AddClientIdStep", "Add client ID", Map.of("field", "Client ID", "metaname", "client_id"))
            .options(AddField.FIELD, KEY, AddField.INDEX)
            .example("""
                    {"field": "Origin", "metaname": "source_type"}""", """
                    Clicks
                    3
                    """, """
                    Clicks, Origin
                    3, "FILE"
                    """)
            .lower(step -> AddField.add(step, row -> value(step)));

    private MetaAddField() {}

    private static Expr value(LoweringContext step) {
        Map<String, Expr> meta = step.input().origin().meta();
        String key = step.get(KEY);
        Expr value = meta.get(key);
        if (value == null) {
            throw step.refuse(
                    KEY,
                    "The metadata has no key " + Wording.quote(key) + ".",
                    "Add it as a parameter, or with a set_meta step. " + NameSuggestions.hint(key, meta.keySet()));
        }
        return value;
    }
}
