package dev.pintail.engine.workbook;

import dev.pintail.format.StalePivots;
import dev.pintail.format.StoredWorkbook;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The definitions from which a workbook's pivot tables get their rows. */
final class PivotCaches {
    private PivotCaches() {}

    /** The elements that name a range or a table of this workbook. */
    static List<Xml> sources(Xml cache) {
        return cache.tree()
                .filter(each -> (each.is("worksheetSource") || each.is("rangeSet"))
                        && each.relationshipId().isEmpty())
                .toList();
    }

    /** The source's columns that the pivot tables show, filter, group or calculate with. */
    static Set<String> usedFields(Xml cache, List<Xml> pivots) {
        List<Xml> fields = cache.find("cacheField");
        Set<String> used = new LinkedHashSet<>();
        for (Xml pivot : pivots) {
            List<Xml> own = pivot.find("pivotField");
            for (int i = 0; i < Math.min(own.size(), fields.size()); i++) {
                if (!own.get(i).get("axis").isEmpty() || own.get(i).flag("dataField")) {
                    used.addAll(columnsOf(fields.get(i), fields));
                }
            }
        }
        return used;
    }

    private static List<String> columnsOf(Xml field, List<Xml> fields) {
        if (isColumn(field)) {
            return List.of(name(field));
        }
        int base =
                field.first("fieldGroup").map(group -> group.number("base", -1)).orElse(-1);
        return fields.stream()
                .filter(other -> isColumn(other)
                        && (fields.indexOf(other) == base
                                || Pattern.compile(
                                                "(?<![\\p{L}\\d_])" + Pattern.quote(name(other)) + "(?![\\p{L}\\d_])")
                                        .matcher(field.get("formula"))
                                        .find()))
                .map(PivotCaches::name)
                .toList();
    }

    private static boolean isColumn(Xml field) {
        return field.get("databaseField").isEmpty() || field.flag("databaseField");
    }

    private static String name(Xml field) {
        return StoredWorkbook.unescaped(field.get("name"));
    }

    /** Has a spreadsheet read the source again when it opens the workbook, and forget the values that are gone. */
    static void refreshOnLoad(Xml cache, Resizes resizes) {
        for (Xml source : sources(cache)) {
            if (!source.get("ref").isEmpty()) {
                String sheet = Formula.key(StoredWorkbook.unescaped(source.get("sheet")));
                source.set("ref", resizes.inList(source.get("ref"), sheet));
            }
        }
        cache.unset("enableRefresh")
                .set("refreshOnLoad", 1)
                .set("missingItemsLimit", 0)
                .set("refreshedBy", StalePivots.MARK);
    }
}
