package dev.pintail.sql;

import dev.pintail.plan.expr.Op;
import java.util.List;
import java.util.Optional;

/** SQL with places for operands: {@code $1} is the first, and {@code $*} all of them, with what follows it between them. */
public final class SqlTemplates {
    private SqlTemplates() {}

    public static String fill(String template, List<String> operands) {
        StringBuilder sql = new StringBuilder();
        for (int at = 0; at < template.length(); at++) {
            char next = at + 1 < template.length() ? template.charAt(at + 1) : ' ';
            if (template.charAt(at) == '$' && Character.isDigit(next)) {
                sql.append(operands.get(next - '1'));
                at++;
            } else if (template.charAt(at) == '$' && next == '*') {
                int end = at + 2;
                while (")]".indexOf(template.charAt(end)) < 0) {
                    end++;
                }
                sql.append(String.join(template.substring(at + 2, end), operands));
                at = end - 1;
            } else {
                sql.append(template.charAt(at));
            }
        }
        return sql.toString();
    }

    /** The operations that all engines spell alike. */
    public static Optional<String> standard(Op op) {
        return Optional.ofNullable(
                switch (op) {
                    case AND -> "($* AND )";
                    case OR -> "($* OR )";
                    case NOT -> "(NOT $1)";
                    case IS_NULL -> "($1 IS NULL)";
                    case IS_NOT_NULL -> "($1 IS NOT NULL)";
                    case EQUAL -> "($1 = $2)";
                    case NOT_EQUAL -> "($1 <> $2)";
                    case SAME -> "($1 IS NOT DISTINCT FROM $2)";
                    case LESS -> "($1 < $2)";
                    case AT_MOST -> "($1 <= $2)";
                    case BETWEEN -> "($1 BETWEEN $2 AND $3)";
                    case ROWS_AFTER -> "($1 + $2)";
                    case ROWS_BETWEEN -> "($1 - $2)";
                    case COALESCE -> "coalesce($*, )";
                    case LEAST -> "least($*, )";
                    case GREATEST -> "greatest($*, )";
                    case POWER -> "pow($1, $2)";
                    case EXP -> "exp($1)";
                    case CONCAT, LIST_CONCAT -> "($* || )";
                    case REPLACE -> "replace($1, $2, $3)";
                    case TRANSLATE -> "translate($1, $2, $3)";
                    case MD5 -> "md5($1)";
                    case SHA1 -> "sha1($1)";
                    default -> null;
                });
    }
}
