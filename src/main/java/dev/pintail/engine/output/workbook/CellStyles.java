package dev.pintail.engine.output.workbook;

import dev.pintail.format.workbook.RawWorkbook.Shown;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Finds cell styles in a workbook, and adds only those that it lacks, so that a refresh does not make it grow. */
final class CellStyles {
    private static final int FIRST_CUSTOM_FORMAT = 164;
    private static final int TEXT_FORMAT = 49;

    /** In the order of the schema. */
    private static final String[] LISTS =
            "numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles colors extLst".split(" ", -1);

    private final XmlElement root;
    private final IntFunction<Shown> shown;
    private final Map<Request, Integer> known = new HashMap<>();

    private record Request(int base, String format) {}

    CellStyles(XmlElement root, IntFunction<Shown> shown) {
        this.root = root;
        this.shown = shown;
        if (list("fonts").all("font").isEmpty()) {
            XmlElement font = root.create("font");
            font.add("sz").set("val", 11);
            font.add("name").set("val", "Calibri");
            index("fonts", font);
        }
        if (list("fills").all("fill").isEmpty()) {
            for (String pattern : List.of("none", "gray125")) {
                XmlElement fill = root.create("fill");
                fill.add("patternFill").set("patternType", pattern);
                index("fills", fill);
            }
        }
        if (list("borders").all("border").isEmpty()) {
            index("borders", root.create("border"));
        }
        if (list("cellXfs").all("xf").isEmpty()) {
            XmlElement plain = root.create("xf");
            List.of("numFmtId", "fontId", "fillId", "borderId").forEach(attribute -> plain.set(attribute, 0));
            index("cellXfs", plain.copy().set("xfId", index("cellStyleXfs", plain)));
            XmlElement normal = root.create("cellStyle").set("name", "Normal");
            index("cellStyles", normal.set("xfId", 0).set("builtinId", 0));
        }
    }

    private XmlElement list(String name) {
        return root.child(name, Arrays.copyOfRange(LISTS, Arrays.asList(LISTS).indexOf(name) + 1, LISTS.length));
    }

    /** Of the entry in a list, to which it is added unless an equal one is there. */
    private int index(String listName, XmlElement entry) {
        XmlElement list = list(listName);
        List<XmlElement> entries = list.all(entry.name);
        int index = entries.stream().map(XmlElement::signature).toList().indexOf(entry.signature());
        if (index >= 0) {
            return index;
        }
        list.set("count", entries.size() + 1).add(entry);
        return entries.size();
    }

    private XmlElement copyOf(String listName, String entry, int index) {
        List<XmlElement> entries = list(listName).all(entry);
        return entries.get(index >= 0 && index < entries.size() ? index : 0).copy();
    }

    int bold() {
        XmlElement style = copyOf("cellXfs", "xf", 0);
        XmlElement font = copyOf("fonts", "font", style.number("fontId", 0));
        font.child("b", "i", "strike", "u", "sz", "color", "name", "family").unset("val");
        return index("cellXfs", style.set("fontId", index("fonts", font)).set("applyFont", 1));
    }

    /**
     * The style of a number or a date in a column of this style. The column's own number format stays, unless it would
     * show a date as a number or a number as something else.
     *
     * @param format the one that the value would get in a new sheet; empty for General
     */
    int forValue(int base, String format, boolean isDate) {
        return known.computeIfAbsent(new Request(base, format), unused -> {
            XmlElement style = copyOf("cellXfs", "xf", base);
            int own = style.number("numFmtId", 0);
            String code = code(own);
            boolean general = own == 0 || code.equalsIgnoreCase("General");
            boolean keepsValue = own != TEXT_FORMAT && !code.equals("@") && !hidesPartOf(code, format);
            Shown wanted = isDate ? Shown.DATE : Shown.NUMBER;
            boolean fits = general ? format.isEmpty() : keepsValue && shown.apply(base) == wanted;
            return fits
                    ? base
                    : index("cellXfs", style.set("numFmtId", id(format)).set("applyNumberFormat", 1));
        });
    }

    /** Whether it is a format that an earlier run may have given to values with fewer places, or with no time. */
    private static boolean hidesPartOf(String code, String format) {
        return format.length() > code.length() && !code.isEmpty() && format.startsWith(code);
    }

    private String code(int id) {
        return root.first("numFmts").stream()
                .flatMap(formats -> formats.all("numFmt").stream())
                .filter(format -> format.number("numFmtId", 0) == id)
                .map(format -> format.get("formatCode"))
                .findFirst()
                .orElse("");
    }

    private int id(String code) {
        if (code.isEmpty()) {
            return 0;
        }
        for (XmlElement format : list("numFmts").all("numFmt")) {
            if (format.get("formatCode").equals(code)) {
                return format.number("numFmtId", 0);
            }
        }
        // Conditional formats have ids too.
        int id = root.find("numFmt").stream()
                .mapToInt(format -> format.number("numFmtId", 0) + 1)
                .reduce(FIRST_CUSTOM_FORMAT, Math::max);
        index("numFmts", root.create("numFmt").set("numFmtId", id).set("formatCode", code));
        return id;
    }
}
