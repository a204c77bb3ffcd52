package dev.pintail.engine.output.workbook;

import dev.pintail.format.workbook.OpenXml;
import dev.pintail.format.workbook.StalePivots;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The definitions from which a workbook's pivot tables get their rows. */
final class PivotCaches {
    private PivotCaches() {}

    /** The elements that name a range or a table of this workbook. */
    static List<XmlElement> sources(XmlElement cache) {
        return cache.tree()
                .filter(each -> (each.is("worksheetSource") || each.is("rangeSet"))
                        && each.relationshipId().isEmpty())
                .toList();
    }

    /** The source's columns that the pivot tables show, filter, group or calculate with. */
    static Set<String> usedFields(XmlElement cache, List<XmlElement> pivots) {
        List<XmlElement> fields = cache.find("cacheField");
        Set<String> used = new LinkedHashSet<>();
        for (XmlElement pivot : pivots) {
            List<XmlElement> own = pivot.find("pivotField");
            for (int i = 0; i < Math.min(own.size(), fields.size()); i++) {
                if (!own.get(i).get("axis").isEmpty() || own.get(i).flag("dataField")) {
                    used.addAll(columnsOf(fields.get(i), fields));
                }
            }
        }
        return used;
    }

    private static List<String> columnsOf(XmlElement field, List<XmlElement> fields) {
        if (isColumn(field)) {
            return List.of(name(field));
        }
        int base =
                field.first("fieldGroup").map(group -> group.number("base", -1)).orElse(-1);
        return fields.stream()
                .filter(other -> isColumn(other) && (fields.indexOf(other) == base || isUsedBy(other, field)))
                .map(PivotCaches::name)
                .toList();
    }

    private static boolean isUsedBy(XmlElement column, XmlElement calculated) {
        Pattern word = Pattern.compile("(?<![\\p{L}\\d_])" + Pattern.quote(name(column)) + "(?![\\p{L}\\d_])");
        return word.matcher(calculated.get("formula")).find();
    }

    private static boolean isColumn(XmlElement field) {
        return field.get("databaseField").isEmpty() || field.flag("databaseField");
    }

    private static String name(XmlElement field) {
        return OpenXml.unescaped(field.get("name"));
    }

    /** Has a spreadsheet read the source again when it opens the workbook, and forget the values that are gone. */
    static void refreshOnLoad(XmlElement cache, RangeResizer resizes) {
        for (XmlElement source : sources(cache)) {
            if (!source.get("ref").isEmpty()) {
                String sheet = Formula.key(OpenXml.unescaped(source.get("sheet")));
                source.set("ref", resizes.inList(source.get("ref"), sheet));
            }
        }
        cache.unset("enableRefresh")
                .set("refreshOnLoad", 1)
                .set("missingItemsLimit", 0)
                .set("refreshedBy", StalePivots.MARK);
    }
}
