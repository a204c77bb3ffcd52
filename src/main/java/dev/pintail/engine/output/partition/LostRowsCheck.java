package dev.pintail.engine.output.partition;

import dev.pintail.engine.Session;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.PartitionSql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a rerun, whose amounts may have been corrected, from other rows that would take the place of a part's. */
record LostRowsCheck(Session session, List<String> names, List<String> partitionKeys) {
    private static final Pattern IDENTIFIER = Pattern.compile(
            "(?i:(.*[^\\p{L}])?(id|key|no|nr|number|code|sku|ref)\\.?|order|invoice|ticket|account|customer)|.*\\p{Ll}I[dD]");

    /** The number of old rows that have no counterpart. Both are SQL, as {@link PartitionSql#comparable} gives it. */
    long count(String old, long oldRows, String fresh) {
        List<?> kinds = session.rows(PartitionSql.kinds(old), Collections.nCopies(names.size(), Type.TEXT))
                .get(0);
        List<Integer> compared = IntStream.range(0, names.size())
                .filter(i -> kinds.get(i) != null && !partitionKeys.contains(names.get(i)))
                .boxed()
                .toList();
        List<Integer> identifying = new ArrayList<>();
        for (int column : compared) {
            if (names.get(column).equalsIgnoreCase("id") && isUnique(old, oldRows, List.of(column))) {
                return unmatched(old, fresh, List.of(column));
            }
            boolean leadingInteger = oldRows > 1 && column == compared.get(0) && "integer".equals(kinds.get(column));
            if (leadingInteger
                    || "text".equals(kinds.get(column))
                    || IDENTIFIER.matcher(names.get(column)).matches()) {
                identifying.add(column);
            }
        }
        long lost = unmatched(old, fresh, identifying);
        if (lost > 0 || isUnique(old, oldRows, identifying)) {
            return lost;
        }
        // Only their amounts tell these rows apart, so most of those must have stayed.
        long changed = unmatched(old, fresh, compared);
        return changed * 2 > oldRows ? changed : 0;
    }

    private boolean isUnique(String rows, long count, List<Integer> columns) {
        return session.queryLong(PartitionSql.countDistinct(rows, columns)) == count;
    }

    private long unmatched(String old, String fresh, List<Integer> columns) {
        return session.queryLong(PartitionSql.countUnmatched(old, fresh, columns));
    }
}
