package dev.pintail.format.workbook;

import dev.pintail.connector.file.FileContent;
import dev.pintail.format.CellRange;
import dev.pintail.format.workbook.OpenXml.Relationship;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An open .xlsx workbook: its sheets, their defined tables, and the strings and formats that their cells share. */
final class WorkbookFile implements AutoCloseable {
    final FileContent content;
    final WorkbookParts parts;
    final List<Sheet> sheets = new ArrayList<>();
    private final List<String> strings = new ArrayList<>();
    final CellValues cells;
    private final @Nullable SheetXml moreStrings;
    private boolean calculatesOnLoad;
    /** The number format's code of each cell style; empty for General. */
    private final List<String> styleCodes = new ArrayList<>();

    record Sheet(String name, boolean visible, String part) {}

    /** @param range with its header and its row of totals
     * @param ownTotals whether that row is one that a write step has added */
    record DefinedTable(
            String name,
            Sheet sheet,
            CellRange range,
            boolean hasHeader,
            int totalRows,
            boolean ownTotals,
            List<String> columns) {}

    WorkbookFile(FileContent content) {
        this.content = content;
        this.parts = new WorkbookParts(content);
        String main = related(parts.relationships(""), "officeDocument", "xl/workbook.xml")
                .filter(part -> !part.endsWith(".bin"))
                .orElseThrow(() -> WorkbookParts.noWorkbook(content));
        List<Relationship> links = parts.relationships(main);
        boolean from1904 = false;
        try (SheetXml xml = parts.open(main)) {
            if (!xml.next(0) || !xml.is("workbook")) {
                throw WorkbookParts.noWorkbook(content);
            }
            while (xml.next(0)) {
                from1904 |= xml.is("workbookPr") && xml.flag("date1904");
                calculatesOnLoad |= xml.is("calcPr") && xml.flag("fullCalcOnLoad");
                if (xml.is("sheet")) {
                    addSheet(xml, links);
                }
            }
        }
        this.cells = new CellValues(
                from1904,
                related(links, "styles", "xl/styles.xml").map(this::formats).orElse(List.of()));
        this.moreStrings = related(links, "sharedStrings", "xl/sharedStrings.xml")
                .map(parts::open)
                .orElse(null);
    }

    private Optional<String> related(List<Relationship> links, String type, String usual) {
        List<String> linked = parts.linked(links, type);
        if (!linked.isEmpty()) {
            return Optional.of(linked.get(0));
        }
        return parts.has(usual) ? Optional.of(usual) : Optional.empty();
    }

    /** Charts and macros have sheets too, with no cells. */
    private void addSheet(SheetXml xml, List<Relationship> links) {
        String name = OpenXml.unescaped(xml.attribute("name"));
        boolean visible = !xml.attribute("state").matches("hidden|veryHidden");
        Optional<Relationship> link = links.stream()
                .filter(each -> each.id().equals(xml.attribute("id")))
                .findFirst();
        if (link.isEmpty() && visible) {
            throw WorkbookParts.damaged(content, "it does not say where the sheet " + name + " is");
        }
        link.filter(each -> each.type().equals("worksheet"))
                .ifPresent(each -> sheets.add(new Sheet(name, visible, each.target())));
    }

    /** The number format of each cell style. */
    private List<CellValues.NumberFormat> formats(String part) {
        Map<Integer, String> codes = new HashMap<>();
        List<Integer> ids = new ArrayList<>();
        try (SheetXml xml = parts.open(part)) {
            while (xml.next(0)) {
                boolean formats = xml.is("numFmts");
                if (formats || xml.is("cellXfs")) {
                    for (int list = xml.depth(); xml.next(list); ) {
                        if (formats && xml.is("numFmt")) {
                            codes.put(xml.number("numFmtId", 0), xml.attribute("formatCode"));
                        } else if (xml.is("xf")) {
                            ids.add(xml.number("numFmtId", 0));
                        }
                    }
                }
            }
        }
        ids.forEach(id -> styleCodes.add(codes.getOrDefault(id, SheetFormats.builtIn(id))));
        Map<Integer, CellValues.NumberFormat> byId = new HashMap<>();
        return ids.stream()
                .map(id -> byId.computeIfAbsent(id, unused -> CellValues.format(id, codes.getOrDefault(id, ""))))
                .toList();
    }

    String formatCode(int style) {
        String code = style >= 0 && style < styleCodes.size() ? styleCodes.get(style) : "";
        return code.equalsIgnoreCase(CellFormat.GENERAL) ? "" : code;
    }

    /** Whether it asks a spreadsheet not to trust the stored results of its formulas. */
    boolean calculatesOnLoad() {
        return calculatesOnLoad;
    }

    List<DefinedTable> tables(Sheet sheet) {
        List<DefinedTable> tables = new ArrayList<>();
        for (String part : parts.linked(sheet.part, "table")) {
            try (SheetXml xml = parts.open(part)) {
                if (xml.find("table")) {
                    String shown = xml.attribute("displayName");
                    String name = shown.isEmpty() ? xml.attribute("name") : shown;
                    CellRange range = range(xml);
                    boolean hasHeader = xml.number("headerRowCount", 1) > 0;
                    int totalRows = xml.number("totalsRowCount", 0);
                    boolean own = totalRows > 0 && xml.attribute("comment").equals(OpenXml.OWN_TOTALS);
                    tables.add(new DefinedTable(name, sheet, range, hasHeader, totalRows, own, columns(xml)));
                }
            }
        }
        return tables;
    }

    private static List<String> columns(SheetXml table) {
        List<String> names = new ArrayList<>();
        while (table.find("tableColumn")) {
            names.add(table.attribute("name"));
        }
        return names;
    }

    /** Of the table or the merged cells whose element has just begun. */
    CellRange range(SheetXml xml) {
        String ref = xml.attribute("ref");
        return CellRange.find(ref.contains(":") ? ref : ref + ":" + ref)
                .orElseThrow(() -> WorkbookParts.damaged(content, "it has a range \"" + ref + "\""));
    }

    /** They are parsed only as far as they are needed, so a sheet's first rows come quickly. */
    @Nullable
    String sharedString(int index) {
        while (index >= strings.size() && moreStrings != null && moreStrings.find("si")) {
            strings.add(OpenXml.unescaped(moreStrings.richText()));
        }
        return index >= 0 && index < strings.size() ? strings.get(index) : null;
    }

    @Override
    public void close() {
        if (moreStrings != null) {
            moreStrings.close();
        }
    }
}
