package dev.pintail.format;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Scanner;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Strict Open XML, and ISO date cells in any workbook, respelt in the form that the workbook library reads. */
final class StrictWorkbook {
    /** Starts the text of a date cell. It is a noncharacter, which no real text holds. */
    static final String DATE_MARK = "\ufdd0";

    private static final String STRICT_LINKS = "http://purl.oclc.org/ooxml/officeDocument/relationships";
    private static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String DATE_TYPE = " t=\"d\"";
    private static final Pattern DATE_CELL =
            Pattern.compile("(<c\\b[^>]*)" + DATE_TYPE + "([^>]*>)((?:<f\\b[^>]*/>|<f\\b[^>]*>[^<]*</f>)?<v>)?");

    private StrictWorkbook() {}

    /** @param xml a stretch of one of the workbook's parts */
    static boolean showsIn(String part, String xml) {
        return part.endsWith(".rels") ? xml.contains(STRICT_LINKS) : xml.contains(DATE_TYPE);
    }

    static InputStream respelt(Content content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream copy = new ZipOutputStream(bytes)) {
            copy.setLevel(Deflater.BEST_SPEED);
            content.forEachPart((name, part) -> {
                copy.putNextEntry(new ZipEntry(name));
                if (!name.endsWith(".xml") && !name.endsWith(".rels")) {
                    return;
                }
                Scanner rows = new Scanner(part, StandardCharsets.UTF_8).useDelimiter("(?=<(?:row|si)\\b)");
                while (rows.hasNext()) {
                    copy.write(respelt(rows.next()).getBytes(StandardCharsets.UTF_8));
                }
                if (rows.ioException() != null) {
                    throw rows.ioException();
                }
            });
        }
        return new ByteArrayInputStream(bytes.toByteArray());
    }

    private static String respelt(String xml) {
        return DATE_CELL
                .matcher(xml.replace("=\"" + STRICT_LINKS, "=\"" + LINKS))
                .replaceAll(cell -> cell.group(3) == null ? "$1$2" : "$1 t=\"str\"$2$3" + DATE_MARK);
    }
}
