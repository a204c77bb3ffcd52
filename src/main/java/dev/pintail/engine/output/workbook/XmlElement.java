package dev.pintail.engine.output.workbook;

import dev.pintail.format.workbook.OpenXml;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * An XML element. It is found by its local name, and keeps its prefix and namespace declarations as they were written.
 * Unlike in a DOM, a sheet's rows pass through one at a time, so that no sheet is held in memory.
 */
final class XmlElement {
    /** With its colon, or empty. */
    final String prefix;

    final String name;
    private final Map<String, String> attributes = new LinkedHashMap<>();

    /** Each is an element, a String or a {@link Content}. */
    private final List<Object> children = new ArrayList<>();

    /** Markup that is made while it is written. */
    interface Content {
        void writeTo(Writer out) throws IOException;
    }

    interface RowReceiver {
        /** Returns whether to read on. */
        boolean accept(XmlElement row) throws IOException;
    }

    XmlElement(String prefix, String name) {
        this.prefix = prefix;
        this.name = name;
    }

    /** The root element. The rows of a sheet go to the receiver, and are not in it. */
    static XmlElement read(InputStream bytes, RowReceiver rows) throws IOException, XMLStreamException {
        XMLStreamReader xml = OpenXml.reader(bytes);
        Deque<XmlElement> open = new ArrayDeque<>();
        while (true) {
            xml.next();
            if (xml.isStartElement()) {
                open.push(started(xml));
            } else if (xml.isEndElement()) {
                XmlElement ended = open.pop();
                if (open.isEmpty()) {
                    return ended;
                } else if (!open.element().is("sheetData")) {
                    open.element().children.add(ended);
                } else if (!rows.accept(ended)) {
                    return open.getLast();
                }
            } else if ((xml.isCharacters() || xml.getEventType() == XMLStreamReader.CDATA)
                    && !open.isEmpty()
                    && !open.element().is("sheetData")) {
                open.element().children.add(xml.getText());
            }
        }
    }

    private static XmlElement started(XMLStreamReader xml) {
        XmlElement element = new XmlElement(withColon(xml.getPrefix()), xml.getLocalName());
        for (int i = 0; i < xml.getNamespaceCount(); i++) {
            String declared = xml.getNamespacePrefix(i);
            element.set(declared == null || declared.isEmpty() ? "xmlns" : "xmlns:" + declared, xml.getNamespaceURI(i));
        }
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            element.set(withColon(xml.getAttributePrefix(i)) + xml.getAttributeLocalName(i), xml.getAttributeValue(i));
        }
        return element;
    }

    private static String withColon(@Nullable String prefix) {
        return prefix == null || prefix.isEmpty() ? "" : prefix + ":";
    }

    boolean is(String wanted) {
        return name.equals(wanted);
    }

    String namespace() {
        return get(prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix.substring(0, prefix.length() - 1));
    }

    /** An attribute, or "". */
    String get(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    int number(String attribute, int otherwise) {
        String text = get(attribute);
        return text.isEmpty() ? otherwise : Integer.parseInt(text.strip());
    }

    boolean flag(String attribute) {
        return get(attribute).equals("1") || get(attribute).equals("true");
    }

    /** The attribute r:id, whatever its prefix. */
    String relationshipId() {
        return attributes.keySet().stream()
                .filter(key -> key.endsWith(":id"))
                .map(this::get)
                .findFirst()
                .orElse("");
    }

    XmlElement set(String attribute, Object value) {
        attributes.put(attribute, String.valueOf(value));
        return this;
    }

    XmlElement unset(String... names) {
        Arrays.stream(names).forEach(attributes::remove);
        return this;
    }

    List<XmlElement> all(String wanted) {
        List<XmlElement> found = new ArrayList<>();
        for (Object child : children) {
            if (child instanceof XmlElement element && element.is(wanted)) {
                found.add(element);
            }
        }
        return found;
    }

    Optional<XmlElement> first(String wanted) {
        for (Object child : children) {
            if (child instanceof XmlElement element && element.is(wanted)) {
                return Optional.of(element);
            }
        }
        return Optional.empty();
    }

    boolean has(String child) {
        return first(child).isPresent();
    }

    /** This element and all within it. */
    Stream<XmlElement> tree() {
        return Stream.concat(
                Stream.of(this),
                children.stream().filter(XmlElement.class::isInstance).flatMap(child -> ((XmlElement) child).tree()));
    }

    /** The elements of this name, at any depth. */
    List<XmlElement> find(String wanted) {
        return tree().filter(element -> element.is(wanted)).toList();
    }

    String text() {
        return children.stream()
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .collect(Collectors.joining());
    }

    XmlElement setText(String text) {
        children.clear();
        children.add(text);
        return this;
    }

    void setContent(Content content) {
        children.clear();
        children.add(content);
    }

    /** A new element with this one's prefix, which is in no tree yet. */
    XmlElement create(String other) {
        return new XmlElement(prefix, other);
    }

    /** Returns the child. */
    XmlElement add(XmlElement child) {
        children.add(child);
        return child;
    }

    XmlElement add(String child) {
        return add(create(child));
    }

    /** The child of this name. If there is none, it is added before those that the schema wants after it. */
    XmlElement child(String wanted, String... followers) {
        return first(wanted).orElseGet(() -> {
            int place = 0;
            while (place < children.size()
                    && !(children.get(place) instanceof XmlElement next
                            && Arrays.asList(followers).contains(next.name))) {
                place++;
            }
            XmlElement child = create(wanted);
            children.add(place, child);
            return child;
        });
    }

    /** Removes children, and returns whether there were any. */
    boolean removeIf(Predicate<XmlElement> unwanted) {
        return children.removeIf(child -> child instanceof XmlElement element && unwanted.test(element));
    }

    XmlElement copy() {
        XmlElement copy = create(name);
        copy.attributes.putAll(attributes);
        children.forEach(child -> copy.children.add(child instanceof XmlElement element ? element.copy() : child));
        return copy;
    }

    /** Equal for elements with the same names, attributes and text. */
    List<Object> signature() {
        List<Object> content = new ArrayList<>(children);
        content.replaceAll(child -> child instanceof XmlElement element ? element.signature() : child);
        return List.of(name, Map.copyOf(attributes), content);
    }

    void writeStart(Writer out) throws IOException {
        writeAttributes(out);
        out.write('>');
    }

    void writeEnd(Writer out) throws IOException {
        out.write("</" + prefix + name + ">");
    }

    private void writeAttributes(Writer out) throws IOException {
        out.write("<" + prefix + name);
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            String value = escaped(attribute.getValue())
                    .replace("\"", "&quot;")
                    .replace("\n", "&#10;")
                    .replace("\t", "&#9;");
            out.write(" " + attribute.getKey() + "=\"" + value + "\"");
        }
    }

    void write(Writer out) throws IOException {
        if (children.isEmpty()) {
            writeAttributes(out);
            out.write("/>");
            return;
        }
        writeStart(out);
        for (Object child : children) {
            if (child instanceof XmlElement element) {
                element.write(out);
            } else if (child instanceof Content content) {
                content.writeTo(out);
            } else {
                out.write(escaped((String) child));
            }
        }
        writeEnd(out);
    }

    static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\r", "&#13;");
    }
}
