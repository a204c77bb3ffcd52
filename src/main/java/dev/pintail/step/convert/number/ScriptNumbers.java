package dev.pintail.step.convert.number;

import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Query;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Routine;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.convert.ColumnFiles;
import dev.pintail.step.convert.ConventionBasis;
import dev.pintail.step.expression.CellCoercion;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For a script, reads a column's numbers in just the spellings that its data shows. Any other stops the script. */
final class ScriptNumbers {
    private static final int MOST_SPELLINGS = 8;

    /** A decimal gets at least so many places, and at least two more than its data has. */
    private static final int ROOMY_SCALE = 6;

    private final LoweringContext step;

    private final NumberForm form;
    private final Table rows;
    private final Column text;

    /** What stands before and after the digits. */
    private record Affixes(String prefix, String suffix) {
        static final Affixes NONE = new Affixes("", "");
    }

    private ScriptNumbers(LoweringContext step, ColumnFiles column, NumberForm form) {
        this.step = step;

        this.form = form;
        Block block = new Block();
        this.text = block.define("text", column.text());
        this.rows = column.table().compute(block).filter(Exprs.not(CellCoercion.isNoValue(text)));
    }

    /** Empty unless it is for a script that a failing row stops, and a few spellings cover all of today's values. */
    static Optional<Expr> convert(LoweringContext step, NumberColumn column, RowBuilder row) {
        if (!step.probe().isForExport()
                || !step.failures().isStrict()
                || column.forms().size() != 1
                || !column.isStored().equals(Exprs.FALSE)) {
            return Optional.empty();
        }
        NumberForm form = column.forms().keySet().iterator().next();
        return new ScriptNumbers(step, column.source(), form).routine().map(routine -> {
            Expr cell = row.block().let(column.source().text());
            Expr value = routine.of(cell);
            CellCoercion.requireRead(row, column.source().field(), cell, value, "number");
            return value;
        });
    }

    private Optional<Routine> routine() {
        Type type = form.result().type();
        if (type.is(Type.Kind.FLOAT) && !form.result().fixed()) {
            return Optional.empty();
        }
        Block block = new Block();
        List<Field> parts = Stream.of("^[^0-9]*", "[^0-9]*$")
                .map(pattern -> new Field(pattern, block.define("part", Op.REGEX_GROUP.of(text, pattern, 0))))
                .collect(Collectors.toCollection(ArrayList::new));
        parts.add(new Field(
                "group",
                block.define(
                        "part", Op.REGEX_GROUP.of(text, "[0-9]([" + NumberText.OTHER_GROUP_MARKS + "])[0-9]", 1))));
        Table spellings = rows.compute(block).aggregate(parts, List.of(), true);
        Set<Affixes> affixes = new LinkedHashSet<>(List.of(Affixes.NONE));
        Set<String> groups = new TreeSet<>();
        if (form.basis() != ConventionBasis.NOT_NEEDED) {
            groups.add(String.valueOf(NumberForm.opposite(form.mark())));
        }
        for (List<@Nullable Object> seen : step.probe().rows(spellings.query().first(4 * MOST_SPELLINGS))) {
            affixes.add(new Affixes(String.valueOf(seen.get(0)), String.valueOf(seen.get(1))));
            groups.add(String.valueOf(seen.get(2)));
        }
        affixes.remove(new Affixes("-", ""));
        if (affixes.size() > MOST_SPELLINGS
                || !affixes.stream().allMatch(each -> shape(each).matches(NumberText.SHAPE))) {
            return Optional.empty();
        }
        return types(type).stream()
                .map(each -> routine(each, affixes, String.join("", groups)))
                .filter(this::readsAllRows)
                .findFirst();
    }

    /** The roomiest first. */
    private List<Type> types(Type type) {
        int scale = Math.max(ROOMY_SCALE, type.scale() + 2);
        boolean roomy = step.probe().leaves(Probe.Room.PLACES)
                && type.is(Type.Kind.DECIMAL)
                && type.scale() > 0
                && scale <= Type.MOST_SCALE
                && step.find(ConvertNumbers.PLACES).isEmpty();
        return roomy
                ? List.of(Type.decimal(0, scale), Type.decimal(Type.MOST_DIGITS - scale, scale), type)
                : List.of(type);
    }

    private boolean readsAllRows(Routine routine) {
        Table unread = rows.filter(Exprs.isNull(routine.of(text)));
        return step.probe()
                .rows(new Query(unread.rel(), List.of(), List.of()).first(1))
                .isEmpty();
    }

    /** As {@link NumberText#SHAPE} has it. */
    private String shape(Affixes affixes) {
        UnaryOperator<String> letters = affix -> {
            String marked = form.currency().isEmpty() ? affix : affix.replace(form.currency(), "\u0002");
            return marked.replaceFirst("\\b(?i:dr|cr)\\b", "\u0003")
                    .replaceAll("[ \u00a0\u202f]", "")
                    .replaceAll("[^\u0002\u0003()%+-]", "?")
                    .replace('\u0002', 'c')
                    .replace('\u0003', 's');
        };
        return letters.apply(affixes.prefix) + "n" + letters.apply(affixes.suffix);
    }

    private boolean isNegative(Affixes affixes) {
        String shape = shape(affixes);
        boolean debit = (affixes.prefix + affixes.suffix).matches("(?is).*\\bdr\\b.*");
        return shape.contains("(")
                || shape.contains("-")
                || (shape.contains("s") && form.negativeDebits().equals(Optional.of(debit)));
    }

    private Routine routine(Type type, Set<Affixes> spellings, String groups) {
        String example = "1" + (groups.isEmpty() ? "" : groups.substring(0, 1)) + "234"
                + (scale(type) == 0 ? "" : form.mark() + "5");
        String examples = spellings.stream()
                .map(each -> each.prefix + example + each.suffix)
                .collect(Collectors.joining(" or "));
        return Routine.of("to_" + type.label(), "A number such as " + examples + ", else NULL.", cell -> {
            List<Expr.When> readings = spellings.stream()
                    .map(each -> reading(cell, type, each, groups))
                    .toList();
            return Exprs.cast(Exprs.cases(readings, Exprs.NONE), type);
        });
    }

    private int scale(Type type) {
        if (form.basis() == ConventionBasis.NOT_NEEDED) {
            return 0;
        }
        return type.is(Type.Kind.FLOAT) ? Type.MOST_SCALE : type.scale();
    }

    private Expr.When reading(Expr cell, Type type, Affixes affixes, String groups) {
        boolean percent = shape(affixes).contains("%");
        boolean bare = affixes.equals(Affixes.NONE);
        int whole = type.is(Type.Kind.DECIMAL) ? type.wholeDigits() : Type.INTEGER_DIGITS;
        int scale = Math.max(0, scale(type) - (percent ? 2 : 0));
        String pattern = (bare ? "-?" : literally(affixes.prefix))
                + NumberText.simple(form.mark(), whole, scale, groups)
                + literally(affixes.suffix);
        Expr digits = cell;
        if (!bare || groups.length() > 1) {
            digits = Op.REGEX_REPLACE_ALL.of(cell, "[^0-9" + form.mark() + (bare ? "-]" : "]"), "");
        } else if (!groups.isEmpty()) {
            digits = Op.REPLACE.of(cell, groups, "");
        }
        List<Object> parts = new ArrayList<>(isNegative(affixes) ? List.of("-") : List.of());
        parts.add(form.mark() == '.' || scale == 0 ? digits : Op.REPLACE.of(digits, ",", "."));
        if (percent) {
            parts.add("e-2");
        }
        // A percentage that the type has no places for would be rounded.
        Expr fits = percent && !type.is(Type.Kind.FLOAT) && type.scale() < 2
                ? Exprs.FALSE
                : Op.REGEX_FULL_MATCH.of(cell, pattern);
        return new Expr.When(fits, Exprs.concat(parts.toArray()));
    }

    private static String literally(String affix) {
        return affix.replaceAll("[()+$]", "[$0]");
    }
}
