package dev.pintail.plan;

import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import java.util.List;
import java.util.Set;

/**
 * A node of the plan. A node names only the columns that it adds: those of its input stay available above it (but for
 * an aggregate's), and {@link Liveness} drops whatever nothing uses. Nodes are shared, so compare them by identity.
 */
public sealed interface Rel {
    /** The id of the step that made this node. */
    String step();

    List<Rel> inputs();

    Rel withInputs(List<Rel> inputs);

    Lineage lineage();

    <R> R accept(Visitor<R> visitor);

    /** For code that must handle every kind of node, so that the compiler finds a new one. */
    interface Visitor<R> {
        R visit(Scan scan);

        R visit(Compute compute);

        R visit(Filter filter);

        R visit(Check check);

        R visit(Join join);

        R visit(Union union);

        R visit(Aggregate aggregate);

        R visit(Window window);

        R visit(Unnest unnest);

        R visit(Limit limit);

        R visit(Single single);

        R visit(Sql sql);
    }

    /** A node that has one input. */
    sealed interface Unary extends Rel {
        Rel input();

        Rel over(Rel input);

        @Override
        default List<Rel> inputs() {
            return List.of(input());
        }

        @Override
        default Rel withInputs(List<Rel> inputs) {
            return over(inputs.get(0));
        }

        @Override
        default Lineage lineage() {
            return Lineage.SAME_ROWS;
        }
    }

    /** @param position each row's index in the source, from 0 */
    record Scan(String step, Source source, List<Column> columns, Column position) implements Rel {
        @Override
        public List<Rel> inputs() {
            return List.of();
        }

        @Override
        public Rel withInputs(List<Rel> inputs) {
            return this;
        }

        @Override
        public Lineage lineage() {
            return Lineage.SOURCE;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** @param definitions each may use those before it */
    record Compute(String step, Rel input, List<Definition> definitions) implements Unary {
        @Override
        public Rel over(Rel changed) {
            return new Compute(step, changed, definitions);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    record Filter(String step, Rel input, Expr condition) implements Unary {
        @Override
        public Rel over(Rel changed) {
            return new Filter(step, changed, condition);
        }

        @Override
        public Lineage lineage() {
            return Lineage.FEWER_ROWS;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * Acts on every row whose {@code failure} is not None, even if nothing above needs the row. A rewrite must keep it.
     *
     * @param failure the reason, as text
     */
    record Check(String step, Rel input, Column failure, Action action) implements Unary {
        public enum Action {
            /** The data has failed. */
            STOP,
            /** An assumption that the plan made about the data has proved false. */
            REPLAN,
            COUNT
        }

        @Override
        public Rel over(Rel changed) {
            return new Check(step, changed, failure, action);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** @param fromRight the right side's values as new columns, since both sides may come from one table */
    record Join(String step, Rel left, Rel right, JoinType joinType, List<Key> keys, List<Definition> fromRight)
            implements Rel {
        public enum JoinType {
            LEFT,
            INNER,
            RIGHT,
            OUTER,
            /** A left join that is known to match at most once, so that it may be left out if nothing uses it. */
            LOOKUP,
            /** A lookup of the right row whose last key is the greatest that is not above the left's. */
            AS_OF;

            public boolean keepsLeft() {
                return this != INNER && this != RIGHT;
            }

            public boolean keepsRight() {
                return this == RIGHT || this == OUTER;
            }
        }

        public record Key(Column left, Column right, boolean noneMatches) {}

        @Override
        public List<Rel> inputs() {
            return List.of(left, right);
        }

        @Override
        public Rel withInputs(List<Rel> inputs) {
            return new Join(step, inputs.get(0), inputs.get(1), joinType, keys, fromRight);
        }

        @Override
        public Lineage lineage() {
            return joinType == JoinType.LOOKUP || joinType == JoinType.AS_OF ? Lineage.SAME_ROWS : Lineage.PAIRS;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** @param parts for each input, its column for each of {@code columns}; no other column comes through */
    record Union(String step, List<Rel> inputs, List<Column> columns, List<List<Column>> parts) implements Rel {
        @Override
        public Rel withInputs(List<Rel> changed) {
            return new Union(step, changed, columns, parts);
        }

        @Override
        public Lineage lineage() {
            return Lineage.STACKS;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** One row per distinct key, or one row in all if there are no keys. */
    record Aggregate(String step, Rel input, List<Column> keys, List<AggregateCall> measures) implements Unary {
        @Override
        public Rel over(Rel changed) {
            return new Aggregate(step, changed, keys, measures);
        }

        @Override
        public Lineage lineage() {
            return Lineage.GROUPS;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** Gives each row measures of all the rows that share its keys. */
    record Window(String step, Rel input, List<Column> keys, List<AggregateCall> measures) implements Unary {
        @Override
        public Rel over(Rel changed) {
            return new Window(step, changed, keys, measures);
        }

        /** Whether it ranks by one packed key, for which the engine keeps each group's best rows in a heap. */
        public boolean ranksByPackedKey() {
            return input instanceof Compute && Rels.calls(input, Set.of(Op.SORT_KEY));
        }

        /** Whether a measure rests on the order in which the rows arrive. */
        public boolean numbersRowsAsTheyCome() {
            return measures.stream()
                    .anyMatch(measure -> measure.function() == AggregateFunction.ROW_NUMBER
                            && measure.order().isEmpty());
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * A row for each item of some lists that are equally long; none for an empty list.
     *
     * @param items each column takes the items of its list
     * @param index each item's place in its list, from 1
     */
    record Unnest(String step, Rel input, List<Definition> items, Column index) implements Unary {
        @Override
        public Rel over(Rel changed) {
            return new Unnest(step, changed, items, index);
        }

        @Override
        public Lineage lineage() {
            return Lineage.EXPANDS;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** @param order empty if the input streams in order */
    record Limit(String step, Rel input, List<SortKey> order, long rows) implements Unary {
        /** As the number of rows, it makes the node a plain sort. */
        public static final long ALL = Long.MAX_VALUE;

        public boolean readsAllRows() {
            return !order.isEmpty() && rows > 0;
        }

        @Override
        public Rel over(Rel changed) {
            return new Limit(step, changed, order, rows);
        }

        @Override
        public Lineage lineage() {
            return Lineage.FEWER_ROWS;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /** One row with no columns, from which constant tables are made. */
    record Single(String step) implements Rel {
        @Override
        public List<Rel> inputs() {
            return List.of();
        }

        @Override
        public Rel withInputs(List<Rel> inputs) {
            return this;
        }

        @Override
        public Lineage lineage() {
            return Lineage.SOURCE;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }

    /**
     * A user's SELECT, which has been found to read nothing but its inputs. Its rows cannot be traced to theirs.
     *
     * @param views how it sees each input
     * @param position each row's place in the result
     */
    record Sql(String step, List<Rel> inputs, List<View> views, String text, List<Column> columns, Column position)
            implements Rel {
        public record View(String name, List<Field> fields, List<SortKey> order) {}

        @Override
        public Rel withInputs(List<Rel> changed) {
            return new Sql(step, changed, views, text, columns, position);
        }

        @Override
        public Lineage lineage() {
            return Lineage.SOURCE;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
