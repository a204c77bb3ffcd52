package dev.pintail.sql.postgres;

import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Routine;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.NameAllocator;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.SqlDialect;
import dev.pintail.sql.SqlTemplates;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's SQL, from 14 on. Each value has exactly the type that {@link PostgresText#type} gives. */
final class PostgresDialect implements SqlDialect {
    private static final String NOW_IN_UTC = "to_char(now() AT TIME ZONE 'UTC', ";

    final PostgresFunctions functions = new PostgresFunctions();

    /** Whether the SQL is a single SELECT, which can create nothing. */
    final boolean standsAlone;

    private final boolean sameRun;

    /** @param sameRun whether the SQL keeps today's run id and time */
    PostgresDialect(boolean standsAlone, boolean sameRun) {
        this.standsAlone = standsAlone;
        this.sameRun = sameRun;
    }

    @Override
    public String identifier(String name) {
        return PostgresText.identifier(name);
    }

    @Override
    public String literal(Expr.Literal literal) {
        Object value = literal.value();
        String cast = "::" + PostgresText.type(literal.type());
        if (value == null) {
            return "NULL" + cast;
        }
        return switch (literal.type().kind()) {
            case TEXT, JSON -> PostgresText.text(value.toString());
            case BOOLEAN -> value.toString();
            case INTEGER -> signed(value.toString()) + cast;
            case DECIMAL -> signed(((BigDecimal) value).toPlainString()) + cast;
            case TIMESTAMP -> "'" + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) value) + "'" + cast;
            default -> "'" + value + "'" + cast;
        };
    }

    static String signed(String number) {
        return number.startsWith("-") ? "(" + number + ")" : number;
    }

    @Override
    public String call(Expr.Call call, ExprPrinter exprs) {
        return new PostgresOps(exprs, functions, call).sql();
    }

    @Override
    public boolean isBracketed(Expr.Call call) {
        return call.op() != Op.LIST_CONCAT
                && SqlTemplates.standard(call.op())
                        .filter(template -> template.startsWith("("))
                        .isPresent();
    }

    @Override
    public String cast(Expr.Cast cast, ExprPrinter exprs) {
        Optional<Long> whole = Exprs.constant(cast.value(), Long.class);
        if (whole.isPresent()
                && cast.type().is(Type.Kind.DECIMAL)
                && whole.get().toString().length() <= cast.type().wholeDigits()) {
            return signed(whole.get().toString()) + "::numeric";
        }
        return new PostgresCasts(new PostgresLists(exprs))
                .cast(exprs.print(cast.value()), cast.value().type(), cast.type());
    }

    /** PostgreSQL has no lambdas: {@link PostgresLists} names the parameters in a subquery. */
    @Override
    public String lambda(List<String> parameters, String body) {
        return body;
    }

    @Override
    public String measure(AggregateCall measure, @Nullable List<Column> window, ExprPrinter exprs) {
        return new PostgresAggregates(exprs, measure, window, standsAlone).sql();
    }

    @Override
    public String variable(Expr.Variable variable, ExprPrinter exprs) {
        return switch (variable.meaning()) {
            case PARAMETER -> exprs.print(variable.today());
            case RUN_ID ->
                sameRun
                        ? exprs.print(variable.today())
                        : "(" + NOW_IN_UTC
                                + "'YYYYMMDD\"T\"HH24MISS-') || left(md5(now()::text || pg_backend_pid()), 6))";
            case RUN_TIME -> sameRun ? exprs.print(variable.today()) : NOW_IN_UTC + "'YYYY-MM-DD\"T\"HH24:MI:SS\"Z\"')";
            case SECRET -> throw PostgresLimitation.SECRET.refusal();
            case ROW_INDEX -> throw PostgresLimitation.ROW_INDEX.refusal();
            case FILE_TIME, TITLES, EACH_FILE -> throw PostgresLimitation.FILE_INPUT.refusal();
        };
    }

    @Override
    public String routine(Expr.Use use, ExprPrinter exprs) {
        Routine routine = use.definition();
        NameAllocator free = new NameAllocator();
        Map<Column, String> names = new LinkedHashMap<>();
        routine.parameters()
                .forEach(parameter ->
                        names.put(parameter, free.fresh(parameter.hint().replaceAll("\\W", "_"))));
        ExprPrinter body = new ExprPrinter(this, names);
        String parameters = routine.parameters().stream()
                .map(parameter -> body.print(parameter) + " " + PostgresText.type(parameter.type()))
                .collect(Collectors.joining(", "));
        String name = functions.define(
                routine.name(), routine.help(), parameters, PostgresText.type(use.type()), body.print(routine.body()));
        return name + "(" + exprs.list(use.children()) + ")";
    }

    /** In a single SELECT, a call may become a subquery, which cannot see a window. */
    @Override
    public boolean takesMeasures(String code) {
        return !standsAlone || !code.contains("pg_temp.");
    }

    @Override
    public String except() {
        return "";
    }

    @Override
    public String sortKey(String column, Type type) {
        return PostgresText.ordered(column, type);
    }

    @Override
    public String optimizationFence() {
        return "\nOFFSET 0";
    }

    @Override
    public String passed() {
        return "true";
    }

    @Override
    public String failure(String message) {
        return "pg_temp.fail(" + message + ")";
    }

    @Override
    public Unnesting unnest(List<Expr> values, ExprPrinter exprs, String alias) {
        List<String> lists = values.stream().map(exprs::bare).toList();
        List<String> items = IntStream.rangeClosed(1, lists.size())
                .mapToObj(i -> identifier(alias + " item " + i))
                .toList();
        String index = identifier(alias + " index");
        return new Unnesting(
                items,
                index,
                "\nCROSS JOIN unnest(" + String.join(", ", lists) + ") WITH ORDINALITY AS "
                        + identifier(alias + " list") + "(" + String.join(", ", items) + ", " + index + ")");
    }

    @Override
    public boolean hasAsOfJoin() {
        return false;
    }

    @Override
    public String singleRow() {
        return "(SELECT) AS one_row";
    }

    @Override
    public Optional<String> rowIndex() {
        return Optional.empty();
    }

    @Override
    public PrintedRelation userSql(Rel.Sql sql, List<PrintedRelation> inputs, NameAllocator relations) {
        throw PostgresLimitation.USER_SQL.refusal();
    }
}
