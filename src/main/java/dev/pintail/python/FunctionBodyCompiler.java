package dev.pintail.python;

import dev.pintail.diagnostic.Span;
import dev.pintail.function.Conversions;
import dev.pintail.function.Iterables;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles a function's statements to straight-line code: every branch is computed, under the rows that take it. */
final class FunctionBodyCompiler {
    private static final int MOST_ROUNDS = 500;

    private final ModuleCompiler program;
    private final Block block;
    private final boolean perItem;
    private final List<Value.Alternative> results = new ArrayList<>();
    private final Deque<Jumps> loops = new ArrayDeque<>();

    /** Some rows at one point of the code. */
    private record Way(Expr taken, LocalVariables variables) {}

    private record Jumps(List<Way> leaving, List<Way> goingOn) {}

    FunctionBodyCompiler(ModuleCompiler program, Block block, boolean perItem) {
        this.program = program;
        this.block = block;
        this.perItem = perItem;
    }

    Value run(List<Statement> body, LocalVariables variables) {
        run(body, new Way(block.taken(), variables))
                .ifPresent(end -> results.add(new Value.Alternative(end.taken, Value.NONE)));
        return Values.merge(block, results);
    }

    /** The rows that get to the end of the statements; empty if none can. */
    private Optional<Way> run(List<Statement> statements, Way start) {
        Optional<Way> way = Optional.of(start);
        for (Statement statement : statements) {
            way = way.flatMap(current -> block.at(current.taken, () -> step(statement, current)));
        }
        return way;
    }

    private Optional<Way> step(Statement statement, Way way) {
        if (statement instanceof Statement.If choice) {
            Expr test = evaluate(choice.test(), way, compiler -> compiler.truth(choice.test()));
            List<Way> ends = new ArrayList<>();
            branch(way, test, choice.then()).ifPresent(ends::add);
            branch(way, Exprs.not(test), choice.otherwise()).ifPresent(ends::add);
            return join(
                    choice.span(),
                    ends,
                    choice.then().stream().noneMatch(FunctionBodyCompiler::mayLeave)
                                    && choice.otherwise().stream().noneMatch(FunctionBodyCompiler::mayLeave)
                            ? way.taken
                            : null);
        } else if (statement instanceof Statement.For loop) {
            return loop(loop, way);
        } else if (statement instanceof Statement.Jump jump) {
            (jump.leaves() ? loops.element().leaving : loops.element().goingOn).add(way);
        } else if (statement instanceof Statement.Return result) {
            results.add(new Value.Alternative(
                    way.taken, evaluate(result.value(), way, compiler -> compiler.value(result.value()))));
        } else if (statement instanceof Statement.Raise raise) {
            program.at(block, raise.span(), () -> block.fail(Exprs.TRUE, exception(raise.exception(), way)));
            results.add(new Value.Alternative(way.taken, Value.NONE));
        } else {
            program.at(
                    block,
                    statement.span(),
                    () -> new AssignmentCompiler(way.variables, () -> compiler(way)).apply(statement));
            return Optional.of(way);
        }
        return Optional.empty();
    }

    private static boolean mayLeave(Statement statement) {
        if (statement instanceof Statement.If choice) {
            return Stream.concat(choice.then().stream(), choice.otherwise().stream())
                    .anyMatch(FunctionBodyCompiler::mayLeave);
        }
        return statement instanceof Statement.Return
                || statement instanceof Statement.Raise
                || statement instanceof Statement.Jump
                || statement instanceof Statement.For;
    }

    private Optional<Way> branch(Way way, Expr test, List<Statement> body) {
        return test.equals(Exprs.FALSE)
                ? Optional.empty()
                : run(body, new Way(block.branch(test, block::taken), way.variables.copy()));
    }

    /** @param all the rows of all the ways together, if that is known more simply than by adding them up */
    private Optional<Way> join(Span span, List<Way> ways, @Nullable Expr all) {
        if (ways.size() <= 1) {
            return ways.stream().findFirst();
        }
        List<Expr> conditions = ways.stream().map(Way::taken).toList();
        Expr taken = all != null ? all : block.at(Exprs.TRUE, () -> block.let("taken", Exprs.or(conditions)));
        LocalVariables[] merged = new LocalVariables[1];
        program.at(
                block,
                span,
                () -> merged[0] = block.at(
                        taken,
                        () -> LocalVariables.merge(
                                block, ways.stream().map(Way::variables).toList(), conditions)));
        return Optional.of(new Way(taken, merged[0]));
    }

    private Optional<Way> loop(Statement.For loop, Way start) {
        List<Value> items = evaluate(
                loop.source(),
                start,
                compiler -> Iterables.known(compiler.value(loop.source()))
                        .filter(known -> known.size() <= MOST_ROUNDS)
                        .orElseThrow(() ->
                                new UntranslatableException("a loop over items that are not known before the run")));
        if (items.stream()
                .anyMatch(item -> item instanceof Value.Items pair
                        ? pair.items().stream().anyMatch(LocalVariables::isMutable)
                        : LocalVariables.isMutable(item))) {
            AssignmentCompiler.names(loop.source()).forEach(name -> start.variables.share(name, false));
        }
        List<Way> leaving = new ArrayList<>();
        Optional<Way> way = Optional.of(start);
        for (Value item : items) {
            way = way.flatMap(current -> {
                program.at(
                        block,
                        loop.target().span(),
                        () -> new AssignmentCompiler(current.variables, () -> compiler(current))
                                .bind(loop.target(), item));
                Jumps jumps = new Jumps(leaving, new ArrayList<>());
                loops.push(jumps);
                run(loop.body(), current).ifPresent(jumps.goingOn::add);
                loops.pop();
                return join(loop.span(), jumps.goingOn, null);
            });
        }
        way.ifPresent(leaving::add);
        return join(loop.span(), leaving, null);
    }

    private Expr exception(Node exception, Way way) {
        Node type = exception instanceof Node.Call call
                        && call.arguments().size() == 1
                        && call.keywords().isEmpty()
                ? call.function()
                : exception;
        if (!(type instanceof Node.Name name)
                || !Set.of("Exception", "ValueError", "TypeError", "RuntimeError")
                        .contains(name.name())) {
            throw new UntranslatableException("raising this exception");
        }
        return Exprs.concat(
                name.name() + ": ",
                exception instanceof Node.Call call
                        ? Conversions.text(
                                block, compiler(way).operand(call.arguments().get(0)))
                        : "");
    }

    private ExpressionCompiler compiler(Way way) {
        return program.compiler(block, way.variables.values(), perItem);
    }

    private <T> T evaluate(Node node, Way way, Function<ExpressionCompiler, T> work) {
        List<T> result = new ArrayList<>();
        program.at(block, node.span(), () -> result.add(work.apply(compiler(way))));
        return result.get(0);
    }
}
