package dev.pintail.workspace.testing;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.workspace.run.ReportFiles;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Test results in the XML that CI servers read: a suite for each project, and a case for each output. */
public final class JUnitReport {
    private static final Pattern NOT_IN_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

    private final XMLStreamWriter xml;

    public record Suite(String project, TestResult result, Duration time) {}

    private JUnitReport(XMLStreamWriter xml) {
        this.xml = xml;
    }

    /** It takes the place of no file but an earlier report. */
    public static void save(List<Suite> suites, Path file) {
        ReportFiles.requireReplaceable(file, "(<\\?xml[^>]*>\\s*)?<testsuite");
        StringWriter text = new StringWriter();
        try {
            new JUnitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).write(suites);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        AtomicFiles.write(file, text.toString());
    }

    private void write(List<Suite> suites) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        start("testsuites");
        for (Suite suite : suites) {
            write(suite);
        }
        xml.writeEndDocument();
        xml.writeCharacters("\n");
        xml.close();
    }

    private void write(Suite suite) throws XMLStreamException {
        TestResult result = suite.result;
        int errors = result.errors().isEmpty() ? 0 : 1;
        start(
                "testsuite",
                "name",
                suite.project,
                "tests",
                result.outputs().size() + errors,
                "failures",
                result.differing(),
                "errors",
                errors,
                "time",
                BigDecimal.valueOf(suite.time.toMillis(), 3));
        if (errors > 0) {
            start("testcase", "classname", suite.project, "name", "run");
            problem(
                    "error",
                    result.errors().get(0).line(),
                    result.errors().stream().map(Diagnostic::line));
            xml.writeEndElement();
        }
        for (TestResult.Compared output : result.outputs()) {
            start("testcase", "classname", suite.project, "name", output.step() + ": " + output.target());
            if (!output.differences().isEmpty()) {
                problem(
                        "failure",
                        output.summary(),
                        output.differences().stream().map(Difference::sentence));
            }
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private void problem(String element, String message, Stream<String> lines) throws XMLStreamException {
        start(element, "message", message);
        xml.writeCharacters(allowed(lines.collect(Collectors.joining("\n"))));
        xml.writeEndElement();
    }

    /** @param attributes alternating names and values */
    private void start(String element, Object... attributes) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        for (int i = 0; i < attributes.length; i += 2) {
            xml.writeAttribute(attributes[i].toString(), allowed(attributes[i + 1].toString()));
        }
    }

    private static String allowed(String text) {
        return NOT_IN_XML.matcher(text).replaceAll("?");
    }
}
