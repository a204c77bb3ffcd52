package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.CellRange;
import dev.pintail.format.workbook.OpenXml;
import dev.pintail.format.workbook.OpenXml.Relationship;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A workbook's main part, and the sheets, tables and pivot tables to which it leads. */
final class WorkbookModel {
    private static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String STRICT_LINKS = "http://purl.oclc.org/ooxml/officeDocument/relationships";
    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";

    /** The elements that the schema puts after calcPr. */
    private static final String[] AFTER_CALC_PR = ("oleSize customWorkbookViews pivotCaches smartTagPr smartTagTypes"
                    + " webPublishing fileRecoveryPr webPublishObjects extLst")
            .split(" ", -1);

    final WorkbookPackage parts;
    private final String main;
    private final XmlElement root;
    final List<Sheet> sheets = new ArrayList<>();

    /** @param hasCells false of a chart's sheet */
    record Sheet(String name, String part, boolean hasCells, List<Table> tables, List<Pivot> pivots) {
        String key() {
            return Formula.key(name);
        }

        /** The areas of its tables and pivot tables, in a new list. */
        List<CellRange> objectAreas() {
            List<CellRange> areas = new ArrayList<>();
            tables.forEach(table -> areas.add(table.area()));
            pivots.forEach(pivot -> areas.add(pivot.area()));
            return areas;
        }
    }

    record Table(String part, XmlElement root) {
        String name() {
            return root.get("displayName").isEmpty() ? root.get("name") : root.get("displayName");
        }

        CellRange area() {
            return Formula.area(root.get("ref"));
        }

        List<String> columns() {
            return root.find("tableColumn").stream()
                    .map(column -> OpenXml.unescaped(column.get("name")))
                    .toList();
        }
    }

    /** @param cache the part that says where its rows come from */
    record Pivot(XmlElement root, String cache) {
        CellRange area() {
            return Formula.area(root.child("location").get("ref"));
        }
    }

    WorkbookModel(WorkbookPackage parts) {
        this.parts = parts;
        this.main = parts.firstLinked("", "officeDocument").orElse("xl/workbook.xml");
        this.root = parts.read(main);
        List<Relationship> links = parts.links(main);
        for (XmlElement sheet : root.child("sheets").all("sheet")) {
            Relationship link = links.stream()
                    .filter(each -> each.id().equals(sheet.relationshipId()))
                    .findFirst()
                    .orElse(new Relationship("", "", ""));
            String name = OpenXml.unescaped(sheet.get("name"));
            String part = link.target();
            sheets.add(new Sheet(name, part, link.type().equals("worksheet"), tables(part), pivots(part)));
        }
    }

    private List<Table> tables(String sheet) {
        return parts.linked(sheet, "table").stream()
                .map(table -> new Table(table, parts.read(table)))
                .toList();
    }

    private List<Pivot> pivots(String sheet) {
        List<Pivot> pivots = new ArrayList<>();
        for (String part : parts.linked(sheet, "pivotTable")) {
            String cache = parts.firstLinked(part, "pivotCacheDefinition").orElse("");
            pivots.add(new Pivot(parts.read(part), cache));
        }
        return pivots;
    }

    /** A package with no sheet yet. Excel opens it only if its content type fits its extension. */
    static WorkbookPackage blank(boolean macroEnabled) {
        WorkbookPackage parts = new WorkbookPackage();
        XmlElement root = new XmlElement("", "workbook")
                .set("xmlns", "http://schemas.openxmlformats.org/spreadsheetml/2006/main")
                .set("xmlns:r", LINKS);
        root.add("bookViews").add("workbookView");
        String type = macroEnabled ? "application/vnd.ms-excel.sheet.macroEnabled.main+xml" : TYPE + "sheet.main+xml";
        parts.add("", LINKS + "/officeDocument", n -> "xl/workbook.xml", type, root);
        return parts;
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

    /** Adds a sheet after the others, and returns its part. */
    String addSheet(String name, XmlElement content) {
        Relationship link = addPart("worksheet", n -> "worksheets/sheet" + n + ".xml", content);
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
        return link.target();
    }

    /** Adds an empty table to a sheet that has none, under an id and a name that the workbook does not use. */
    XmlElement addTable(String sheet, XmlElement content) {
        List<XmlElement> tables =
                parts.ofType(".table+xml").stream().map(parts::read).collect(Collectors.toCollection(ArrayList::new));
        sheets.forEach(each -> each.tables().forEach(table -> tables.add(table.root())));
        Set<String> taken = Stream.concat(tables.stream(), definedNames().stream())
                .flatMap(each -> Stream.of(each.get("name"), each.get("displayName")))
                .map(Formula::key)
                .collect(Collectors.toSet());
        int id = tables.stream().mapToInt(table -> table.number("id", 0)).max().orElse(0) + 1;
        while (taken.contains("table" + id)) {
            id++;
        }
        XmlElement table =
                newRoot("table").set("id", id).set("name", "Table" + id).set("displayName", "Table" + id);
        Relationship link = parts.add(
                sheet, linkNamespace() + "/table", n -> "../tables/table" + n + ".xml", TYPE + "table+xml", table);
        content.child("tableParts", "extLst")
                .set("count", 1)
                .add("tablePart")
                .set("xmlns:r", linkNamespace())
                .set("r:id", link.id());
        return table;
    }

    /** The part with the styles, which is added if there is none. */
    String styles() {
        return parts.firstLinked(main, "styles")
                .orElseGet(() -> addPart("styles", n -> "styles" + (n == 1 ? "" : n) + ".xml", newRoot("styleSheet"))
                        .target());
    }

    private Relationship addPart(String type, IntFunction<String> name, XmlElement content) {
        return parts.add(main, linkNamespace() + "/" + type, name, TYPE + type + "+xml", content);
    }

    /** The chain lists cells with formulas, and Excel takes one that has none for damage. It makes a new chain. */
    void dropCalculationChain() {
        parts.remove(main, "calcChain");
    }

    void calculateOnLoad() {
        root.child("calcPr", AFTER_CALC_PR).set("fullCalcOnLoad", 1);
        changed();
    }
}
