package dev.pintail.plan.expr;

import java.util.List;
import java.util.stream.Stream;

/** None sorts last in either direction, and text by code point. */
public record SortKey(Column column, boolean descending) {
    public static SortKey ascending(Column column) {
        return new SortKey(column, false);
    }

    /** The keys that sort a column of mixed values: numbers by size, before everything else by its text. */
    public List<SortKey> byValue(Block block) {
        if (!column.type().is(Type.Kind.JSON)) {
            return List.of(this);
        }
        Column number = block.define("number", Exprs.cast(Exprs.cast(column, Type.TEXT), Type.FLOAT));
        Column other = block.define("other", Exprs.when(Exprs.notNull(column), Exprs.isNull(number)));
        return Stream.of(other, number, block.define("text", Exprs.asText(column)), column)
                .map(key -> new SortKey(key, descending))
                .toList();
    }
}
