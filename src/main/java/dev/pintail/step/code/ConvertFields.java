package dev.pintail.step.code;

import static dev.pintail.diagnostic.Wording.quote;

import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Resources;
import dev.pintail.function.Values;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.python.PythonFunctions;
import dev.pintail.python.PythonModule;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.ReadContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

public final class ConvertFields {
    /** The name of a function. The designer offers those of the step's code and the built-in ones. */
    public record FunctionName() implements OptionType.Custom<String> {
        @Override
        public String read(Object stored, ReadContext context) {
            return OptionType.NOTE.read(stored, context);
        }

        @Override
        public String describe() {
            return "a function's name";
        }
    }

    /** What the form proposes for columns of these names. */
    public static final Map<String, String> PROPOSALS =
            Map.of("password", "transform_password", "birthday", "transform_date", "profiles", "transform_plural");

    public static final Option<Map<String, String>> FUNCTIONS = Option.optional(
                    "functions",
                    "Function for each column",
                    new MapType<>(OptionType.NAME, new FunctionName()),
                    "A dotted name is a column of that name, or else a path into a nested one. Lines such as reader.add_transformation('birthday', transform_date) in the code add to them.")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "convertfields", "Convert with functions", StepCategory.CODE, "mdi2f-function")
            .help(
                    "Calls a Python function on each cell of some columns: a function of yours, or a built-in one such as transform_date.")
            .caption("Convert {functions} with functions")
            .aliases("python", "akamai", "transformations", "value function")
            .rowsCanFail()
            .traits(StepTrait.RUNS_CODE, StepTrait.USES_PYTHON)
            .options(FUNCTIONS, UserCode.CODE, UserCode.FILE)
            .example("""
                    {"functions": {"Born": "transform_date", "Country": "code"}, "code": "def code(value):\\n    return {'Canada': 'CA'}.get(value)\\n"}""", """
                    Born, Country
                    "7/4/1980", "Canada"
                    "", "Peru"
                    """, """
                    Born, Country
                    "1980-07-04 00:00:00", "CA"
                    null, null
                    """)
            .lower(ConvertFields::lower);

    private ConvertFields() {}

    /** Written in Python, so that the compiler and the interpreter have one definition. */
    public static UserCode builtIn() {
        return new UserCode(
                "the built-in functions", Resources.text(ConvertFields.class, "transformations.py"), FUNCTIONS.name());
    }

    private static Table lower(LoweringContext step) {
        UserCode builtIn = builtIn();
        AkamaiTransformations added =
                AkamaiTransformations.in(UserCode.of(step).orElse(new UserCode("the code", "", FUNCTIONS.name())));
        UserCode code = added.code();
        Map<String, String> functions = functions(step, added.functions());
        List<PythonModule> modules = List.of(code.module(), builtIn.module());
        List<String> known =
                modules.stream().flatMap(module -> module.functions().stream()).toList();
        Schema schema = step.input().schema();
        List<List<Object>> calls = new ArrayList<>();
        Set<Field> fields = new LinkedHashSet<>();
        functions.forEach((name, function) -> {
            if (function.isEmpty()) {
                throw step.refuse(FUNCTIONS, "The column " + quote(name) + " has no function yet.", null);
            } else if (!known.contains(function)
                    && !Pattern.compile("\\b" + Pattern.quote(function) + "\\b")
                            .matcher(code.source())
                            .find()) {
                throw step.refuse(
                        FUNCTIONS,
                        "There is no function " + quote(function) + ".",
                        NameSuggestions.hint(function, known));
            }
            Field field = step.about(FUNCTIONS, () -> holder(schema, name));
            fields.add(field);
            String[] path = name.substring(field.name().length()).split("\\.", -1);
            calls.add(List.of(field.name(), List.of(path).subList(1, path.length), function));
        });
        Map<String, @Nullable Object> program = new LinkedHashMap<>();
        program.put("language", UserCode.PYTHON);
        program.put("calls", calls);
        program.put("builtIn", builtIn.source());
        return code.compiledOr(
                step,
                () -> compiled(step, code, modules, functions),
                () -> new InterpretedRecords(step, step.input(), List.copyOf(fields), Optional.empty(), code, program)
                        .asCells(fields.stream().map(Field::name).toList()));
    }

    /** Those that the code adds, then those of the option. */
    private static Map<String, String> functions(LoweringContext step, Map<String, String> added) {
        if (added.isEmpty() && !step.options().has(FUNCTIONS)) {
            throw step.refuse(FUNCTIONS, "It is not set.", "Name a function for each column that is to be converted.");
        }
        Map<String, String> all = new LinkedHashMap<>(added);
        step.find(FUNCTIONS).orElse(Map.of()).forEach((name, function) -> {
            String other = all.put(name, function);
            if (other != null && !other.equals(function)) {
                throw step.refuse(
                        FUNCTIONS, "The code adds another function for " + quote(name) + ".", "Remove one of the two.");
            }
        });
        return all;
    }

    /** The column of that name, or else the nested one in which the name is a path. */
    private static Field holder(Schema schema, String name) {
        for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
            boolean whole = end == name.length();
            Optional<Field> field = schema.find(name.substring(0, end))
                    .filter(found -> whole || found.type().is(Type.Kind.JSON));
            if (field.isPresent()) {
                return field.get();
            }
        }
        throw schema.missing(name).error();
    }

    private static Table compiled(
            LoweringContext step, UserCode code, List<PythonModule> modules, Map<String, String> byColumn) {
        RowBuilder row = step.row();
        PythonFunctions functions = row.functions(code.option(), modules);
        byColumn.forEach((name, function) -> {
            Field field = step.input()
                    .schema()
                    .find(name)
                    .orElseThrow(() -> PythonFunctions.NotCompiled.because("a path into a nested column"));
            int before = row.block().count(Block.Concern.FAILURE);
            Expr value = functions.column(functions.call(function, List.of(() -> Values.cell(field.column()))));
            String prefix = "Column " + quote(name) + ": ";
            row.block()
                    .reword(
                            Block.Concern.FAILURE,
                            before,
                            reason -> Exprs.concat(prefix, reason, ", for ", Exprs.shown(field.column())));
            row.set(name, value);
        });
        return row.finish();
    }
}
