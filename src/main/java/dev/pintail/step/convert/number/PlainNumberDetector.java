package dev.pintail.step.convert.number;

import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.PlainNumber;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.convert.ConventionBasis;
import dev.pintail.step.convert.FileGroup;
import dev.pintail.step.convert.ValueQuery;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Recognises columns of plainly written numbers with one cheap query, which avoids planning a full {@link NumberEvidence}. */
final class PlainNumberDetector {
    private static final int WHOLE_DIGITS = 12;
    private static final int MOST_SCALE = 6;

    private PlainNumberDetector() {}

    /**
     * What the full evidence would give, for the fields whose cells are empty or plain and whose points are surely
     * decimal marks.
     *
     * @param fields each with its only group of files
     */
    static Map<Field, NumberForm> forms(Probe probe, Table rows, Map<Field, FileGroup<String>> fields) {
        boolean small = Rels.bytes(rows.rel()) <= Probe.SMALL_BYTES;
        Optional<Table> start = Probe.start(rows);
        // On all the rows of a large file, a query that may settle nothing would cost more than it saves.
        if (fields.isEmpty() || !(small || start.isPresent() || Rels.isCutShort(rows.rel()))) {
            return Map.of();
        }
        Map<Field, Integer> scales = scales(probe, start.orElse(rows), fields, small);
        if (start.isPresent() && !scales.isEmpty()) {
            scales.keySet().removeAll(withOtherCells(probe, rows, scales));
        }
        NumberForm.Spelling seen = small ? NumberForm.Spelling.PLAIN : NumberForm.Spelling.SIMPLE;
        NumberForm.Spelling spelling = probe.isForExport() ? NumberForm.Spelling.ANY : seen;
        Map<Field, NumberForm> forms = new HashMap<>();
        scales.forEach((field, scale) -> {
            Optional<String> stored = Objects.requireNonNull(fields.get(field)).stored();
            ConventionBasis ofData = scale == 0 ? ConventionBasis.NOT_NEEDED : ConventionBasis.FOUND;
            ConventionBasis basis = stored.isPresent() ? ConventionBasis.GIVEN : ofData;
            NumberType type = new NumberType(type(scale), false);
            forms.put(field, new NumberForm(stored.orElse(".").charAt(0), basis, type, "", Optional.empty(), spelling));
        });
        return forms;
    }

    private static Type type(int scale) {
        return scale == 0 ? Type.INTEGER : Type.decimal(0, scale);
    }

    private static String pattern(int scale) {
        return "-?" + NumberText.simple('.', WHOLE_DIGITS, scale, false);
    }

    /** The fields with a cell that is neither empty nor plain with at most their scale. */
    private static Set<Field> withOtherCells(Probe probe, Table rows, Map<Field, Integer> scales) {
        Block block = new Block();
        Map<Field, AggregateCall> counts = new LinkedHashMap<>();
        scales.forEach((field, scale) -> {
            Expr text = block.let(Exprs.asText(field.column()));
            Expr number = new PlainNumber('.', WHOLE_DIGITS, scale, false)
                    .shortcut(
                            text,
                            Exprs.cast(Exprs.when(Op.REGEX_FULL_MATCH.of(text, pattern(scale)), text), type(scale)));
            Column odd = block.define("odd", Exprs.when(Exprs.isNull(number), Exprs.emptyAsNone(text)));
            counts.put(field, AggregateCall.of("others", AggregateCall.AggregateFunction.COUNT, odd));
        });
        Probe.Facts found = ValueQuery.totals(probe, rows.compute(block), counts.values());
        counts.values().removeIf(count -> found.whole(count.column()) == 0);
        return counts.keySet();
    }

    private static Map<Field, Integer> scales(
            Probe probe, Table rows, Map<Field, FileGroup<String>> groups, boolean allRows) {
        List<Field> fields = List.copyOf(groups.keySet());
        Field index = new Field("field", Column.root("field", Type.INTEGER));
        Definition cell = ValueQuery.cells(fields);
        Block block = new Block();
        Expr plain = Op.REGEX_FULL_MATCH.of(cell.column(), "|" + pattern(MOST_SCALE));
        Expr point = block.let("point", Op.POSITION.of(cell.column(), "."));
        Expr hasPoint = block.let("has_point", Op.LESS.of(0, point));
        AggregateCall others = AggregateCall.of("others", AggregateCall.AggregateFunction.COUNT)
                .where(Exprs.not(plain));
        AggregateCall points = AggregateCall.of("points", AggregateCall.AggregateFunction.COUNT)
                .where(block.define("pointed", hasPoint));
        AggregateCall ambiguous = AggregateCall.of("ambiguous", AggregateCall.AggregateFunction.COUNT)
                .where(Op.REGEX_FULL_MATCH.of(cell.column(), "-?" + NumberText.AMBIGUOUS));
        AggregateCall places = AggregateCall.of(
                "scale",
                AggregateCall.AggregateFunction.MAX,
                block.define("scale", Exprs.when(hasPoint, Op.SUBTRACT.of(Op.BYTE_LENGTH.of(cell.column()), point))));
        AggregateCall typos = AggregateCall.of("typos", AggregateCall.AggregateFunction.COUNT)
                .where(Op.REGEX_FULL_MATCH.of(cell.column(), "-?" + NumberText.LIKELY_TYPO));
        List<AggregateCall> measures = List.of(others, points, ambiguous, typos, places);
        List<Probe.Facts> found = probe.facts(
                rows.unnest(List.of(cell), index.column()).compute(block).aggregate(List.of(index), measures, true),
                measures.stream().map(AggregateCall::column).toList());
        Map<Field, Integer> scales = new LinkedHashMap<>();
        for (int i = 0; i < found.size(); i++) {
            Probe.Facts facts = found.get(i);
            FileGroup<String> group = Objects.requireNonNull(groups.get(fields.get(i)));
            int scale = facts.whole(places.column());
            int open = facts.whole(ambiguous.column());
            int proofs = facts.whole(points.column()) - open;
            boolean proven = group.isOneKind()
                    && ((allRows && proofs >= open)
                            || DecimalMarkDetector.isConclusive(
                                    group, '.', proofs, proofs > facts.whole(typos.column())));
            if (facts.whole(others.column()) == 0
                    && (scale == 0 || group.stored().map("."::equals).orElse(proven))) {
                scales.put(fields.get(i), scale);
            }
        }
        return scales;
    }
}
