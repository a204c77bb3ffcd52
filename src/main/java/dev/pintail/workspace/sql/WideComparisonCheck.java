package dev.pintail.workspace.sql;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.SandboxDatabase;
import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.sql.duckdb.UserSql;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a user's comparison that the engine would get wrong. DuckDB 2.0.0 on arm64 errs where it turns a comparison of
 * two columns of 128-bit numbers into TRUE or FALSE, but not where it only picks rows by one.
 */
final class WideComparisonCheck {
    private static final String COMPARISON = "COMPARE_(EQUAL|NOTEQUAL|LESSTHAN.*|GREATERTHAN.*|BETWEEN|IN|NOT_IN)";

    /** The tests of CASE so far. One that stands twice is turned into a value, to be computed once. */
    private final Set<Object> tests = new HashSet<>();

    private WideComparisonCheck() {}

    static void refuse(SandboxDatabase engine, String text, List<Rel.Sql.View> views) {
        if (engine.rows(UserSql.COMPARES_WIDE_NUMBERS_RIGHTLY, 1).get(0).get(0).equals("true")) {
            return;
        }
        String plan =
                engine.rows(UserSql.plan(text, views), 1).get(0).get(0).replaceAll("\"query_location\\w*\":\\d+,", "");
        if (new WideComparisonCheck().isAffected(Json.parse(plan), false)) {
            throw Diagnostic.invalid(
                            "DuckDB on this processor gives wrong answers for this comparison of two sums or long decimals.")
                    .withHint("Compare their difference with 0, as in a - b > 0.")
                    .error();
        }
    }

    private boolean isAffected(@Nullable Object json, boolean picksRows) {
        if (json instanceof List<?> items) {
            return items.stream().anyMatch(item -> isAffected(item, picksRows));
        } else if (!(json instanceof Map)) {
            return false;
        }
        Map<String, @Nullable Object> node = Json.members(json);
        String type = String.valueOf(node.get("type"));
        List<@Nullable Object> operands = Json.items(node.get("children"));
        if (type.matches(COMPARISON)
                && operands.stream()
                                .filter(operand -> isWide(operand) && varies(operand))
                                .count()
                        > 1
                && (!picksRows || type.endsWith("_IN") || !tests.add(operands))) {
            return true;
        }
        return node.entrySet().stream()
                .anyMatch(member -> isAffected(
                        member.getValue(),
                        switch (member.getKey()) {
                            case "when_expr", "condition" -> true;
                            case "expressions" -> type.equals("LOGICAL_FILTER");
                            case "children" -> picksRows && type.startsWith("CONJUNCTION");
                            default -> false;
                        }));
    }

    private static boolean isWide(@Nullable Object operand) {
        Map<String, @Nullable Object> type = Json.members(Json.members(operand).get("return_type"));
        return String.valueOf(type.get("id")).endsWith("HUGEINT")
                || (Json.members(type.get("type_info")).get("width") instanceof Number width
                        && width.intValue() > Type.INTEGER_DIGITS);
    }

    private static boolean varies(@Nullable Object operand) {
        return Json.oneLine(operand).contains("REF\"");
    }
}
