package dev.pintail.step.row;

import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.project.Port;
import dev.pintail.step.Code;
import dev.pintail.step.Failures;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Match;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

public final class Split {
    private static final Option<Field> FIELD = Option.of(
                    "field", "Column", Kind.COLUMN, "The column that the values are compared with.")
            .optional();
    private static final Option<Map<String, List<Match>>> OUTPUTS = Option.of(
            "outputs",
            "Ports",
            new Kind.MapOf<>(Kind.TEXT, new Kind.ListOf<>(Kind.MATCH)),
            "For each port, the values and conditions that send a row there.");

    public static final StepType TYPE = StepType.named("split", "Split rows", Family.ROWS, "mdi2c-call-split")
            .help(
                    "Sends each row to every port that it matches, or else to the rest. The main port has the rows that match any.")
            .aliases("SplitByColumnStep", "route", "switch", "branch")
            .portsFrom(OUTPUTS)
            .port(Selection.REST)
            .rowsCanFail()
            .options(FIELD, OUTPUTS)
            .example("""
                    {"field": "Score", "outputs": {"low": [1, 2], "high": [{"where": "{Score} >= 8"}]}}""", """
                    Score
                    1
                    5
                    9
                    """, """
                    Score
                    1
                    9
                    """)
            .lower(Split::lower);

    private Split() {}

    private static Table lower(Lowering step) {
        Row row = step.row();
        Map<String, Column> matches = new LinkedHashMap<>();
        step.get(OUTPUTS).forEach((port, ways) -> {
            if (Set.of(Port.MAIN, Port.REJECTS, Selection.REST).contains(port)) {
                throw step.options()
                        .refuse(OUTPUTS, "A port cannot be named " + Words.quote(port) + ".", "Give it another name.");
            }
            matches.put(port, row.cell(port, step.options().about(OUTPUTS, () -> matches(step, row, ways))));
        });
        Table table = row.finish(Failures.Otherwise.DROPPED);
        matches.forEach((port, matched) -> step.port(port, table.filter(matched)));
        Expr any = Exprs.isTrue(Exprs.or(List.<Expr>copyOf(matches.values())));
        step.port(Selection.REST, table.filter(Exprs.not(any)));
        return table.filter(any);
    }

    /** As with Python's {@code or}, a condition counts only for the rows that nothing before it has matched. */
    private static Expr matches(Lowering step, Row row, List<Match> ways) {
        Block block = row.block();
        List<Expr> values = ways.stream().flatMap(way -> way.value().stream()).toList();
        Expr any =
                values.isEmpty() ? Exprs.FALSE : block.let("matches", new CellTest(row, step.get(FIELD)).isIn(values));
        for (Code where : ways.stream().flatMap(way -> way.where().stream()).toList()) {
            any = block.let(
                    "matches",
                    Exprs.or(
                            any,
                            block.branch(
                                    Exprs.not(any),
                                    () -> row.truth(
                                            step.find(FIELD).map(where::about).orElse(where)))));
        }
        return any;
    }
}
