package dev.pintail.workspace.importer;

import dev.pintail.project.Json;
import dev.pintail.step.StepType;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that options have in Adverity's forms and in petl's functions. */
final class AdverityNames {
    /** Each applies only to a step that has the option on its right, and none by the name on its left. Earlier ones win. */
    private static final List<Map.Entry<String, String>> SYNONYMS = Stream.of("""
            fieldname=field field_name=field fieldnames=fields field_names=fields
            fields=keys field=fields fieldname=fields key=keys
            value=values value=expression expr=expression expression=where condition=where
            lkey=left_keys rkey=right_keys left_key=left_keys right_key=right_keys
            variables=fields variablefield=variable_field valuefield=value_field
            new_fields=newfields n=rows spec=names key=by keys=by fields=by
            header=fields expected=fields args=fields missing=value regex=pattern
            sourcefield=source source_field=source mapping=table meta_name=metaname
            error_handling=errors position=index
            subtables=tables table=right subtable_name=right datastreams=streams
            python_expression=expression python_expression=where
            field_value=value field_index=index columns=fields column=field
            distinct_join=distinct streams=stream datastreams=stream subtables=right
            source_currency=source target_currency=target
            currency_field_name=currency_field date_column_field_name=date_field
            process_extracts_by=order rulesets=rules output_field=field input_field=source
            metric=function date_format=format joinchar=separator nrows=rows
            """.split("\\s+"))
            .map(pair -> Map.entry(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1)))
            .toList();

    /** Options that Pintail lacks, and which {@link #reshape} turns into those that it has. */
    private static final Map<String, List<Option<?>>> RESHAPED = Map.of(
            "sort", List.of(Option.flag("reverse", "", "")),
            "join", List.of(Option.flag("join_all", "", "")),
            "currency",
                    List.of(
                            Option.flag("keep_source_columns", "", ""),
                            Option.flag("replace_source_columns", "", ""),
                            Option.of("currency_service", "", ChoiceType.of("ecb"), "")
                                    .optional()));

    private AdverityNames() {}

    /** A key or a form's label as Pintail would spell it. */
    static String plain(String key) {
        return key.strip().toLowerCase(Locale.ROOT).replaceAll("[*()]", "").replaceAll("[ -]+", "_");
    }

    static Optional<Option<?>> option(StepType type, String key) {
        List<Option<?>> options = new ArrayList<>(type.allOptions());
        options.addAll(RESHAPED.getOrDefault(type.name(), List.of()));
        return option(options, key);
    }

    /** Word breaks are ignored: "Field Name" and "Fieldname" are one. */
    static Optional<Option<?>> option(List<Option<?>> options, String key) {
        String joined = joined(key);
        return Stream.concat(
                        Stream.of(joined),
                        SYNONYMS.stream()
                                .filter(pair -> joined(pair.getKey()).equals(joined))
                                .map(pair -> joined(pair.getValue())))
                .flatMap(name ->
                        options.stream().filter(option -> joined(option.name()).equals(name)))
                .findFirst();
    }

    private static String joined(String key) {
        return plain(key).replace("_", "");
    }

    /** A form's choice as Pintail would spell it. */
    static String choice(Object value) {
        return plain(value.toString())
                .replaceFirst("^most_recently_|_join$", "")
                .replaceFirst("^full(_outer)?$", "outer");
    }

    /** Brings into Pintail's form the options that differ in more than their names. */
    static void reshape(StepType type, Map<String, @Nullable Object> options) {
        switch (type.name()) {
            case "sort" -> reshapeSort(options);
            case "join" -> {
                if (take(options, "join_all")) {
                    options.remove("fields");
                }
            }
            case "convertdates" -> removeIfAutomatic(options, "format");
            case "convertnumbers" -> removeIfAutomatic(options, "decimal");
            case "currency" -> reshapeCurrency(options);
            default -> {}
        }
    }

    private static void reshapeSort(Map<String, @Nullable Object> options) {
        if (options.containsKey("by") && !(options.get("reverse") instanceof String)) {
            boolean descending = take(options, "reverse");
            List<Object> keys = new ArrayList<>();
            for (Object key : Json.items(options.get("by"))) {
                Object direction = descending ? true : Json.members(key).get("descending");
                keys.add(Json.with(key instanceof String ? Map.of("field", key) : key, "descending", direction));
            }
            options.put("by", List.copyOf(keys));
        }
    }

    private static void reshapeCurrency(Map<String, @Nullable Object> options) {
        removeIfAutomatic(options, "source");
        if (options.containsKey("source")) {
            // The form has this field whatever the source is, and uses it only for "Automatic".
            options.remove("currency_field");
        }
        options.remove("currency_service", "ecb");
        take(options, "replace_source_columns");
        if (take(options, "keep_source_columns")) {
            options.putIfAbsent("output", options.get("field") + "_" + options.get("target"));
        }
    }

    /** Removes a flag, and says whether it was set. What is no flag stays, and so is refused. */
    private static boolean take(Map<String, @Nullable Object> options, String flag) {
        options.remove(flag, false);
        return options.remove(flag, true);
    }

    private static void removeIfAutomatic(Map<String, @Nullable Object> options, String name) {
        if (options.get(name) instanceof String value && value.matches("(?i)auto(matic)?")) {
            options.remove(name);
        }
    }
}
