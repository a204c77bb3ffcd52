package dev.pintail.step.value;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Parameters;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

public final class Bin {
    private static final Option<Field> SOURCE = Option.of("source", "Column", OptionType.COLUMN, "Numbers or dates.");
    private static final Option<String> FIELD = Option.optional(
                    "field", "New column", OptionType.NAME, "Without it, the values are replaced in place.")
            .shownFirst();
    private static final Option<List<Expr>> EDGES = Option.of(
            "edges",
            "Bins start at",
            new ListType<>(OptionType.CONSTANT),
            "From the least up. An edge belongs to the bin above it.");
    private static final Option<List<Expr>> LABELS = Option.optional(
                    "labels",
                    "Labels",
                    new ListType<>(OptionType.CONSTANT),
                    "One more than there are edges, since the first is for all below the first edge. Without it, the ranges.")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "bin", "Sort into bins", StepCategory.FIELDS, "mdi2c-chart-histogram")
            .help("Labels each number or date by the range in which it lies. None stays None.")
            .caption("Bin {source}")
            .aliases("bins", "bucket", "band", "age band", "bracket", "range", "tier", "histogram", "discretize")
            .options(SOURCE, FIELD, EDGES, LABELS)
            .example("""
                    {"source": "Age", "field": "Band", "edges": [30, 60], "labels": ["<30", "30-59", "60+"]}""", """
                    Age
                    29
                    30
                    null
                    """, """
                    Age, Band
                    29, "<30"
                    30, "30-59"
                    null, null
                    """)
            .lower(Bin::lower);

    private Bin() {}

    private static Table lower(LoweringContext step) {
        Field source = step.get(SOURCE);
        List<Expr> given = Json.items(step.options().stored(EDGES)).stream()
                .map(edge -> Parameters.literal(step.parameters().value(edge)))
                .toList();
        boolean days = CellCoercion.isDay(source.type())
                || CellCoercion.isDay(
                        CellCoercion.beside(Type.DATE, given.get(0)).type());
        RowBuilder row = step.row();
        Expr value = days ? TypedColumns.day(step, SOURCE, source, row) : TypedColumns.number(step, SOURCE, source);
        List<Expr> edges = edges(step, value.type(), given);
        List<Expr> labels = step.find(LABELS).orElseGet(() -> ranges(edges, value.type()));
        if (labels.size() != edges.size() + 1) {
            throw step.refuse(
                    LABELS,
                    "It needs " + Wording.count(edges.size() + 1L, "label") + ", and has " + labels.size() + ".",
                    "The first is for the values below the first edge.");
        }
        String name = step.find(FIELD).orElse(source.name());
        List<Expr> alike = CellCoercion.alike(row.block(), Collections.nCopies(labels.size(), name), labels);
        List<Expr.When> bins = new ArrayList<>();
        Expr noNumber = value.type().is(Type.Kind.FLOAT) ? Op.IS_NAN.of(value) : Exprs.FALSE;
        bins.add(new Expr.When(Exprs.or(Exprs.isNull(value), noNumber), Exprs.NONE));
        for (int i = 0; i < edges.size(); i++) {
            bins.add(new Expr.When(TypedColumns.compare(row.block(), value, "<", edges.get(i)), alike.get(i)));
        }
        row.set(name, Exprs.cases(bins, alike.get(edges.size())));
        return row.finish();
    }

    private static List<Expr> edges(LoweringContext step, Type type, List<Expr> given) {
        List<Expr> edges = new ArrayList<>();
        for (Expr stored : given) {
            Expr edge = TypedColumns.beside(type, stored);
            if (Exprs.isNone(edge) || edge.type().common(type).isEmpty()) {
                throw step.refuse(
                        EDGES,
                        Wording.quote(spelt(edge)) + " is no " + (type.isNumber() ? "number." : "date."),
                        type.isNumber() ? "Write it as 1200.5." : "Write it as 2026-03-31.");
            } else if (!edges.isEmpty() && !isAbove(edge, edges.get(edges.size() - 1))) {
                throw step.refuse(
                        EDGES,
                        spelt(edge) + " is not above " + spelt(edges.get(edges.size() - 1))
                                + ", which comes before it.",
                        "List the edges from the least up.");
            }
            edges.add(edge);
        }
        return edges;
    }

    private static boolean isAbove(Expr edge, Expr before) {
        return edge.type().isNumber()
                ? new BigDecimal(spelt(edge)).compareTo(new BigDecimal(spelt(before))) > 0
                : spelt(edge).compareTo(spelt(before)) > 0;
    }

    private static String spelt(Expr constant) {
        return Exprs.constant(constant, Object.class)
                .map(value -> value instanceof BigDecimal number ? number.toPlainString() : value.toString())
                .orElse("None");
    }

    /** Such as "under 30", "30 to 59" and "60 and over". A spreadsheet would take "1-9" for a date. */
    private static List<Expr> ranges(List<Expr> edges, Type type) {
        List<String> labels = new ArrayList<>(List.of((type.isNumber() ? "under " : "before ") + spelt(edges.get(0))));
        for (int i = 1; i < edges.size(); i++) {
            Optional<Long> whole = Exprs.constant(edges.get(i), Long.class).filter(edge -> type.is(Type.Kind.INTEGER));
            String end = whole.map(edge -> String.valueOf(edge - 1))
                    .orElse((type.isNumber() ? "under " : "before ") + spelt(edges.get(i)));
            labels.add(spelt(edges.get(i - 1)) + " to " + end);
        }
        labels.add(spelt(edges.get(edges.size() - 1)) + (type.isNumber() ? " and over" : " and later"));
        return labels.stream().map(Exprs::expr).toList();
    }
}
