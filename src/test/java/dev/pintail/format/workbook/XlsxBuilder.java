package dev.pintail.format.workbook;

import dev.pintail.format.CellRange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a workbook's XML directly, so that a test can spell it as any producer does. */
public final class XlsxBuilder {
    static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    private static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private final StringBuilder sheets = new StringBuilder();
    private final StringBuilder links = new StringBuilder();
    private String settings = "";
    private int count;

    /** A line is a row, with | between its cells. A cell is a number, text, or XML that starts with {@code <c}. */
    public static String rows(String grid) {
        StringBuilder xml = new StringBuilder("<sheetData>");
        List<String> lines = grid.lines().toList();
        for (int row = 1; row <= lines.size(); row++) {
            xml.append("<row r=\"").append(row).append("\">");
            String[] cells = lines.get(row - 1).split("\\|", -1);
            for (int column = 0; column < cells.length; column++) {
                String cell = cells[column].strip();
                String start = "<c r=\"" + CellRange.address(column, row) + "\"";
                if (cell.startsWith("<c")) {
                    xml.append(start).append(cell.substring(2));
                } else if (cell.matches("-?\\d[\\d.E+-]*")) {
                    xml.append(start + "><v>" + cell + "</v></c>");
                } else if (!cell.isEmpty()) {
                    xml.append(start + " t=\"inlineStr\"><is><t>" + cell + "</t></is></c>");
                }
            }
            xml.append("</row>");
        }
        return xml + "</sheetData>";
    }

    public XlsxBuilder sheet(String name, String grid, String... merges) {
        StringBuilder merged = new StringBuilder();
        for (String merge : merges) {
            merged.append("<mergeCell ref=\"").append(merge).append("\"/>");
        }
        return sheetXml(name, rows(grid) + (merged.isEmpty() ? "" : "<mergeCells>" + merged + "</mergeCells>"));
    }

    public XlsxBuilder sheetXml(String name, String xml) {
        count++;
        sheets.append("<sheet name=\"" + name + "\" sheetId=\"" + count + "\" r:id=\"r" + count + "\"/>");
        links.append(link("r" + count, "worksheet", "worksheets/sheet" + count + ".xml"));
        return part("worksheets/sheet" + count, "worksheet", xml);
    }

    /** On the latest sheet. */
    public XlsxBuilder table(String name, String attributes, String... columns) {
        parts.merge(
                "xl/worksheets/_rels/sheet" + count + ".xml.rels",
                "<Relationships>" + link(name, "table", "../tables/" + name + ".xml") + "</Relationships>",
                (earlier, added) -> (earlier + added).replace("</Relationships><Relationships>", ""));
        StringBuilder xml = new StringBuilder("<table displayName=\"" + name + "\" " + attributes + "><tableColumns>");
        for (String column : columns) {
            xml.append("<tableColumn name=\"").append(column).append("\"/>");
        }
        parts.put("xl/tables/" + name + ".xml", xml + "</tableColumns></table>");
        return this;
    }

    public XlsxBuilder part(String name, String root, String xml) {
        parts.put("xl/" + name + ".xml", "<" + root + " xmlns=\"" + MAIN + "\">" + xml + "</" + root + ">");
        return this;
    }

    public XlsxBuilder settings(String xml) {
        settings = xml;
        return this;
    }

    /** Any part, by its full name. */
    public XlsxBuilder file(String name, String content) {
        parts.put(name, content);
        return this;
    }

    /** From the workbook's main part. */
    public XlsxBuilder linked(String type, String target) {
        links.append(link(type, type, target));
        return this;
    }

    public static String link(String id, String type, String target) {
        return "<Relationship Id=\"" + id + "\" Type=\"" + LINKS + "/" + type + "\" Target=\"" + target + "\"/>";
    }

    public byte[] bytes() {
        return bytes(UnaryOperator.identity(), UnaryOperator.identity());
    }

    public byte[] bytes(UnaryOperator<String> names, UnaryOperator<String> xml) {
        part("workbook", "workbook", settings + "<sheets xmlns:r=\"" + LINKS + "\">" + sheets + "</sheets>");
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(names.apply(part.getKey())));
                zip.write(xml.apply(part.getValue()).getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
