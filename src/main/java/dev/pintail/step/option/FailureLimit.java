package dev.pintail.step.option;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.FailureHandling;
import dev.pintail.step.StepType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many of a step's rows may fail: a count, or a share in percent. */
public record FailureLimit(BigDecimal amount, boolean percent) {
    public static final OptionType<FailureLimit> TYPE = new CountOrShare();

    private static final Pattern FORM = Pattern.compile("(\\d{1,18})|(100|\\d{1,2}(?:\\.\\d{1,6})?) ?%");

    private record CountOrShare() implements OptionType.Custom<FailureLimit> {
        @Override
        public FailureLimit read(Object stored, ReadContext context) {
            Matcher form = FORM.matcher(
                    String.valueOf(context.parameters().value(stored)).strip());
            if (!form.matches()) {
                throw BasicType.mismatch(this, stored);
            }
            boolean percent = form.group(1) == null;
            return new FailureLimit(new BigDecimal(form.group(percent ? 2 : 1)), percent);
        }

        @Override
        public String describe() {
            return "a number of rows, or a share such as \"1%\"";
        }
    }

    /** Stops the run if too many of the table's rows have a failure, and names the first. */
    public void enforce(Table table, Column failure, FailureHandling failures) {
        AggregateCall rows = AggregateCall.of("rows", AggregateCall.AggregateFunction.COUNT);
        AggregateCall failed = AggregateCall.of("failed", AggregateCall.AggregateFunction.COUNT, failure);
        List<AggregateCall> measures = new ArrayList<>(List.of(rows, failed));
        UnaryOperator<Column> ofFirst = column -> {
            AggregateCall first = AggregateCall.of(column.hint(), AggregateCall.AggregateFunction.FIRST, column)
                    .inOrder(table.order().keys())
                    .where(Exprs.notNull(failure));
            measures.add(first);
            return first.column();
        };
        Column firstReason = ofFirst.apply(failure);
        RowOrigin origin = table.origin().carried(ofFirst);
        String allowed = " rows failed, and 'max_failed' allows " + this + ". The first: ";
        Expr reason = Exprs.concat(failed.column(), " of ", rows.column(), allowed, firstReason);
        Table totals = table.aggregate(List.of(), measures, true).withOrigin(origin);
        failures.stopIf(totals, isExceeded(failed.column(), rows.column()), reason);
    }

    /** The same for the lines that a step's files have lost. */
    public void enforce(String step, List<Receipt> receipts) {
        long failed = receipts.stream()
                .mapToLong(receipt -> receipt.lines().getOrDefault(Receipt.Role.REJECTED, 0L))
                .sum();
        long rows = failed + receipts.stream().mapToLong(Receipt::rows).sum();
        BigDecimal most = percent ? amount.multiply(BigDecimal.valueOf(rows)).movePointLeft(2) : amount;
        if (BigDecimal.valueOf(failed).compareTo(most) > 0) {
            throw Diagnostic.failed(
                            failed + " of " + rows + " lines cannot be read, and 'max_failed' allows " + this + ".")
                    .inStep(step)
                    .inOption(StepType.MAX_FAILED.name())
                    .error();
        }
    }

    /** In whole numbers, so that exactly the share is still allowed. */
    private Expr isExceeded(Expr failed, Expr rows) {
        if (!percent) {
            return Op.LESS.of(amount.longValueExact(), failed);
        }
        long whole = BigDecimal.valueOf(100).movePointRight(amount.scale()).longValueExact();
        return Op.LESS.of(Op.MULTIPLY.of(rows, amount.unscaledValue().longValueExact()), Op.MULTIPLY.of(failed, whole));
    }

    @Override
    public String toString() {
        return amount.toPlainString() + (percent ? "%" : "");
    }
}
