package dev.pintail.step.convert.number;

import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Definition;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.PlainNumber;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.convert.Basis;
import dev.pintail.step.convert.FileGroup;
import dev.pintail.step.convert.ValueQuery;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Settles the commonest columns of numbers with a small query. A full {@link NumberEvidence} takes long to plan. */
final class PlainColumns {
    private static final int WHOLE_DIGITS = 12;
    private static final int MOST_SCALE = 6;

    private PlainColumns() {}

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
            scales.keySet().removeAll(straying(probe, rows, scales));
        }
        NumberForm.Spelling spelling = probe.isForExport()
                ? NumberForm.Spelling.ANY
                : small ? NumberForm.Spelling.PLAIN : NumberForm.Spelling.SIMPLE;
        Map<Field, NumberForm> forms = new HashMap<>();
        fields.forEach((field, group) -> Optional.ofNullable(scales.get(field))
                .map(scale -> new NumberForm(
                        group.stored().orElse(".").charAt(0),
                        group.stored().isPresent() ? Basis.GIVEN : scale == 0 ? Basis.NOT_NEEDED : Basis.FOUND,
                        new NumberType(type(scale), false),
                        "",
                        Optional.empty(),
                        spelling))
                .ifPresent(form -> forms.put(field, form)));
        return forms;
    }

    private static Type type(int scale) {
        return scale == 0 ? Type.INTEGER : Type.decimal(0, scale);
    }

    private static String pattern(int scale) {
        return "-?" + NumberText.simple('.', WHOLE_DIGITS, scale, false);
    }

    /** The fields with a cell that is neither empty nor plain with at most their scale. */
    private static Set<Field> straying(Probe probe, Table rows, Map<Field, Integer> scales) {
        Block block = new Block();
        Map<Field, Measure> counts = new LinkedHashMap<>();
        scales.forEach((field, scale) -> {
            Expr text = block.let(Exprs.asText(field.column()));
            Expr number = new PlainNumber('.', WHOLE_DIGITS, scale, false)
                    .shortcut(
                            text,
                            Exprs.cast(Exprs.when(Op.REGEX_FULL_MATCH.of(text, pattern(scale)), text), type(scale)));
            Column odd = block.define("odd", Exprs.when(Exprs.isNull(number), Exprs.emptyAsNone(text)));
            counts.put(field, Measure.of("others", Measure.Fold.COUNT, odd));
        });
        Probe.Facts found = probe.facts(
                        rows.compute(block).aggregate(List.of(), List.copyOf(counts.values()), true),
                        counts.values().stream().map(Measure::column).toList())
                .get(0);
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
        Measure others = Measure.of("others", Measure.Fold.COUNT).where(Exprs.not(plain));
        Measure points = Measure.of("points", Measure.Fold.COUNT).where(block.define("pointed", hasPoint));
        Measure ambiguous = Measure.of("ambiguous", Measure.Fold.COUNT)
                .where(Op.REGEX_FULL_MATCH.of(cell.column(), "-?" + NumberText.AMBIGUOUS));
        Measure places = Measure.of(
                "scale",
                Measure.Fold.MAX,
                block.define("scale", Exprs.when(hasPoint, Op.SUBTRACT.of(Op.BYTE_LENGTH.of(cell.column()), point))));
        Measure typos = Measure.of("typos", Measure.Fold.COUNT)
                .where(Op.REGEX_FULL_MATCH.of(cell.column(), "-?" + NumberText.LIKELY_TYPO));
        List<Measure> measures = List.of(others, points, ambiguous, typos, places);
        List<Probe.Facts> found = probe.facts(
                rows.unnest(List.of(cell), index.column()).compute(block).aggregate(List.of(index), measures, true),
                measures.stream().map(Measure::column).toList());
        Map<Field, Integer> scales = new LinkedHashMap<>();
        for (int i = 0; i < found.size(); i++) {
            Probe.Facts facts = found.get(i);
            FileGroup<String> group = Objects.requireNonNull(groups.get(fields.get(i)));
            int scale = facts.whole(places.column());
            int open = facts.whole(ambiguous.column());
            int proofs = facts.whole(points.column()) - open;
            boolean proven = group.isOneKind()
                    && ((allRows && proofs >= open)
                            || DecimalMark.isConclusive(group, '.', proofs, proofs > facts.whole(typos.column())));
            if (facts.whole(others.column()) == 0
                    && (scale == 0 || group.stored().map("."::equals).orElse(proven))) {
                scales.put(fields.get(i), scale);
            }
        }
        return scales;
    }
}
