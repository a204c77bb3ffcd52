package dev.pintail.engine.output.workbook;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.output.sheet.ColumnWidths;
import dev.pintail.engine.output.workbook.ColumnLayout.Slot;
import dev.pintail.format.CellRange;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Fits all but the cells of a written sheet to its new data: widths, filter, rules and Excel table. */
final class SheetSettings {
    /** Beside a header, for the button of a filter. */
    private static final int BUTTON = 5;

    private static final int MARGIN = 2;
    private static final int WIDEST = 60;
    private static final int USUAL_WIDTH = 9;
    private static final int PORTRAIT_WIDTH = 95;
    private static final int MOST_PRINTED = 260;
    private static final int LONGEST_TABLE_COLUMN = 255;

    private SheetSettings() {}

    /** A sheet with no cells, whose first row does not scroll. */
    /** Its header stays in view, and its columns are printed on one page if they can be read there. */
    static XmlElement newSheet(WorkbookModel book, SheetData data) {
        XmlElement root = book.newRoot("worksheet");
        int width = IntStream.range(0, data.fields().size())
                .map(field -> fullWidth(data, field, data.fields().get(field).name()))
                .sum();
        if (width <= MOST_PRINTED) {
            root.add("sheetPr").add("pageSetUpPr").set("fitToPage", 1);
        }
        XmlElement view = root.add("sheetViews").add("sheetView").set("workbookViewId", 0);
        XmlElement pane = view.add("pane").set("ySplit", 1).set("topLeftCell", "A2");
        pane.set("activePane", "bottomLeft").set("state", "frozen");
        root.add("sheetData");
        root.add("pageSetup")
                .set("fitToHeight", 0)
                .set("orientation", width > PORTRAIT_WIDTH ? "landscape" : "portrait");
        return root;
    }

    private static int fullWidth(SheetData data, int field, String header) {
        return Math.min(WIDEST, Math.max(data.widths().get(field) + MARGIN, ColumnWidths.width(header) + BUTTON));
    }

    /** Columns that are where they were keep their widths, unless the step's format or total would not fit. */
    static void setSize(SheetLayout layout, SheetData data, SheetTable table) {
        XmlElement root = layout.old().root;
        CellRange area = layout.withFooter();
        int right =
                layout.kept().values().stream().mapToInt(row -> row.lastKey()).reduce(area.right(), Math::max);
        long bottom = Math.max(
                area.bottom(), layout.kept().isEmpty() ? 0 : layout.kept().lastKey());
        root.child("dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData")
                .set("ref", new CellRange(0, 1, right, bottom).text());

        List<Slot> slots = layout.slots();
        XmlElement list = root.child("cols", "sheetData");
        List<XmlElement> columns = new ArrayList<>(list.all("col"));
        for (int i = 0; i < slots.size(); i++) {
            Slot slot = slots.get(i);
            int number = area.left() + i + 1;
            boolean unmoved = slot.old() != null
                    ? slot.old().position == number - 1
                    : layout.old().columns.isEmpty();

            if (slot.field() < 0) {
                continue;
            }
            int needed = Math.min(WIDEST, data.widths().get(slot.field()) + MARGIN);
            Optional<XmlElement> own =
                    columns.stream().filter(each -> covers(each, number)).findFirst();
            if (!(unmoved && (own.isPresent() || layout.inPlace()))) {
                resize(columns, list.create("col"), number, fullWidth(data, slot.field(), slot.name()));
            } else if ((table.format(slot).isPresent()
                            || data.total(slot.field()).isPresent())
                    && data.fields().get(slot.field()).type().kind() != Type.Kind.TEXT
                    && own.filter(each -> each.flag("hidden")).isEmpty()) {
                String width = own.map(each -> each.get("width")).orElse("");
                if ((width.isEmpty() ? USUAL_WIDTH : Double.parseDouble(width)) < needed - MARGIN) {
                    resize(columns, own.map(XmlElement::copy).orElseGet(() -> list.create("col")), number, needed);
                }
            }
        }
        list.removeIf(child -> true);
        columns.sort(Comparator.comparingInt(each -> each.number("min", 0)));
        columns.forEach(list::add);
        root.removeIf(child -> child.is("cols") && columns.isEmpty());
    }

    private static void resize(List<XmlElement> columns, XmlElement column, int number, int width) {
        exclude(columns, number);
        columns.add(
                column.set("min", number).set("max", number).set("width", width).set("customWidth", 1));
    }

    private static boolean covers(XmlElement columns, int number) {
        return columns.number("min", 0) <= number && number <= columns.number("max", 0);
    }

    private static void exclude(List<XmlElement> columns, int number) {
        for (XmlElement each :
                columns.stream().filter(all -> covers(all, number)).toList()) {
            columns.remove(each);
            if (each.number("min", 0) < number) {
                columns.add(each.copy().set("max", number - 1));
            }
            if (each.number("max", 0) > number) {
                columns.add(each.copy().set("min", number + 1));
            }
        }
    }

    /** Removes what belonged to single rows of the old data, and makes the rules for all of them cover the new. */
    static void follow(SheetLayout layout, RangeResizer resizes, String sheet) {
        XmlElement root = layout.old().root;
        CellRange oldData = layout.old().data();
        CellRange oldArea = oldData.withBottom(oldData.bottom() + layout.footerRows());
        for (String name : List.of("mergeCell", "hyperlink")) {
            if (root.has(name + "s")) {
                root.child(name + "s").unset("count").removeIf(each -> {
                    CellRange area = Formula.area(each.get("ref"));
                    return !layout.inPlace() || area.overlaps(layout.withFooter()) || area.overlaps(oldArea);
                });
            }
            root.removeIf(list -> list.is(name + "s") && list.all(name).isEmpty());
        }
        root.removeIf(child -> child.is("sortState"));
        for (XmlElement filter : root.all("autoFilter")) {
            if (!layout.inPlace()) {
                resetFilter(filter, layout.area().text());
            } else if (Formula.area(filter.get("ref")).overlaps(oldData)) {
                resetFilter(filter, resizes.inList(filter.get("ref"), sheet));
            }
        }
        for (XmlElement element : root.tree().toList()) {
            if (element.is("sqref")) {
                element.setText(resizes.inFormula(element.text(), sheet, false));
            } else if (!element.get("sqref").isEmpty() && !element.is("selection")) {
                element.set("sqref", resizes.inFormula(element.get("sqref"), sheet, false));
            }
        }
        resizes.inElements(root, sheet);
    }

    /** No new row is hidden, so no criterion may seem to be in force. */
    private static void resetFilter(XmlElement filter, String range) {
        filter.set("ref", range).removeIf(criterion -> !criterion.flag("hiddenButton"));
    }

    /** Gives the table the size and the columns of the new data. */
    static void follow(SheetLayout layout, WorkbookModel.Table table) {
        XmlElement root = table.root();
        XmlElement list = root.child("tableColumns");
        List<XmlElement> before = list.all("tableColumn");
        List<String> names = layout.slots().stream().map(Slot::name).toList();
        if (root.get("tableType").matches("queryTable|xml") && !names.equals(table.columns())) {
            throw Diagnostic.failed("The table " + Wording.quote(table.name())
                            + " is linked to a query, so its columns must stay " + Wording.list(table.columns()) + ".")
                    .withHint("Write just those, or unlink the table in Excel.")
                    .error();
        }
        int lastId =
                before.stream().mapToInt(column -> column.number("id", 0)).max().orElse(0);
        Optional<String> unfit = unfitForTable(names);
        if (unfit.isPresent()) {
            throw Diagnostic.failed("The table " + Wording.quote(table.name()) + " " + unfit.get())
                    .withHint("Rename it first.")
                    .error();
        }
        list.set("count", names.size()).removeIf(child -> true);
        for (Slot slot : layout.slots()) {
            String name = tableColumnName(slot.name());
            XmlElement column = slot.old() == null
                    ? list.create("tableColumn").set("id", ++lastId).set("name", name)
                    : before.get(slot.old().position - layout.area().left());
            if (slot.old() != null && !slot.old().name.equals(slot.name())) {
                column.set("name", name);
            }
            if (!slot.calculated()) {
                column.removeIf(child -> child.is("calculatedColumnFormula"));
            }
            list.add(column);
        }
        root.set("ref", layout.withFooter().text()).unset("insertRow").removeIf(child -> child.is("sortState"));
        root.first("autoFilter").ifPresent(filter -> {
            resetFilter(filter, layout.area().text());
            filter.removeIf(button -> button.number("colId", 0) >= names.size());
        });
    }

    /** Why a table cannot have these columns, in words that follow "the table". */
    static Optional<String> unfitForTable(List<String> names) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : names) {
            if (name.isEmpty() || name.length() > LONGEST_TABLE_COLUMN || !seen.add(name)) {
                return Optional.of("cannot take the column " + Wording.quote(name)
                        + ": names have 1 to 255 characters, and must differ by more than case.");
            }
        }
        return Optional.empty();
    }

    static String tableColumnName(String name) {
        return CellWriter.escaped(name).replace("\n", "_x000a_").replace("\t", "_x0009_");
    }
}
