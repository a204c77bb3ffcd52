package dev.pintail.workspace;

import dev.pintail.project.Json;
import dev.pintail.step.Option;
import dev.pintail.step.StepType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that options have in Adverity's forms and in petl's functions. */
final class AdverityNames {
    /** Each counts only for a step that has the option on its right, and none of the name on its left. */
    private static final List<Map.Entry<String, String>> SYNONYMS = Stream.of(
                    "fieldname=field",
                    "field_name=field",
                    "fieldnames=fields",
                    "field_names=fields",
                    "fields=keys",
                    "field=fields",
                    "fieldname=fields",
                    "key=keys",
                    "value=values",
                    "value=expression",
                    "expr=expression",
                    "expression=where",
                    "condition=where",
                    "lkey=left_keys",
                    "rkey=right_keys",
                    "left_key=left_keys",
                    "right_key=right_keys",
                    "variables=fields",
                    "variablefield=variable_field",
                    "valuefield=value_field",
                    "new_fields=newfields",
                    "n=rows",
                    "spec=names",
                    "key=by",
                    "keys=by",
                    "fields=by",
                    "header=fields",
                    "expected=fields",
                    "args=fields",
                    "missing=value",
                    "regex=pattern",
                    "sourcefield=source",
                    "source_field=source",
                    "mapping=table",
                    "meta_name=metaname",
                    "error_handling=errors",
                    "position=index",
                    "subtables=tables",
                    "table=right",
                    "subtable_name=right",
                    "datastreams=streams")
            .map(pair -> Map.entry(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1)))
            .toList();

    /** petl's flag of sort, which becomes a part of each entry of {@code by}. */
    private static final Option<Boolean> REVERSE = Option.flag("reverse", "", "");

    private AdverityNames() {}

    /** A key or a form's label as Pintail would spell it. */
    static String plain(String key) {
        return key.strip().toLowerCase(Locale.ROOT).replaceAll("[ -]+", "_");
    }

    static Optional<Option<?>> option(StepType type, String key) {
        String plain = plain(key);
        List<Option<?>> options = new ArrayList<>(type.allOptions());
        if (type.name().equals("sort")) {
            options.add(REVERSE);
        }
        return Stream.concat(
                        Stream.of(plain),
                        SYNONYMS.stream()
                                .filter(pair -> pair.getKey().equals(plain))
                                .map(Map.Entry::getValue))
                .flatMap(name -> options.stream().filter(option -> option.name().equals(name)))
                .findFirst();
    }

    /** Brings into Pintail's form the options that differ in more than their names. */
    static void reshape(StepType type, Map<String, @Nullable Object> options) {
        if (type.name().equals("sort")
                && options.containsKey("by")
                && !(options.get(REVERSE.name()) instanceof String)) {
            boolean descending = Boolean.TRUE.equals(options.remove(REVERSE.name()));
            options.put(
                    "by",
                    Json.items(options.get("by")).stream()
                            .map(key -> Json.with(
                                    key instanceof String ? Map.of("field", key) : key,
                                    "descending",
                                    descending ? true : Json.members(key).get("descending")))
                            .toList());
        }
    }
}
