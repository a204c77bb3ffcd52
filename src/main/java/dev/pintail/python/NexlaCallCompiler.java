package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Span;
import dev.pintail.function.Conversions;
import dev.pintail.function.InterpreterProtocol;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.function.json.JsonValues;
import dev.pintail.function.nexla.NexlaArguments;
import dev.pintail.function.nexla.NexlaFunction;
import dev.pintail.function.nexla.NexlaFunctions;
import dev.pintail.function.text.StringFormatting;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Compiles {@code nexla_fn.call}: to SQL or a join where there is one, else to a call of the function in Java. */
record NexlaCallCompiler(CompilationContext context, Block block) {
    private static final Map<String, Op> HASHES = Map.of("md5", Op.MD5, "sha1", Op.SHA1, "sha256", Op.SHA256);
    private static final Set<String> PLAIN = Set.of("str", "int", "bool");

    Value call(List<Value> all, Span span) {
        String name = all.stream()
                .findFirst()
                .flatMap(NexlaCallCompiler::constant)
                .orElseThrow(() -> new UntranslatableException("nexla_fn.call with a name that is not a constant"));
        List<Value> arguments = all.subList(1, all.size());
        try {
            NexlaFunction unused = NexlaFunctions.require(name, arguments.size());
        } catch (NexlaArguments.Refusal e) {
            throw Diagnostic.invalid(String.valueOf(e.getMessage())).error();
        }
        return arguments.contains(Value.NONE)
                ? Value.NONE
                : inSql(name, arguments).orElseGet(() -> inJava(name, all, span));
    }

    private static Optional<String> constant(Value value) {
        return value instanceof Value.Scalar scalar
                        && scalar.expr() instanceof Expr.Literal literal
                        && Set.of("str", "int").contains(value.typeName())
                ? Optional.ofNullable(literal.value()).map(Object::toString)
                : Optional.empty();
    }

    private Optional<Expr> text(Value value) {
        if (!PLAIN.contains(value.typeName())) {
            return Optional.empty();
        }
        return Optional.of(Exprs.when(Exprs.not(Values.isNone(block, value)), Conversions.text(block, value)));
    }

    private Optional<Value> inSql(String name, List<Value> arguments) {
        Optional<String> first = constant(arguments.get(0));
        return switch (name) {
            case "stringHash", "integerHash" ->
                first.map(HASHES::get).flatMap(hash -> text(arguments.get(1)).map(text -> Value.of(hash.of(text))));
            case "toStringWithLeadingZeroes" ->
                first.filter(length -> length.matches("[1-9]\\d{0,3}")
                                && arguments.get(1).typeName().equals("int"))
                        .map(length -> Value.of(StringFormatting.format(block, arguments.get(1), "0" + length + "d")));
            case "getMap" ->
                row(first, arguments.get(1))
                        .map(row -> Values.choose(
                                block,
                                row.found(),
                                () -> Value.Entries.ofRow(row.schema().fields(), Values::cell),
                                () -> Value.NONE));
            case "toMapValue2" ->
                constant(arguments.get(2))
                        .flatMap(column -> row(first, arguments.get(1))
                                .map(row ->
                                        Values.cell(row.schema().field(column).column())));
            default -> Optional.empty();
        };
    }

    private Optional<Scope.Found> row(Optional<String> id, Value key) {
        return context.perItem()
                ? Optional.empty()
                : id.flatMap(lookup -> text(key).map(text -> context.scope().lookUp(lookup, text)));
    }

    private Value inJava(String name, List<Value> all, Span span) {
        if (context.scope().isForExport()) {
            throw Diagnostic.invalid("A SQL script cannot call nexla_fn's " + name + " in this way.")
                    .because(Diagnostic.Cause.SCRIPT_LIMIT)
                    .withHint("Run the project with 'pintail run'.")
                    .at(span)
                    .error();
        }
        String mentions =
                all.stream().map(value -> constant(value).orElse("")).collect(Collectors.joining("'", "'", "'"));
        Expr call = Op.JSON_ARRAY.over(
                all.stream().map(value -> JsonValues.toJson(block, value)).toList());
        Expr answer = block.let(
                "answer",
                Op.INTERPRET.of(InterpreterProtocol.nexlaProgram(context.scope().environment(mentions)), call));
        Expr text = block.let(Op.SLICE.of(answer, 2, -1));
        block.raise(Block.Concern.STOP, Op.STARTS_WITH.of(answer, InterpreterProtocol.STOP), text);
        block.fail(Op.STARTS_WITH.of(answer, InterpreterProtocol.ERROR), Exprs.concat("ValueError: ", text));
        return Values.cell(Op.PARSE_JSON.of(text));
    }
}
