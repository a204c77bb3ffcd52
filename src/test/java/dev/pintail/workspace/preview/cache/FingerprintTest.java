package dev.pintail.workspace.preview.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.plan.Field;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rel.Join.JoinType;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Routine;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The preview cache is never invalidated, so a component that a fingerprint leaves out would show stale rows. */
class FingerprintTest {
    private static final Column A = Column.root("a", Type.INTEGER);
    private static final Column B = Column.root("b", Type.INTEGER);
    private static final Column OUT = Column.root("out", Type.INTEGER);
    private static final Column PLACE = Column.root("place", Type.INTEGER);
    private static final Rel.Scan ONE = new Rel.Scan("s", new Source.Stored("one"), List.of(A, B), PLACE);
    private static final Rel.Scan TWO = new Rel.Scan("s", new Source.Stored("two"), List.of(A, B), PLACE);
    private static final List<SortKey> BY_A = List.of(SortKey.ascending(A));
    private static final List<SortKey> BY_B = List.of(SortKey.ascending(B));
    private static final Expr NOTHING = Exprs.none(Type.INTEGER);

    /** Labels, the identities of new columns, and checks, which pass their rows on in a preview. */
    private static final Pattern WITHOUT_EFFECT =
            Pattern.compile("\\w+\\.(step|position|index)|Check\\.(failure|action)");

    /** Two records that differ in every component that matters, and a plan that uses either. */
    private record Sample(Record one, Record other, Function<Record, Rel> plan) {}

    private static Sample node(Record one, Record other) {
        return new Sample(one, other, Rel.class::cast);
    }

    private static Sample expr(Record one, Record other) {
        return new Sample(one, other, value -> new Rel.Compute("s", ONE, defining((Expr) value)));
    }

    private static List<Definition> defining(Expr value) {
        return List.of(new Definition(OUT, value));
    }

    private static AggregateCall sum(Column column) {
        return new AggregateCall(OUT, AggregateFunction.SUM, List.of(column), List.of(), Exprs.TRUE);
    }

    private static Rel.Join join(Rel.Join.Key key) {
        return new Rel.Join("s", ONE, ONE, JoinType.LEFT, List.of(key), defining(A));
    }

    private static Rel.Sql sql(Rel.Sql.View view) {
        return new Rel.Sql("s", List.of(ONE), List.of(view), "x", List.of(OUT), PLACE);
    }

    private static List<Sample> samples() {
        Rel.Join.Key key = new Rel.Join.Key(A, A, false);
        Rel.Join.Key otherKey = new Rel.Join.Key(B, B, true);
        Rel.Sql.View view = new Rel.Sql.View("v", List.of(new Field("a", A)), BY_A);
        Rel.Sql.View otherView = new Rel.Sql.View("w", List.of(new Field("b", A)), BY_B);
        Source.Direct file = new Source.ParquetColumns(
                new SourceFile(Path.of("a"), "a", 1, "", "", ",", List.of(), receiver -> {}), Path.of("a"));
        return List.of(
                node(ONE, new Rel.Scan("t", TWO.source(), List.of(B, A), OUT)),
                node(new Rel.Single("s"), new Rel.Single("t")),
                node(new Rel.Compute("s", ONE, defining(A)), new Rel.Compute("t", TWO, defining(B))),
                node(new Rel.Filter("s", ONE, A), new Rel.Filter("t", TWO, B)),
                node(
                        new Rel.Check("s", ONE, A, Rel.Check.Action.STOP),
                        new Rel.Check("t", TWO, B, Rel.Check.Action.COUNT)),
                node(join(key), new Rel.Join("t", TWO, TWO, JoinType.INNER, List.of(otherKey), defining(B))),
                node(
                        new Rel.Union("s", List.of(ONE), List.of(A, B), List.of(List.of(A, B))),
                        new Rel.Union("t", List.of(TWO), List.of(B, A), List.of(List.of(B, A)))),
                node(
                        new Rel.Aggregate("s", ONE, List.of(A), List.of(sum(A))),
                        new Rel.Aggregate("t", TWO, List.of(B), List.of(sum(B)))),
                node(
                        new Rel.Window("s", ONE, List.of(A), List.of(sum(A))),
                        new Rel.Window("t", TWO, List.of(B), List.of(sum(B)))),
                node(new Rel.Unnest("s", ONE, defining(A), PLACE), new Rel.Unnest("t", TWO, defining(B), B)),
                node(new Rel.Limit("s", ONE, BY_A, 1), new Rel.Limit("t", TWO, BY_B, 2)),
                node(sql(view), new Rel.Sql("t", List.of(TWO), List.of(otherView), "y", List.of(A, OUT), B)),
                new Sample(key, otherKey, each -> join((Rel.Join.Key) each)),
                new Sample(view, otherView, each -> sql((Rel.Sql.View) each)),
                new Sample(
                        BY_A.get(0), new SortKey(B, true), each -> new Rel.Limit("s", ONE, List.of((SortKey) each), 1)),
                new Sample(
                        sum(A),
                        new AggregateCall(
                                B, AggregateFunction.MAX, List.of(B), BY_A, A, AggregateCall.Frame.UP_TO_HERE),
                        each -> new Rel.Window("s", ONE, List.of(), List.of((AggregateCall) each))),
                expr(new Expr.Literal(1L, Type.INTEGER), new Expr.Literal(2L, Type.FLOAT)),
                expr(
                        new Expr.Call(Op.LEAST, List.of(A), Type.INTEGER),
                        new Expr.Call(Op.GREATEST, List.of(B), Type.FLOAT)),
                expr(
                        new Expr.Variable("x", A, Expr.Variable.Meaning.PARAMETER, null),
                        new Expr.Variable("y", B, Expr.Variable.Meaning.SECRET, file)),
                expr(
                        new Expr.Use(Routine.of("f", "", text -> text), List.of(A)),
                        new Expr.Use(Routine.of("g", "", text -> text), List.of(B))),
                expr(
                        new Expr.Case(List.of(new Expr.When(A, A)), A, Type.INTEGER),
                        new Expr.Case(List.of(new Expr.When(A, B)), NOTHING, Type.FLOAT)),
                expr(new Expr.Cast(A, Type.TEXT), new Expr.Cast(B, Type.FLOAT)),
                expr(new Expr.Lambda(List.of(A), A), new Expr.Lambda(List.of(B), B)));
    }

    private static UUID fingerprint(Rel rel) {
        List<Column> columns = List.of(A, B, OUT);
        if (rel instanceof Rel.Single || rel instanceof Rel.Union) {
            columns = rel.inputs().isEmpty() ? List.of() : List.of(A, B);
        }
        return new FingerprintCache(scan -> scan.source().key()).of(rel).of(new Query(rel, columns, List.of()));
    }

    @Test
    void everyComponentThatHasAnEffectChangesIt() throws ReflectiveOperationException {
        for (Sample sample : samples()) {
            UUID original = fingerprint(sample.plan.apply(sample.one));
            assertThat(fingerprint(sample.plan.apply(sample.one))).isEqualTo(original);
            for (RecordComponent component : sample.one.getClass().getRecordComponents()) {
                String name = sample.one.getClass().getSimpleName() + "." + component.getName();
                if (!WITHOUT_EFFECT.matcher(name).matches()) {
                    assertThat(fingerprint(sample.plan.apply(changed(sample, component.getName()))))
                            .as(name)
                            .isNotEqualTo(original);
                }
            }
        }
    }

    private static Record changed(Sample sample, String name) throws ReflectiveOperationException {
        RecordComponent[] components = sample.one.getClass().getRecordComponents();
        List<Object> values = new ArrayList<>();
        for (RecordComponent each : components) {
            values.add(each.getAccessor().invoke(each.getName().equals(name) ? sample.other : sample.one));
        }
        Class<?>[] types = Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        return sample.one.getClass().getDeclaredConstructor(types).newInstance(values.toArray());
    }

    @Test
    void everyKindOfNodeAndExpressionHasASample() {
        assertThat(samples().stream().<Class<?>>map(sample -> sample.one.getClass()))
                .containsAll(Stream.of(Rel.class, Rel.Unary.class, Expr.class)
                        .flatMap(type -> Stream.of(type.getPermittedSubclasses()))
                        .filter(Class::isRecord)
                        .toList());
    }
}
