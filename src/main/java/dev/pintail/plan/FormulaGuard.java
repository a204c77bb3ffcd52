package dev.pintail.plan;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Routine;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Puts ' before the cells of delimited text that a spreadsheet would run. */
public final class FormulaGuard {
    /**
     * Starts with =, or with +, - or @ and holds a letter and something that calls, pipes or refers. A spreadsheet may
     * pass over tabs and line breaks before it. Both Java and the engines read this pattern.
     */
    private static final Pattern FORMULA = Pattern.compile(
            "^(?:[\\t\\r\\n][\\t\\r\\n ]*)?(?:=|[+@-](?:\\P{L}*\\p{L}[^(|!]*[(|!]|[^(|!]*[(|!]\\P{L}*\\p{L}))");

    private static final Routine ESCAPED = Routine.of(
            "no_formula",
            "Puts ' before text that a spreadsheet would run.",
            text -> Exprs.when(Op.REGEX_SEARCH.of(text, FORMULA.pattern()), Exprs.concat("'", text), text));

    private final Table table;
    private final Optional<Column> reason;

    /** @param quick whether it is for Pintail's own engine, which clears nearly all rows with one look at their cells */
    public FormulaGuard(Table input, boolean quick) {
        Block block = new Block();
        Map<Field, Expr> texts = new LinkedHashMap<>();
        input.schema().fields().stream()
                .filter(field -> field.type().is(Type.Kind.TEXT) || field.type().is(Type.Kind.JSON))
                .forEach(field -> texts.put(field, block.let(Exprs.asText(field.column()))));
        Expr suspect = quick && !texts.isEmpty()
                ? block.let("suspect", Op.SHORTCUT.of(Op.MAY_BE_FORMULA.over(List.copyOf(texts.values())), true))
                : Exprs.TRUE;
        List<Field> fields = new ArrayList<>();
        List<Expr.When> found = new ArrayList<>();
        for (Field field : input.schema().fields()) {
            Column column = field.column();
            Expr text = texts.get(field);
            if (text != null) {
                Expr formula = quick ? Op.SHORTCUT.of(Op.MAY_BE_FORMULA.of(text), isFormula(text)) : isFormula(text);
                found.add(new Expr.When(
                        formula, Exprs.concat("Column " + Wording.quote(field.name()) + " holds ", Exprs.shown(text))));
                Expr escaped = quick ? Exprs.when(formula, Exprs.concat("'", text), text) : ESCAPED.of(text);
                column = block.define(field.name(), Exprs.when(suspect, escaped, text));
            }
            fields.add(new Field((isFormula(field.name()) ? "'" : "") + field.name(), column));
        }
        this.reason = found.isEmpty()
                ? Optional.empty()
                : Optional.of(block.define("formula", Exprs.when(suspect, Exprs.cases(found, Exprs.NONE))));
        this.table = input.compute(block).withFields(fields);
    }

    public static boolean isFormula(String text) {
        return FORMULA.matcher(text).lookingAt();
    }

    public Table table() {
        return table;
    }

    /** The column that names a row's first formula, unless the table has no text. */
    public Optional<Column> reason() {
        return reason;
    }

    /** The cheap test of the first character spares nearly all cells the pattern. */
    private static Expr isFormula(Expr text) {
        Expr signed = Exprs.when(
                Exprs.and(Op.AT_MOST.of("\t", text), Op.LESS.of(text, "A")),
                Exprs.or(Op.LESS.of(text, "."), Op.AT_MOST.of("=", text)));
        return Exprs.when(signed, Op.REGEX_SEARCH.of(text, FORMULA.pattern()));
    }

    /** Strips a formula guard and its counting check from the node, for a writer that escapes formulas itself. */
    public static Optional<Rel> without(Rel rel) {
        if (rel instanceof Rel.Check check && check.input() instanceof Rel.Compute guard) {
            for (Definition each : guard.definitions()) {
                if (each.value() instanceof Expr.Call shortcut
                        && shortcut.op() == Op.SHORTCUT
                        && shortcut.children().get(0) instanceof Expr.Call test
                        && test.op() == Op.MAY_BE_FORMULA) {
                    List<Definition> plain = guard.definitions().stream()
                            .map(cell -> unless(each.column(), cell))
                            .toList();
                    return Optional.of(new Rel.Compute(guard.step(), guard.input(), plain));
                }
            }
        }
        return Optional.empty();
    }

    /** Applies a change to the node, or to its input if the node is a formula guard with its check. */
    public static Rel beneath(Rel rel, UnaryOperator<Rel> change) {
        if (without(rel).isEmpty()) {
            return change.apply(rel);
        }
        Rel.Unary guard = (Rel.Unary) rel.inputs().get(0);
        return rel.withInputs(List.of(guard.over(change.apply(guard.input()))));
    }

    private static Definition unless(Column suspect, Definition definition) {
        return definition.value() instanceof Expr.Case choice
                        && choice.whens().get(0).condition().equals(suspect)
                ? new Definition(definition.column(), choice.otherwise())
                : definition;
    }
}
