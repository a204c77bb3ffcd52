package dev.pintail.step.convert;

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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Settles the commonest columns of numbers with a small query. A full {@link NumberEvidence} takes long to plan. */
final class PlainColumns {
    private static final int WHOLE_DIGITS = 12;
    private static final int MOST_SCALE = 6;

    /** With a point that may stand between thousands. */
    private static final String AMBIGUOUS = "-?[1-9][0-9]{0,2}[.][0-9]{3}";

    private PlainColumns() {}

    /** What the full evidence would give, for the fields whose cells are empty or plain and whose points are surely decimal marks. */
    static Map<Field, NumberForm> forms(Probe probe, Table rows, List<Field> fields) {
        boolean small = Rels.bytes(rows.rel()) <= Probe.SMALL_BYTES;
        Optional<Table> start = Probe.start(rows);
        // On all the rows of a large file, a query that may settle nothing would cost more than it saves.
        if (fields.isEmpty() || !(small || start.isPresent() || Rels.isCutShort(rows.rel()))) {
            return Map.of();
        }
        Map<Field, Integer> scales = scales(probe, start.orElse(rows), fields);
        if (start.isPresent() && !scales.isEmpty()) {
            scales.keySet().removeAll(straying(probe, rows, scales));
        }
        NumberForm.Spelling spelling = probe.isForExport()
                ? NumberForm.Spelling.ANY
                : small ? NumberForm.Spelling.PLAIN : NumberForm.Spelling.SIMPLE;
        Map<Field, NumberForm> forms = new HashMap<>();
        scales.forEach((field, scale) -> forms.put(
                field,
                new NumberForm(
                        '.',
                        scale == 0 ? NumberForm.Basis.NOT_NEEDED : NumberForm.Basis.FOUND,
                        type(scale),
                        false,
                        "",
                        spelling)));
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

    private static Map<Field, Integer> scales(Probe probe, Table rows, List<Field> fields) {
        Field index = new Field("field", Column.root("field", Type.INTEGER));
        Definition cell = NumberEvidence.cells(fields);
        Block block = new Block();
        Expr plain = Op.REGEX_FULL_MATCH.of(cell.column(), "|" + pattern(MOST_SCALE));
        Expr point = block.let("point", Op.POSITION.of(cell.column(), "."));
        Expr hasPoint = Op.LESS.of(0, point);
        List<Measure> measures = List.of(
                Measure.of("others", Measure.Fold.COUNT).where(Exprs.not(plain)),
                Measure.of("proofs", Measure.Fold.COUNT)
                        .where(block.define(
                                "proves",
                                Exprs.and(hasPoint, Exprs.not(Op.REGEX_FULL_MATCH.of(cell.column(), AMBIGUOUS))))),
                Measure.of(
                        "scale",
                        Measure.Fold.MAX,
                        block.define(
                                "scale",
                                Exprs.when(hasPoint, Op.SUBTRACT.of(Op.BYTE_LENGTH.of(cell.column()), point)))));
        List<Column> answers = measures.stream().map(Measure::column).toList();
        List<Probe.Facts> found = probe.facts(
                rows.unnest(List.of(cell), index.column()).compute(block).aggregate(List.of(index), measures, true),
                answers);
        Map<Field, Integer> scales = new LinkedHashMap<>();
        for (int i = 0; i < found.size(); i++) {
            int scale = found.get(i).whole(answers.get(2));
            if (found.get(i).whole(answers.get(0)) == 0
                    && (scale == 0 || found.get(i).whole(answers.get(1)) > 0)) {
                scales.put(fields.get(i), scale);
            }
        }
        return scales;
    }
}
