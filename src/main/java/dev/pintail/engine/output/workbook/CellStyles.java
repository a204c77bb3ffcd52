package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Wording;
import dev.pintail.format.workbook.CellFormat;
import dev.pintail.format.workbook.RawWorkbook.Shown;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Finds cell styles in a workbook, and adds only those that it lacks, so that a refresh does not make it grow. */
final class CellStyles {
    private static final int FIRST_CUSTOM_FORMAT = 164;
    private static final int TEXT_FORMAT = 49;
    private static final String OWN_STYLE = "Pintail";
    private static final String HEADER_COLOUR = "FF2F5597";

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
        return index("cellXfs", bold(0, font -> {}));
    }

    private XmlElement bold(int base, Consumer<XmlElement> change) {
        XmlElement style = copyOf("cellXfs", "xf", base);
        XmlElement font = copyOf("fonts", "font", style.number("fontId", 0));
        font.child("b", "i", "strike", "u", "sz", "color", "name", "family").unset("val");
        change.accept(font);
        return style.set("fontId", index("fonts", font)).set("applyFont", 1);
    }

    /** White on blue. Only Excel draws a table's own style, so other programs would show a bare header. */
    int tableHeader(boolean overNumbers, boolean wraps) {
        XmlElement style = bold(
                0,
                font -> font.child("color", "name", "family")
                        .unset("theme", "indexed", "tint", "auto")
                        .set("rgb", "FFFFFFFF"));
        XmlElement fill = root.create("fill");
        fill.add("patternFill").set("patternType", "solid").add("fgColor").set("rgb", HEADER_COLOUR);
        style.set("fillId", index("fills", fill)).set("applyFill", 1).set("applyAlignment", 1);
        XmlElement alignment = style.child("alignment", "protection", "extLst");
        if (overNumbers) {
            // The indent clears the filter's button.
            alignment.set("horizontal", "right").set("indent", 2);
        }
        if (wraps) {
            alignment.set("wrapText", 1);
        }
        return index("cellXfs", style);
    }

    /** The column's style in bold, under a line. */
    int total(int base) {
        XmlElement border = root.create("border");
        List.of("left", "right", "top", "bottom", "diagonal").forEach(border::add);
        border.child("top").set("style", "thin").add("color").set("rgb", HEADER_COLOUR);
        return index(
                "cellXfs",
                bold(base, font -> {}).set("borderId", index("borders", border)).set("applyBorder", 1));
    }

    boolean isTableHeader(int style) {
        return copyOf("fills", "fill", copyOf("cellXfs", "xf", style).number("fillId", 0)).find("fgColor").stream()
                .anyMatch(colour -> colour.get("rgb").equals(HEADER_COLOUR));
    }

    /** The style is based on a hidden named one with the same format, by which a later run knows that no user has set it. */
    int withFormat(int base, CellFormat format) {
        int id = format.code().equalsIgnoreCase(CellFormat.GENERAL) ? 0 : id(format.code());
        XmlElement style = copyOf("cellXfs", "xf", base).set("numFmtId", id).set("applyNumberFormat", 1);
        if (!list("cellStyleXfs").all("xf").isEmpty()) {
            int parent = ownStyles()
                    .filter(each -> copyOf("cellStyleXfs", "xf", each).number("numFmtId", 0) == id)
                    .findFirst()
                    .orElseGet(() -> addOwnStyle(id));
            style.set("xfId", parent);
        }
        return index("cellXfs", style);
    }

    private IntStream ownStyles() {
        return root.find("cellStyle").stream()
                .filter(named -> named.get("name").startsWith(OWN_STYLE))
                .mapToInt(named -> named.number("xfId", 0));
    }

    private int addOwnStyle(int format) {
        int parent = list("cellStyleXfs").all("xf").size();
        list("cellStyleXfs")
                .set("count", parent + 1)
                .add(copyOf("cellStyleXfs", "xf", 0).set("numFmtId", format));
        String name = Wording.unused(
                OWN_STYLE,
                taken -> root.find("cellStyle").stream()
                        .anyMatch(named -> named.get("name").equalsIgnoreCase(taken)));
        index(
                "cellStyles",
                root.create("cellStyle").set("name", name).set("xfId", parent).set("hidden", 1));
        return parent;
    }

    /** Whether it has the number format that an earlier run gave it. */
    boolean hasOwnFormat(int index) {
        XmlElement style = copyOf("cellXfs", "xf", index);
        int parent = style.number("xfId", 0);
        return ownStyles().anyMatch(each -> each == parent)
                && copyOf("cellStyleXfs", "xf", parent).number("numFmtId", 0) == style.number("numFmtId", 0);
    }

    boolean isGeneral(int style) {
        int format = copyOf("cellXfs", "xf", style).number("numFmtId", 0);
        return format == 0 || code(format).equalsIgnoreCase(CellFormat.GENERAL);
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
            boolean general = isGeneral(base);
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
