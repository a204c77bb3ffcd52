package dev.pintail.sql.postgres;

import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.SqlTemplates;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists as arrays. PostgreSQL has no functions of functions, so a subquery goes through the items. */
record PostgresLists(ExprPrinter exprs) {
    private static final Pattern CHEAP = Pattern.compile("\"[^\"]*+\"|-?[0-9.]+(?:::\\w+)?");

    /** Gives the body a name that hides no other. */
    String named(String hint, UnaryOperator<String> body) {
        Column name = Column.root(hint, Type.NONE);
        return exprs.lambda(List.of(name), () -> body.apply(exprs.print(name)));
    }

    /** The body may use the value any number of times. */
    String let(String value, UnaryOperator<String> body) {
        return CHEAP.matcher(value).matches()
                ? body.apply(value)
                : named("given", name -> bound(value, name, body.apply(name)));
    }

    private static String bound(String value, String name, String body) {
        return "(SELECT " + body + " FROM (SELECT " + value + " AS " + name + " OFFSET 0) AS given)";
    }

    String each(String list, UnaryOperator<String> body) {
        return let(list, all -> named("item", item -> array(all, item, body.apply(item), "")));
    }

    /** A function's rows come in their order, and no clause that is used here changes that but ORDER BY. */
    private static String array(String list, String item, String value, String clauses) {
        return "CASE WHEN " + list + " IS NOT NULL THEN ARRAY(SELECT " + value + " " + from(list, item) + clauses
                + ") END";
    }

    private static String from(String list, String item) {
        return "FROM unnest(" + list + ") AS items(" + item + ")";
    }

    String apply(Expr.Call call) {
        // Refuses a list of lists, unless the list only serves to name a value.
        List<Expr> operands = call.children();
        if (call.op() == Op.ITEM
                && operands.get(1).equals(Exprs.expr(1))
                && operands.get(0) instanceof Expr.Call map
                && map.op() == Op.LIST_MAP
                && map.children().get(0) instanceof Expr.Call list
                && list.op() == Op.LIST
                && list.children().size() == 1) {
            String value = exprs.print(list.children().get(0));
            return withLambda(map.children().get(1), (name, body) -> bound(value, name, body));
        }
        String type = PostgresText.type(call.type());
        if (call.op() == Op.LIST) {
            return "ARRAY[" + exprs.list(operands) + "]::" + type;
        } else if (call.op() == Op.ITEM
                && Exprs.constant(operands.get(1), Long.class)
                        .filter(place -> place > 0 && place < Integer.MAX_VALUE)
                        .isPresent()) {
            return "(" + exprs.bare(operands.get(0)) + ")["
                    + Exprs.constant(operands.get(1), Long.class).orElseThrow() + "]";
        }
        List<Expr> values = operands.stream()
                .filter(operand -> !(operand instanceof Expr.Lambda))
                .toList();
        return letAll(values, List.of(), names -> named("item", item -> apply(call, names, item)));
    }

    private String letAll(List<Expr> values, List<String> names, Function<List<String>, String> body) {
        if (names.size() == values.size()) {
            return body.apply(names);
        }
        Expr next = values.get(names.size());
        UnaryOperator<String> rest = name ->
                letAll(values, Stream.concat(names.stream(), Stream.of(name)).toList(), body);
        return next instanceof Expr.Literal ? rest.apply(exprs.print(next)) : let(exprs.print(next), rest);
    }

    private String withLambda(Expr function, BinaryOperator<String> use) {
        Expr.Lambda lambda = (Expr.Lambda) function;
        return exprs.lambda(
                lambda.parameters(),
                () -> use.apply(exprs.print(lambda.parameters().get(0)), exprs.print(lambda.body())));
    }

    private String apply(Expr.Call call, List<String> names, String item) {
        String list = names.get(0);
        String given = names.stream()
                .map(name -> name + " IS NOT NULL")
                .collect(Collectors.joining(" AND ", "CASE WHEN ", " THEN "));
        UnaryOperator<String> ifGiven = template -> given + SqlTemplates.fill(template, names) + " END";
        Type listType = call.children().get(0).type();
        return switch (call.op()) {
            case LIST_MAP -> withLambda(call.children().get(1), (name, body) -> array(list, name, body, ""));
            case LIST_FILTER ->
                withLambda(call.children().get(1), (name, body) -> array(list, name, name, " WHERE " + body));
            case LIST_SORT -> array(list, item, item, " ORDER BY " + PostgresText.ordered(item, listType.item()));
            case LIST_DISTINCT -> array(list, item, "DISTINCT " + item, " WHERE " + item + " IS NOT NULL");
            case LIST_REVERSE ->
                given + "ARRAY(SELECT (" + list + ")[" + item + "] FROM generate_subscripts(" + list
                        + ", 1, true) AS places(" + item + ")) END";
            case LIST_SUM, LIST_WIDE_SUM ->
                "(SELECT sum(" + item + ") " + from(list, item) + ")::" + PostgresText.type(call.type());
            case RANGE -> ifGiven.apply("ARRAY(SELECT generate_series($1::bigint, $2 - 1))");
            case LIST_CONCAT -> ifGiven.apply("($* || )");
            case LIST_JOIN ->
                SqlTemplates.fill(
                        "CASE WHEN $1 = '{}' OR array_remove($1, NULL) <> '{}' THEN array_to_string($1, $2) END",
                        names);
            case LIST_POSITION -> SqlTemplates.fill("array_position($1, $2)::bigint", names);
            case LIST_HAS_ALL -> SqlTemplates.fill("($1 @> array_remove($2, NULL))", names);
            case CONTAINS -> ifGiven.apply("array_position($1, $2) IS NOT NULL");
            case ITEM -> ifGiven.apply("($1)[" + place("$2") + "]");
            case SLICE -> ifGiven.apply("($1)[" + place("$2") + " : " + place("$3") + "]");
            default -> throw new IllegalArgumentException(call.op() + " takes no list");
        };
    }

    /** A place from either end, as a subscript. */
    private static String place(String given) {
        return "greatest(least(CASE WHEN " + given + " < 0 THEN cardinality($1) + " + given + " + 1 ELSE " + given
                + " END, cardinality($1) + 1), 0)";
    }
}
