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

    /** The rows that reach one point of the code, and their variables there. */
    private record Branch(Expr taken, LocalVariables variables) {}

    private record Jumps(List<Branch> breaking, List<Branch> continuing) {}

    FunctionBodyCompiler(ModuleCompiler program, Block block, boolean perItem) {
        this.program = program;
        this.block = block;
        this.perItem = perItem;
    }

    Value run(List<Statement> body, LocalVariables variables) {
        run(body, new Branch(block.taken(), variables))
                .ifPresent(end -> results.add(new Value.Alternative(end.taken, Value.NONE)));
        return Values.merge(block, results);
    }

    /** The rows that get to the end of the statements; empty if none can. */
    private Optional<Branch> run(List<Statement> statements, Branch start) {
        Optional<Branch> way = Optional.of(start);
        for (Statement statement : statements) {
            way = way.flatMap(current -> block.at(current.taken, () -> step(statement, current)));
        }
        return way;
    }

    private Optional<Branch> step(Statement statement, Branch way) {
        if (statement instanceof Statement.If choice) {
            Expr test = evaluate(choice.test(), way, compiler -> compiler.truth(choice.test()));
            List<Branch> ends = new ArrayList<>();
            branch(way, test, choice.then()).ifPresent(ends::add);
            branch(way, Exprs.not(test), choice.otherwise()).ifPresent(ends::add);
            return join(choice.span(), ends, mayLeave(choice) ? null : way.taken);
        } else if (statement instanceof Statement.For loop) {
            return loop(loop, way);
        } else if (statement instanceof Statement.Jump jump) {
            (jump.leaves() ? loops.element().breaking : loops.element().continuing).add(way);
        } else if (statement instanceof Statement.Return result) {
            results.add(new Value.Alternative(
                    way.taken, evaluate(result.value(), way, compiler -> compiler.value(result.value()))));
        } else if (statement instanceof Statement.Raise raise) {
            program.runAt(block, raise.span(), () -> block.fail(Exprs.TRUE, exception(raise.exception(), way)));
            results.add(new Value.Alternative(way.taken, Value.NONE));
        } else {
            program.runAt(block, statement.span(), () -> assignments(way).apply(statement));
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

    private Optional<Branch> branch(Branch way, Expr test, List<Statement> body) {
        return test.equals(Exprs.FALSE)
                ? Optional.empty()
                : run(body, new Branch(block.branch(test, block::taken), way.variables.copy()));
    }

    /** @param all the rows of all the ways together, if that is known more simply than by adding them up */
    private Optional<Branch> join(Span span, List<Branch> ways, @Nullable Expr all) {
        if (ways.size() <= 1) {
            return ways.stream().findFirst();
        }
        List<Expr> conditions = ways.stream().map(Branch::taken).toList();
        Expr taken = all != null ? all : block.at(Exprs.TRUE, () -> block.let("taken", Exprs.or(conditions)));
        List<LocalVariables> variables = ways.stream().map(Branch::variables).toList();
        LocalVariables merged = program.at(
                block, span, () -> block.at(taken, () -> LocalVariables.merge(block, variables, conditions)));
        return Optional.of(new Branch(taken, merged));
    }

    private Optional<Branch> loop(Statement.For loop, Branch start) {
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
        List<Branch> breaking = new ArrayList<>();
        Optional<Branch> way = Optional.of(start);
        for (Value item : items) {
            way = way.flatMap(current -> {
                program.runAt(
                        block, loop.target().span(), () -> assignments(current).bind(loop.target(), item));
                Jumps jumps = new Jumps(breaking, new ArrayList<>());
                loops.push(jumps);
                run(loop.body(), current).ifPresent(jumps.continuing::add);
                loops.pop();
                return join(loop.span(), jumps.continuing, null);
            });
        }
        way.ifPresent(breaking::add);
        return join(loop.span(), breaking, null);
    }

    private Expr exception(Node exception, Branch way) {
        Node type = exception;
        if (exception instanceof Node.Call call
                && call.arguments().size() == 1
                && call.keywords().isEmpty()) {
            type = call.function();
        }
        if (!(type instanceof Node.Name name)
                || !Set.of("Exception", "ValueError", "TypeError", "RuntimeError")
                        .contains(name.name())) {
            throw new UntranslatableException("raising this exception");
        }
        Object message = exception instanceof Node.Call call
                ? Conversions.text(block, compiler(way).operand(call.arguments().get(0)))
                : "";
        return Exprs.concat(name.name() + ": ", message);
    }

    private AssignmentCompiler assignments(Branch way) {
        return new AssignmentCompiler(way.variables, () -> compiler(way));
    }

    private ExpressionCompiler compiler(Branch way) {
        return program.compiler(block, way.variables.values(), perItem);
    }

    private <T> T evaluate(Node node, Branch way, Function<ExpressionCompiler, T> work) {
        return program.at(block, node.span(), () -> work.apply(compiler(way)));
    }
}
