package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.CellRange;
import dev.pintail.format.workbook.RawWorkbook;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A workbook's main part, and the sheets, tables and pivot tables to which it leads. */
final class WorkbookModel {
    private static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String STRICT_LINKS = "http://purl.oclc.org/ooxml/officeDocument/relationships";
    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";

    private final WorkbookPackage parts;
    private final String main;
    private final XmlElement root;
    private final List<Sheet> sheets = new ArrayList<>();

    /** @param hasCells false of a chart's sheet */
    record Sheet(String name, String part, boolean hasCells, List<Table> tables, List<Pivot> pivots) {
        String key() {
            return Formula.key(name);
        }
    }

    record Table(String part, XmlElement root) {
        String name() {
            return root.get("displayName").isEmpty() ? root.get("name") : root.get("displayName");
        }

        CellRange area() {
            return CellRanges.parse(root.get("ref"));
        }

        List<String> columns() {
            return root.find("tableColumn").stream()
                    .map(column -> RawWorkbook.unescaped(column.get("name")))
                    .toList();
        }
    }

    /** @param cache the part that says where its rows come from */
    record Pivot(XmlElement root, String cache) {
        CellRange area() {
            return CellRanges.parse(root.child("location").get("ref"));
        }
    }

    WorkbookModel(WorkbookPackage parts) {
        this.parts = parts;
        this.main = parts.firstLinked("", "officeDocument").orElse("xl/workbook.xml");
        this.root = parts.read(main);
        List<WorkbookPackage.Link> links = parts.links(main);
        for (XmlElement sheet : root.child("sheets").all("sheet")) {
            Optional<WorkbookPackage.Link> link = links.stream()
                    .filter(each -> each.id().equals(sheet.relationshipId()))
                    .findFirst();
            String part = link.map(WorkbookPackage.Link::target).orElse("");
            sheets.add(new Sheet(
                    RawWorkbook.unescaped(sheet.get("name")),
                    part,
                    link.filter(each -> each.type().equals("worksheet")).isPresent(),
                    parts.linked(part, "table").stream()
                            .map(table -> new Table(table, parts.read(table)))
                            .toList(),
                    parts.linked(part, "pivotTable").stream()
                            .map(pivot -> new Pivot(
                                    parts.read(pivot),
                                    parts.firstLinked(pivot, "pivotCacheDefinition")
                                            .orElse("")))
                            .toList()));
        }
    }

    /** A package with no sheet yet. Excel opens it only if its content type fits its extension. */
    static WorkbookPackage blank(boolean macroEnabled) {
        WorkbookPackage parts = new WorkbookPackage();
        XmlElement root = new XmlElement("", "workbook")
                .set("xmlns", "http://schemas.openxmlformats.org/spreadsheetml/2006/main")
                .set("xmlns:r", LINKS);
        root.add("bookViews").add("workbookView");
        parts.add(
                "",
                LINKS + "/officeDocument",
                n -> "xl/workbook.xml",
                macroEnabled ? "application/vnd.ms-excel.sheet.macroEnabled.main+xml" : TYPE + "sheet.main+xml",
                root);
        return parts;
    }

    WorkbookPackage parts() {
        return parts;
    }

    List<Sheet> sheets() {
        return sheets;
    }

    /** As in Excel, case does not matter. */
    Optional<Sheet> sheet(String name) {
        Optional<Sheet> found = sheets.stream()
                .filter(sheet -> sheet.name.equalsIgnoreCase(name))
                .findFirst();
        if (found.isPresent() && !found.get().hasCells) {
            throw Diagnostic.failed(
                            "The sheet " + Wording.quote(found.get().name) + " holds a chart or a macro, not cells.")
                    .withHint("Write to another sheet.")
                    .inOption("sheet")
                    .error();
        }
        return found;
    }

    List<XmlElement> definedNames() {
        return root.find("definedName");
    }

    List<String> pivotCaches() {
        return parts.linked(main, "pivotCacheDefinition");
    }

    List<String> charts() {
        List<String> charts = new ArrayList<>(parts.ofType("chart+xml"));
        charts.addAll(parts.ofType("chartex+xml"));
        return charts;
    }

    boolean hasDataModel() {
        return !parts.linked(main, "powerPivotData").isEmpty();
    }

    boolean countsFrom1904() {
        return root.first("workbookPr").filter(each -> each.flag("date1904")).isPresent();
    }

    /** Has the changes to the main part written. */
    void changed() {
        parts.put(main, root);
    }

    /** A root element in the workbook's namespace. */
    XmlElement newRoot(String name) {
        return new XmlElement("", name).set("xmlns", root.namespace());
    }

    private String linkNamespace() {
        return root.namespace().contains("purl.oclc.org") ? STRICT_LINKS : LINKS;
    }

    /** Adds a sheet after the others. */
    void addSheet(String name, XmlElement content) {
        WorkbookPackage.Link link = parts.add(
                main,
                linkNamespace() + "/worksheet",
                n -> "worksheets/sheet" + n + ".xml",
                TYPE + "worksheet+xml",
                content);
        XmlElement list = root.child("sheets");
        int id = list.all("sheet").stream()
                .mapToInt(sheet -> sheet.number("sheetId", 0))
                .max()
                .orElse(0);
        XmlElement sheet = list.add("sheet");
        if (!root.get("xmlns:r").equals(linkNamespace())) {
            sheet.set("xmlns:r", linkNamespace());
        }
        sheet.set("name", CellWriter.escaped(name)).set("sheetId", id + 1).set("r:id", link.id());
        changed();
    }

    /** The part with the styles, which is added if there is none. */
    String styles() {
        return parts.firstLinked(main, "styles")
                .orElseGet(() -> parts.add(
                                main,
                                linkNamespace() + "/styles",
                                n -> "styles" + (n == 1 ? "" : n) + ".xml",
                                TYPE + "styles+xml",
                                newRoot("styleSheet"))
                        .target());
    }

    /** The chain lists cells with formulas, and Excel takes one that has none for damage. It makes a new chain. */
    void dropCalculationChain() {
        parts.remove(main, "calcChain");
    }

    void calculateOnLoad() {
        root.child(
                        "calcPr",
                        "oleSize",
                        "customWorkbookViews",
                        "pivotCaches",
                        "smartTagPr",
                        "smartTagTypes",
                        "webPublishing",
                        "fileRecoveryPr",
                        "webPublishObjects",
                        "extLst")
                .set("fullCalcOnLoad", 1);
        changed();
    }
}
