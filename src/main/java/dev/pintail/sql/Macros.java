package dev.pintail.sql;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Routine;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The functions that a script defines once, near its top. */
public final class Macros {
    private static final int LONGEST_LINE = 130;
    private static final Column STEP = Column.root("step", Type.TEXT);
    private static final Column REASON = Column.root("reason", Type.TEXT);

    private final SqlDialect dialect;
    private final Heading heading;
    private final NameAllocator names = new NameAllocator();

    /** Each one's name, by the name that it wanted and its text. */
    private final Map<List<String>, String> known = new HashMap<>();

    private final List<String> definitions = new ArrayList<>();

    /** Spells all of a definition that comes before its body. */
    public interface Heading {
        String of(String name, List<Column> parameters, Type result);
    }

    public Macros(SqlDialect dialect, Heading heading) {
        this.dialect = dialect;
        this.heading = heading;
    }

    /** The definitions that the SQL so far needs, each after those that it uses. */
    public List<String> definitions() {
        return definitions;
    }

    /** The bodies of those that some SQL calls. */
    public Stream<String> calledIn(String sql) {
        String code = SqlText.masked(sql);
        return known.entrySet().stream()
                .filter(macro ->
                        code.contains(macro.getValue()) && code.matches("(?s).*\\b" + macro.getValue() + "\\(.*"))
                .map(macro -> macro.getKey().get(2));
    }

    /** Whether a token stands in some SQL, or in a function that it calls however indirectly. */
    public boolean occurs(String token, String sql) {
        return SqlText.masked(sql).contains(token) || calledIn(sql).anyMatch(body -> occurs(token, body));
    }

    public String call(Expr.Use use, ExprPrinter exprs) {
        Routine routine = use.definition();
        String name = define(
                routine.name(),
                routine.help(),
                routine.parameters(),
                routine.body().type(),
                own -> own.bare(routine.body()));
        return name + "(" + exprs.list(use.children()) + ")";
    }

    /** A test that is true for a row with no reason to fail. Any other stops the script. */
    public String passes(Rel.Check check, ExprPrinter exprs) {
        String name = define(
                "passes",
                "Stops if there is a reason.",
                List.of(STEP, REASON),
                Type.BOOLEAN,
                own -> "CASE WHEN " + own.print(REASON) + " IS NULL THEN " + dialect.passed() + " ELSE "
                        + dialect.failure(own.bare(Exprs.concat("step '", STEP, "': ", REASON))) + " END");
        String advice = check.action() == Rel.Check.Action.REPLAN
                ? " || " + exprs.print(Exprs.expr(" " + ExportPrinter.EXPORT_AGAIN))
                : "";
        return name + "(" + exprs.print(Exprs.expr(Wording.oneLine(check.step()))) + ", " + exprs.print(check.failure())
                + advice + ")";
    }

    /** Returns the function's name. */
    public String define(
            String wanted, String help, List<Column> parameters, Type result, Function<ExprPrinter, String> printing) {
        Map<Column, String> own = new HashMap<>();
        parameters.forEach(parameter -> own.put(parameter, parameter.hint()));
        String body = printing.apply(new ExprPrinter(dialect, own));
        return known.computeIfAbsent(List.of(wanted, heading.of(wanted, parameters, result), body), unused -> {
            String name = names.fresh(wanted);
            String head = heading.of(name, parameters, result);
            boolean fits = head.length() + body.lines().findFirst().orElse("").length() < LONGEST_LINE;
            definitions.add(
                    Quoting.comment(help) + "\n" + head + (fits ? " " + body : Quoting.indented("\n" + body)) + ";");
            return name;
        });
    }
}
