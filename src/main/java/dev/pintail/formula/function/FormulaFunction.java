package dev.pintail.formula.function;

import dev.pintail.formula.value.Operand;
import dev.pintail.plan.expr.Expr;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One of Excel's functions, declared once for the compiler, the editor and the reference.
 *
 * @param declaration its signature, in which [x] may be left out, ... repeats what stands before it, and *x takes an array
 * @param example a formula without its =
 * @param result that formula's value, as a constant of a formula or as an ISO date
 */
public record FormulaFunction(
        String declaration, String help, String example, String result, Function<CallArguments, Operand> body) {
    private static final String MORE = "...";

    /** For a function that calculates a value of one type. */
    static FormulaFunction of(
            String declaration, String help, String example, String result, Function<CallArguments, Expr> body) {
        return new FormulaFunction(
                declaration, help, example, result, call -> call.context().computed(body.apply(call)));
    }

    public String name() {
        return declaration.substring(0, declaration.indexOf('('));
    }

    public String signature() {
        return declaration.replace("*", "");
    }

    private List<String> parameters() {
        String list = declaration.substring(declaration.indexOf('(') + 1, declaration.length() - 1);
        return list.isEmpty() ? List.of() : List.of(list.split(", "));
    }

    int fewestArguments() {
        return (int) parameters().stream()
                .filter(each -> !each.startsWith("[") && !each.equals(MORE))
                .count();
    }

    int mostArguments() {
        return parameters().contains(MORE) ? Integer.MAX_VALUE : parameters().size();
    }

    /** The parameter that an argument is for, without its marks. */
    public Optional<String> parameterAt(int index) {
        return declared(index).map(each -> each.replaceAll("[*\\[\\]]", ""));
    }

    public boolean takesArrayAt(int index) {
        return declared(index).filter(each -> each.contains("*")).isPresent();
    }

    private Optional<String> declared(int index) {
        List<String> all = parameters();
        int more = all.indexOf(MORE);
        if (more < 0 || index < more) {
            return index < all.size() ? Optional.of(all.get(index)) : Optional.empty();
        }
        // Parameters that are numbered alike repeat together, as test1 and value1 do.
        int group = (int) Math.max(
                1,
                all.subList(0, more).stream().filter(each -> each.endsWith("1")).count());
        return Optional.of(all.get(more - group + (index - more) % group));
    }

    @Override
    public String toString() {
        return signature();
    }
}
