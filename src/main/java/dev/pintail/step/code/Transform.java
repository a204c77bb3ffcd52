package dev.pintail.step.code;

import static dev.pintail.step.StepCategory.CODE;
import static dev.pintail.step.option.OptionType.CONSTANT;
import static dev.pintail.step.option.OptionType.NAME;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.project.Json;
import dev.pintail.python.PythonFunctions;
import dev.pintail.python.PythonModule;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

public final class Transform {
    public static final Option<String> LANGUAGE = Option.optional(
                    "language",
                    "Language",
                    ChoiceType.of(UserCode.PYTHON, UserCode.JAVASCRIPT, UserCode.JOLT),
                    "json is a Jolt chain. Without it, a file's extension says, or else the code itself.")
            .shownFirst();
    public static final Option<String> FIELD = Option.optional(
            "field",
            "Only set the column",
            NAME,
            "With it, transformAttribute is called in place of transform, and its result is stored here.");
    private static final Option<Expr> ARGS =
            Option.optional("args", "Arguments", CONSTANT, "Any JSON, which the function gets as its third argument.");

    public static final StepType TYPE = StepType.named("transform", "Transform with code", CODE, "mdi2c-code-braces")
            .help("""
                    Calls transform(input, metadata, args) on each record. It returns a record, None to drop it, or a
                    list of records. Python runs as SQL where it can.""")
            .caption(stored -> stored.containsKey("file") ? "Transform with {file}" : "")
            .aliases("python", "javascript", "jolt", "nexla", "script", "custom code")
            .rowsCanFail()
            .traits(StepTrait.RUNS_CODE)
            .options(LANGUAGE, UserCode.CODE, UserCode.FILE, FIELD, ARGS)
            .example("""
                    {"code": "def transform(input, metadata, args):\\n    name, clicks = input.values()\\n    if clicks > 0:\\n        return {'Label': name.upper(), 'Twice': 2 * clicks}\\n"}""", """
                    Campaign, Clicks
                    "Brand", 3
                    "Sale", 0
                    """, """
                    Label, Twice
                    "BRAND", 6
                    """)
            .lower(Transform::lower);

    private Transform() {}

    private static Table lower(LoweringContext step) {
        UserCode code = UserCode.of(step)
                .orElseThrow(
                        () -> step.refuse(UserCode.CODE, "It is not set.", "Write the code here, or name a 'file'."));
        String language = step.find(LANGUAGE)
                .orElse(UserCode.languageOf(
                        step.find(UserCode.FILE).map(DataFile::shown).orElse(""), code.source()));
        if (!language.equals(UserCode.JOLT)) {
            step.mentions(step.input(), RecordKeys.read(code.source(), language.equals(UserCode.JAVASCRIPT)));
        }
        String function = step.find(FIELD).isPresent() ? "transformAttribute" : "transform";
        Metadata metadata = Metadata.of(step, language.equals(UserCode.JOLT) ? "" : code.source());
        Object args = withParameters(step, step.options().stored(ARGS));
        Supplier<Table> interpreted = () -> interpreted(step, code, language, function, metadata, args);
        if (language.equals(UserCode.PYTHON)) {
            PythonModule module = code.module();
            return code.compiledOr(step, () -> compiled(step, code, module, function, metadata, args), interpreted);
        } else if (step.probe().isForExport()) {
            throw step.refuse(
                    LANGUAGE,
                    "A DuckDB script can run only Python that compiles to SQL.",
                    "Run the project with 'pintail run'.");
        } else if (language.equals(UserCode.JOLT) && step.find(FIELD).isPresent()) {
            throw step.refuse(FIELD, "A Jolt chain transforms whole records.", null);
        }
        return DiagnosticException.placing(
                diagnostic -> diagnostic.step() == null ? diagnostic.inOption(code.option()) : diagnostic, interpreted);
    }

    private static Table compiled(
            LoweringContext step,
            UserCode code,
            PythonModule module,
            String function,
            Metadata metadata,
            @Nullable Object args) {
        RowBuilder row = step.row(metadata.table());
        PythonFunctions functions = row.functions(code.option(), List.of(module));
        Supplier<Value> record = () -> Value.Entries.ofRow(step.input().schema().fields(), Values::cell);
        Value result = functions.call(function, List.of(record, metadata::value, () -> constant(args)));
        if (step.find(FIELD).isEmpty()) {
            return new CompiledRecords(step, row, functions).table(result);
        }
        row.set(step.get(FIELD), functions.column(result));
        return row.finish();
    }

    private static Table interpreted(
            LoweringContext step,
            UserCode code,
            String language,
            String function,
            Metadata metadata,
            @Nullable Object args) {
        Map<String, @Nullable Object> program = new LinkedHashMap<>(Map.of("language", language, "function", function));
        program.put("args", args);
        program.put("field", step.find(FIELD).orElse(null));
        List<Field> fields = step.input().schema().fields();
        Optional<Value> meta = metadata.used() ? Optional.of(metadata.value()) : Optional.empty();
        InterpretedRecords ran = new InterpretedRecords(step, metadata.table(), fields, meta, code, program);
        return step.find(FIELD).map(field -> ran.asCells(List.of(field))).orElseGet(ran::asRecords);
    }

    /** Without arguments, an empty dict. */
    private static @Nullable Object withParameters(LoweringContext step, @Nullable Object stored) {
        return stored == null ? Map.of() : eachText(stored, step.parameters()::value);
    }

    private static @Nullable Object eachText(@Nullable Object json, Function<Object, @Nullable Object> change) {
        if (json instanceof Map) {
            Map<String, @Nullable Object> members = Json.members(json);
            members.replaceAll((key, member) -> eachText(member, change));
            return members;
        } else if (json instanceof List<?> items) {
            return items.stream().map(item -> eachText(item, change)).toList();
        }
        return json instanceof String ? change.apply(json) : json;
    }

    private static Value constant(@Nullable Object json) {
        if (json instanceof Map) {
            Map<String, Value> members = new LinkedHashMap<>();
            Json.members(json).forEach((key, member) -> members.put(key, constant(member)));
            return Value.Entries.of(members);
        } else if (json instanceof BigDecimal number && number.scale() == 0) {
            throw PythonFunctions.NotCompiled.because("an argument of more than 64 bits");
        } else if (json instanceof List<?> items) {
            return new Value.Items(
                    "list", items.stream().map(Transform::constant).toList());
        }
        return Values.cell(Exprs.expr(json));
    }
}
