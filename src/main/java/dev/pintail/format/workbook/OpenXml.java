package dev.pintail.format.workbook;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** What reading and writing a workbook have in common: the XML parser, escapes, and the relationships between parts. */
public final class OpenXml {
    /** A table's comment, by which a later run and the reader know a total row that Pintail has written. */
    public static final String OWN_TOTALS = "Pintail writes the total row.";

    private static final Pattern ESCAPE = Pattern.compile("_x([0-9A-Fa-f]{4})_");
    private static final XMLInputFactory FACTORY = new InputFactoryImpl();

    static {
        FACTORY.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        FACTORY.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Aalto would otherwise throw unchecked exceptions from getText.
        FACTORY.setProperty("com.ctc.wstx.lazyParsing", false);
    }

    /** @param type given as a URI, and kept as its last word, which is the same in strict workbooks */
    public record Relationship(String id, String type, String target) {
        public Relationship {
            type = type.substring(type.lastIndexOf('/') + 1);
        }
    }

    private OpenXml() {}

    public static XMLStreamReader reader(InputStream bytes) throws XMLStreamException {
        return FACTORY.createXMLStreamReader(bytes);
    }

    /** With its last slash. */
    public static String folder(String part) {
        return part.substring(0, part.lastIndexOf('/') + 1);
    }

    /** The part that lists a part's relationships, or for "" those of the package. */
    public static String relationshipsPart(String part) {
        return folder(part) + "_rels/" + part.substring(folder(part).length()) + ".rels";
    }

    /** A relationship's target as a path from the package's root. */
    public static String targetPath(String source, String target) {
        return target.startsWith("/") ? target.substring(1) : folder(source) + target;
    }

    /** Resolves escapes such as _x000D_, which stand for characters that XML cannot hold. */
    public static String unescaped(String text) {
        return !text.contains("_x")
                ? text
                : ESCAPE.matcher(text)
                        .replaceAll(found ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))));
    }

    /** Some programs escape the characters of a part's name, and some do not. */
    public static String decoded(String path) {
        try {
            return String.valueOf(new URI(path).getPath());
        } catch (URISyntaxException notEscaped) {
            return path;
        }
    }
}
