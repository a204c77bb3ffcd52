package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.formula.FormulaExpression;
import dev.pintail.formula.FormulaParser;
import dev.pintail.plan.Field;
import dev.pintail.plan.JoinBuilder;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.python.CompiledExpression;
import dev.pintail.python.PythonExpressions;
import dev.pintail.python.PythonFunctions;
import dev.pintail.python.PythonModule;
import dev.pintail.python.Scope;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.expression.Lookups;
import dev.pintail.step.expression.MissingEqualsSign;
import dev.pintail.step.expression.TextOrderCheck;
import dev.pintail.step.option.SourceCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A step's work on each row of a table: its expressions, the cells that it sets, and the ways in which a row fails. */
public final class RowBuilder {
    private final LoweringContext step;
    private final Block block = new Block();
    private final List<Expr> failures = new ArrayList<>();
    private final Set<Field> usedByCell = new LinkedHashSet<>();
    private Table table;
    private Schema schema;

    RowBuilder(LoweringContext step, Table table) {
        this.step = step;
        this.table = table;
        this.schema = table.schema();
    }

    public Block block() {
        return block;
    }

    /** An expression's value. It sees the cells that have been set so far. */
    public Expr value(SourceCode code) {
        return compile(code, CompiledExpression::value);
    }

    /** An expression's truth, as a named value that is never None. */
    public Expr truth(SourceCode code) {
        return compile(code, CompiledExpression::truth);
    }

    /** The same, but None where a None keeps it from being decided. */
    public Expr decision(SourceCode code) {
        return compile(code, CompiledExpression::decision);
    }

    /** Whether all the expressions are true. As with Python's {@code and}, one counts only if those before it hold. */
    public Expr allTrue(List<SourceCode> conditions) {
        Expr all = Exprs.TRUE;
        for (SourceCode condition : conditions) {
            all = block.let("test", Exprs.and(all, block.branch(all, () -> truth(condition))));
        }
        return all;
    }

    private Expr compile(SourceCode code, Function<CompiledExpression, Expr> result) {
        return DiagnosticException.placing(diagnostic -> diagnostic.inOption(code.option()), () -> {
            Scope scope = scope(code.option());
            if (FormulaParser.isFormula(code.source())) {
                return checked(new FormulaExpression(code.source(), scope, block), result);
            }
            return MissingEqualsSign.check(
                    code,
                    schema,
                    () -> checked(new PythonExpressions(code.source(), code.subject(), scope, block), result));
        });
    }

    private Expr checked(CompiledExpression expression, Function<CompiledExpression, Expr> result) {
        Expr expr = result.apply(expression);
        usedByCell.addAll(expression.fields());
        expression.repeated().forEach(field -> TextOrderCheck.refuseRepeatedNumbers(step.probe(), withOnly(field)));
        for (PythonExpressions.Ordering ordering : expression.orderings()) {
            TextOrderCheck.check(step.probe(), this, ordering);
        }
        return expr;
    }

    /** The rows with just this text, which may be a cell that has been set. */
    public Table withOnly(Field text) {
        List<Definition> definitions = Definition.copies(block.definitionsFor(text.column()));
        return table.withRel(new Rel.Compute(step.id(), table.rel(), definitions))
                .withFields(List.of(new Field(
                        text.name(), definitions.get(definitions.size() - 1).column())));
    }

    /** Whether a text of the block is one of many. A join is quicker than comparing each row with them all. */
    public Expr isAmong(Expr text, Collection<String> texts) {
        Definition item = Definition.itemsOf("value", CellCoercion.textList(new LinkedHashSet<>(texts)));
        Table values = Table.single(step.id()).unnest(List.of(item), Column.root("entry", Type.INTEGER));
        return joined(text, values, item.column()).found();
    }

    /** Adds to each row the cells of the one row of {@code other} that has its key. */
    private Scope.Found joined(Expr key, Table other, Column otherKey) {
        List<Definition> keys = Definition.copies(block.definitionsFor(key));
        JoinBuilder pairing = new JoinBuilder(table.withRel(new Rel.Compute(step.id(), table.rel(), keys)), other);
        Schema cells = new Schema(other.schema().fields().stream()
                .map(field -> new Field(field.name(), pairing.take(field.column())))
                .toList());
        Expr found = Exprs.notNull(pairing.take(otherKey));
        table = pairing.lookup(
                List.of(new Rel.Join.Key(keys.get(keys.size() - 1).column(), otherKey, false)));
        return new Scope.Found(found, cells);
    }

    /** For calls of whole Python functions, which are looked for in the modules in turn. */
    public PythonFunctions functions(String option, List<PythonModule> modules) {
        return new PythonFunctions(scope(option), block, modules);
    }

    /** The values other than None that a text of the block has in the rows that a probe sees, as they first appear. */
    public List<String> observeInOrder(Expr text) {
        return observed(text, false);
    }

    private List<String> observed(Expr text, boolean anyOrder) {
        List<Definition> definitions = block.definitionsFor(text);
        Field observed =
                new Field("observed", definitions.get(definitions.size() - 1).column());
        Table rows = step.probe().sample(table);
        Query distinct = rows.withRel(new Rel.Compute(step.id(), rows.rel(), definitions))
                .aggregate(List.of(observed), List.of(), anyOrder)
                .query();
        return step.probe().rows(distinct).stream()
                .map(row -> row.get(0))
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .toList();
    }

    /** Finishes a cell, as a hidden column: the value, or None if the row has failed since the last cell. */
    public Column cell(String hint, Expr value) {
        if (step.failures().hidesFailedRows()) {
            Expr reason = block.takeFailure();
            failures.add(usedByCell.isEmpty() || Exprs.isNone(reason) ? reason : withCells(reason, usedByCell));
            usedByCell.clear();
            return block.define(hint, value);
        }
        Expr failure = block.let("error", block.takeFailure());
        failures.add(
                usedByCell.isEmpty() ? failure : Exprs.when(Exprs.notNull(failure), withCells(failure, usedByCell)));
        usedByCell.clear();
        return block.define(hint, Exprs.when(Exprs.isNull(failure), value));
    }

    /** A reason, followed by the row's values in these columns. */
    public static Expr withCells(Object reason, Collection<Field> fields) {
        List<Object> parts = new ArrayList<>(List.of(reason));
        for (Field field : fields) {
            parts.add((parts.size() == 1 ? ", where {" : ", {") + field.name() + "} is ");
            parts.add(Exprs.shown(field.column()));
        }
        return Exprs.concat(parts.toArray());
    }

    /** Finishes a cell and shows it: a new name goes last, an existing one is replaced in place. */
    public void set(String name, Expr value) {
        schema = schema.put(name, cell(name, value));
    }

    public void drop(Field field) {
        schema = schema.without(List.of(field));
    }

    /** Fails the rows for which the condition is true. */
    public void failIf(Expr condition, Object reason) {
        block.fail(condition, reason);
    }

    /** Has the run planned again at a row for which the condition is true, since it violates an assumption. */
    public void replanIf(Expr condition, Object reason) {
        block.raise(Block.Concern.VIOLATION, condition, reason);
    }

    /** The table with the cells that were set. */
    public Table finish() {
        return finish(FailureHandling.Otherwise.NONE_IN_CELL);
    }

    public Table finish(FailureHandling.Otherwise otherwise) {
        return finish((computed, failure) -> step.failures().check(computed, failure, otherwise));
    }

    /** The same for a table of groups, whose rejects are the rows of {@code members} with their keys. */
    public Table finishGroups(Table members, List<Column> keys, List<Column> groupKeys) {
        return finish((computed, failure) -> step.failures().checkGroups(computed, failure, members, keys, groupKeys));
    }

    private Table finish(BiFunction<Table, Column, Table> check) {
        failures.add(block.takeFailure());
        Optional<Column> violation = reason("surprise", block.take(Block.Concern.VIOLATION));
        Optional<Column> stop = reason("failure", block.take(Block.Concern.STOP));
        Optional<Column> failure = reason("failure", Exprs.coalesce(failures.toArray()));
        Table result = table.compute(block).withSchema(schema);
        if (violation.isPresent()) {
            result = step.failures().halting(result, violation.get(), Rel.Check.Action.REPLAN);
        }
        if (stop.isPresent()) {
            result = step.failures().stop(result, stop.get());
        }
        return failure.isPresent() ? check.apply(result, failure.get()) : result;
    }

    private Optional<Column> reason(String hint, Expr reason) {
        return Exprs.isNone(reason)
                ? Optional.empty()
                : Optional.of(block.define(hint, step.parameters().masked(reason, block)));
    }

    private Scope scope(String option) {
        return new Scope() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public Map<String, Expr> meta() {
                return table.origin().meta();
            }

            @Override
            public Map<String, String> parameters() {
                Map<String, String> texts = new TreeMap<>();
                for (String name : step.parameters().values().keySet()) {
                    texts.put(name, step.parameters().expandKnown("${" + name + "}"));
                }
                return texts;
            }

            @Override
            public Expr withParameters(String constant) {
                return step.parameters().within(constant);
            }

            @Override
            public Set<String> observe(Expr text) {
                return new TreeSet<>(observed(text, true));
            }

            @Override
            public Found lookUp(String id, Expr key) {
                Lookups.Keyed lookup = Lookups.keyed(step, id);
                return joined(key, lookup.table(), lookup.key());
            }

            @Override
            public Map<String, Object> environment(String mentions) {
                return Lookups.environment(step, mentions);
            }

            @Override
            public boolean isForExport() {
                return step.probe().isForExport();
            }

            @Override
            public void report(Diagnostic diagnostic) {
                step.report(diagnostic.inOption(option));
            }
        };
    }
}
