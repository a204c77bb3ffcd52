package dev.pintail.step.expression;

import static dev.pintail.step.option.FileType.Role.PART;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.FileFormat;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.project.Json;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.PlanningContext;
import dev.pintail.step.io.remote.RemoteOptions;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Options;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table that the project declares under {@code lookups}, and the column by which its rows are found. */
public record Lookup(Table table, Field key) {
    public static final Option<DataFile> PATH = Option.optional(
                    "path", "File", new FileType(PART, FileFormat.allExtensions()), "The file of a static lookup.")
            .shownFirst();
    public static final Option<Table> INPUT = Option.optional(
                    "input", "Or step", OptionType.TABLE, "The step whose rows are a dynamic lookup.")
            .shownFirst();
    private static final Option<String> KEY =
            Option.of("key", "Key column", OptionType.TEXT, "No two rows may have the same value in it.");
    private static final GroupType ENTRY = GroupType.of(PATH, RemoteOptions.CONNECTION, INPUT, KEY);

    public static final Option<Map<String, Options>> SETTING = Option.optional(
            "lookups",
            "Lookups",
            new MapType<>(OptionType.TEXT, ENTRY),
            "Tables that code reaches through nexla_fn, by their ids.");

    /** Refuses an entry that is wrong in itself. That needs no data. */
    public static Options validated(String id, @Nullable Object stored, PlanningContext planning) {
        return validated(id, stored, planning, planning::table);
    }

    private static Options validated(
            String id, @Nullable Object stored, PlanningContext planning, Function<String, Table> tables) {
        String holder = SETTING.name() + "." + id;
        Options entry = new Options(
                        ENTRY.options(), Json.members(stored), planning, () -> Table.single(""), tables, holder)
                .validated();
        if (entry.has(PATH) == entry.has(INPUT)) {
            throw entry.refuseEitherOr(PATH, "A lookup needs either a 'path' or an 'input'.");
        }
        return entry;
    }

    public static Lookup of(LoweringContext step, String id) {
        Map<String, @Nullable Object> declared = Json.members(step.settings().get(SETTING.name()));
        if (!declared.containsKey(id)) {
            throw Diagnostic.invalid("There is no lookup " + Wording.quote(id) + ".")
                    .withHint(
                            declared.isEmpty()
                                    ? "Declare it under the project's 'lookups'."
                                    : NameSuggestions.hint(id, declared.keySet()))
                    .error();
        }
        Options entry = validated(id, declared.get(id), step.planning(), step::tableAt);
        Table table = entry.has(INPUT)
                ? entry.get(INPUT).inStep(step.id())
                : entry.about(
                        PATH,
                        () -> step.read(
                                entry.get(PATH),
                                entry.find(RemoteOptions.CONNECTION)
                                        .filter(name -> RemoteOptions.isRemote(entry, PATH))));
        Field key = entry.about(KEY, () -> table.schema().field(entry.get(KEY)));
        AggregateCall rank = AggregateCall.rank(table.order());
        Expr repeated = Exprs.and(Op.LESS.of(1, rank.column()), Exprs.not(Exprs.isEmpty(key.column())));
        String reason = "The lookup " + Wording.quote(id) + " has a repeated key: " + key.name() + " = ";
        Table ranked = table.window(List.of(key.column()), List.of(rank));
        return new Lookup(
                step.failures().stopIf(ranked, repeated, Exprs.concat(reason, Exprs.shown(key.column()))), key);
    }
}
