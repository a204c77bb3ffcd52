package dev.pintail.engine.output.workbook;

import static dev.pintail.format.workbook.OpenXml.relationshipsPart;

import dev.pintail.engine.BackgroundWriter;
import dev.pintail.format.workbook.OpenXml;
import dev.pintail.format.workbook.OpenXml.Relationship;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** The parts of a workbook's zip archive. Those that are not edited are copied byte for byte. */
final class WorkbookPackage implements AutoCloseable {
    private static final String TYPES = "[Content_Types].xml";
    private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";
    private static final int COMPRESSION = 2;
    private static final int BUFFER = 1 << 16;

    private final @Nullable ZipFile zip;

    /** The names as they are spelt, by their keys, in the archive's order. */
    private final Map<String, String> names = new LinkedHashMap<>();

    private final Map<String, XmlElement> edited = new HashMap<>();

    /** An empty package. */
    WorkbookPackage() {
        this.zip = null;
        XmlElement types = put(TYPES, new XmlElement("", "Types").set("xmlns", PACKAGE + "content-types"));
        types.add("Default")
                .set("Extension", "rels")
                .set("ContentType", "application/vnd.openxmlformats-package.relationships+xml");
        types.add("Default").set("Extension", "xml").set("ContentType", "application/xml");
    }

    WorkbookPackage(Path file) throws IOException {
        this.zip = new ZipFile(file.toFile());
        for (ZipEntry entry : zip.stream().filter(each -> !each.isDirectory()).toList()) {
            if (names.put(key(entry.getName()), entry.getName()) != null) {
                zip.close();
                throw new ZipException("it has its part " + entry.getName() + " twice");
            }
        }
    }

    private static String key(String part) {
        return part.replace('\\', '/').replaceFirst("^/+", "").toLowerCase(Locale.ROOT);
    }

    boolean has(String part) {
        return names.containsKey(key(part));
    }

    /** The part as it now stands. A change to it counts only once it is {@link #put}. */
    XmlElement read(String part) {
        XmlElement changed = edited.get(key(part));
        return changed != null ? changed : readStored(part, row -> true);
    }

    /** The part as the archive has it. */
    XmlElement readStored(String part, XmlElement.RowReceiver rows) {
        try (InputStream bytes = Objects.requireNonNull(zip).getInputStream(entry(part))) {
            return XmlElement.read(bytes, rows);
        } catch (XMLStreamException e) {
            throw new UncheckedIOException(new ZipException("its part " + part + " is cut short or is no XML"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ZipEntry entry(String part) throws ZipException {
        if (zip == null || !has(part)) {
            throw new ZipException("it lacks its part " + part);
        }
        return zip.getEntry(names.get(key(part)));
    }

    XmlElement put(String part, XmlElement root) {
        names.putIfAbsent(key(part), part);
        edited.put(key(part), root);
        return root;
    }

    XmlElement edit(String part) {
        return put(part, read(part));
    }

    /** @param part empty for the package itself */
    List<Relationship> links(String part) {
        List<Relationship> links = new ArrayList<>();
        if (has(relationshipsPart(part))) {
            for (XmlElement link : read(relationshipsPart(part)).all("Relationship")) {
                if (!link.get("TargetMode").equals("External")) {
                    String target = resolve(part, link.get("Target").replace('\\', '/'));
                    links.add(new Relationship(link.get("Id"), link.get("Type"), target));
                }
            }
        }
        return links;
    }

    private String resolve(String source, String target) {
        String path = OpenXml.targetPath(source, target);
        String plain = Objects.requireNonNullElse(FilenameUtils.normalize(path, true), path);
        return has(plain) ? plain : OpenXml.decoded(plain);
    }

    /** The parts of a type to which a part links. */
    List<String> linked(String part, String type) {
        return links(part).stream()
                .filter(link -> link.type().equals(type) && has(link.target()))
                .map(Relationship::target)
                .toList();
    }

    Optional<String> firstLinked(String part, String type) {
        return linked(part, type).stream().findFirst();
    }

    /** All parts of a content type, given by its end. */
    List<String> ofType(String ending) {
        return read(TYPES).all("Override").stream()
                .filter(override -> override.get("ContentType").endsWith(ending))
                .map(override -> resolve("", override.get("PartName")))
                .filter(this::has)
                .toList();
    }

    /**
     * Adds a part, under the first of the numbered names that is free, and links to it.
     *
     * @param name relative to the source's folder
     */
    Relationship add(String source, String linkType, IntFunction<String> name, String contentType, XmlElement root) {
        String folder = OpenXml.folder(source);
        int number = 1;
        IntFunction<String> path =
                n -> Objects.requireNonNullElse(FilenameUtils.normalize(folder + name.apply(n), true), name.apply(n));
        while (has(path.apply(number)) || has(relationshipsPart(path.apply(number)))) {
            number++;
        }
        String target = name.apply(number);
        String part = path.apply(number);
        put(part, root);
        forgetType(part).add("Override").set("PartName", "/" + part).set("ContentType", contentType);
        String list = relationshipsPart(source);
        XmlElement blank = new XmlElement("", "Relationships").set("xmlns", PACKAGE + "relationships");
        XmlElement links = put(list, has(list) ? read(list) : blank);
        Set<String> taken =
                links.all("Relationship").stream().map(link -> link.get("Id")).collect(Collectors.toSet());
        int id = 1;
        while (taken.contains("rId" + id)) {
            id++;
        }
        links.add("Relationship").set("Id", "rId" + id).set("Type", linkType).set("Target", target);
        return new Relationship("rId" + id, linkType, part);
    }

    /** Removes the parts of a type to which a part links. */
    void remove(String source, String type) {
        for (Relationship link : links(source)) {
            if (link.type().equals(type)) {
                names.remove(key(link.target()));
                forgetType(link.target());
                edit(relationshipsPart(source)).removeIf(each -> each.get("Id").equals(link.id()));
            }
        }
    }

    private XmlElement forgetType(String part) {
        XmlElement types = edit(TYPES);
        types.removeIf(override -> key(override.get("PartName")).equals(key(part)));
        return types;
    }

    /** @param last the part that is written after the others, since writing those adds to it */
    void write(Path file, String last) throws IOException {
        List<String> order = new ArrayList<>(names.keySet());
        order.remove(key(last));
        order.add(key(last));
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file), BUFFER));
                Writer text = new BackgroundWriter(out)) {
            out.setLevel(COMPRESSION);
            for (String part : order) {
                ZipEntry entry = new ZipEntry(Objects.requireNonNull(names.get(part)));
                out.putNextEntry(entry);
                XmlElement root = edited.get(part);
                if (root == null) {
                    copy(entry(part), out);
                } else {
                    text.write("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n");
                    root.write(text);
                    text.flush();
                }
            }
        }
    }

    /** ZipFile tests no checksum, and a new one would hide the damage. */
    private void copy(ZipEntry entry, ZipOutputStream out) throws IOException {
        try (CheckedInputStream bytes =
                new CheckedInputStream(Objects.requireNonNull(zip).getInputStream(entry), new CRC32())) {
            bytes.transferTo(out);
            if (bytes.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("its part " + entry.getName() + " fails its checksum");
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (zip != null) {
            zip.close();
        }
    }
}
