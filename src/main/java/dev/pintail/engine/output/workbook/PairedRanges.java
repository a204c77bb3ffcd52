package dev.pintail.engine.output.workbook;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the ranges that a formula takes row by row together, which must therefore keep one length. */
final class PairedRanges {
    private static final Pattern TOKEN = Pattern.compile(
            "\"(?:[^\"]|\"\")*+\"|'(?:[^']|'')*+'|\\{[^}]*+}|(?:_xl\\w++\\.)*+([\\w.]*+)\\(|[\\w.]++|[,)]");

    /** These give a value for each row of their arguments. */
    private static final Pattern ELEMENTWISE = Pattern.compile("|if|iferror|is.*|not|abs|round|year|month|left|right");

    /** These pair the rows of all their arguments. */
    private static final Pattern PAIRS_ALL = Pattern.compile("sumproduct|correl|pearson|slope|intercept|rsq|covar"
            + "|covariance\\.[ps]|sumxmy2|linest|filter|sortby|xirr|xnpv|forecast");

    private PairedRanges() {}

    private static final class Call {
        final String function;
        final List<Formula.Reference> paired = new ArrayList<>();
        final List<Formula.Reference> argument = new ArrayList<>();
        int index;

        Call(String function) {
            this.function = function;
        }

        boolean pairsArgument() {
            return switch (function) {
                case "sumif", "averageif", "countifs" -> index % 2 == 0;
                case "sumifs", "averageifs", "maxifs", "minifs" -> index == 0 || index % 2 == 1;
                case "lookup", "xlookup" -> index == 1 || index == 2;
                default ->
                    PAIRS_ALL.matcher(function).matches()
                            || ELEMENTWISE.matcher(function).matches();
            };
        }

        void endArgument(List<List<Formula.Reference>> groups) {
            if (pairsArgument()) {
                paired.addAll(argument);
            } else {
                groups.add(List.copyOf(argument));
            }
            argument.clear();
            index++;
        }
    }

    static List<List<Formula.Reference>> of(String formula) {
        List<List<Formula.Reference>> groups = new ArrayList<>();
        Deque<Call> outer = new ArrayDeque<>();
        Call call = new Call("union");
        int done = 0;
        String text = formula + ",";
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            boolean separates = token.group().equals(",") || token.group().equals(")");
            if (token.group(1) == null && !separates) {
                continue;
            }
            Formula.parse(text.substring(done, token.start())).references().stream()
                    .filter(reference ->
                            reference.area().top() < reference.area().bottom())
                    .forEach(call.argument::add);
            done = token.end();
            if (token.group(1) != null) {
                outer.push(call);
                call = new Call(Formula.key(token.group(1)));
                continue;
            }
            call.endArgument(groups);
            if (token.group().equals(")") && !outer.isEmpty()) {
                Call inner = call;
                call = outer.pop();
                if (ELEMENTWISE.matcher(inner.function).matches()) {
                    call.argument.addAll(inner.paired);
                } else {
                    groups.add(inner.paired);
                }
            }
        }
        return groups;
    }
}
