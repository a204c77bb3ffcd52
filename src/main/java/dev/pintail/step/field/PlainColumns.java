package dev.pintail.step.field;

import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Definition;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Settles the commonest columns of numbers with a small query. A full {@link NumberEvidence} takes long to plan. */
final class PlainColumns {
    private static final String PLAIN = "-?[0-9]{1,12}(?:[.][0-9]{1,6})?";

    /** With a point that may stand between thousands. */
    private static final String AMBIGUOUS = "-?[1-9][0-9]{0,2}[.][0-9]{3}";

    private PlainColumns() {}

    /** What the full evidence would give, if every cell is empty or plain and each point is surely a decimal mark. */
    static Optional<Map<Field, NumberForm>> forms(Probe probe, Table rows, List<Field> fields) {
        Field index = new Field("field", Column.root("field", Type.INTEGER));
        Definition cell = NumberEvidence.cells(fields);
        Block block = new Block();
        Expr plain = Op.REGEX_FULL_MATCH.of(cell.column(), "|" + PLAIN);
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
        Map<Field, NumberForm> forms = new LinkedHashMap<>();
        for (int i = 0; i < found.size(); i++) {
            int scale = found.get(i).whole(answers.get(2));
            if (found.get(i).whole(answers.get(0)) == 0
                    && (scale == 0 || found.get(i).whole(answers.get(1)) > 0)) {
                forms.put(
                        fields.get(i),
                        new NumberForm(
                                '.',
                                scale == 0 ? NumberForm.Basis.NOT_NEEDED : NumberForm.Basis.FOUND,
                                scale == 0 ? Type.INTEGER : Type.decimal(0, scale),
                                false,
                                "",
                                true));
            }
        }
        return Optional.of(forms).filter(settled -> settled.size() == fields.size());
    }
}
