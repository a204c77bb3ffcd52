package dev.pintail.formula;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Random formulas against LibreOffice Calc. -Dsoffice names its command; -Dformulas and -Dseed vary the formulas. */
@EnabledIfSystemProperty(named = "soffice", matches = ".+")
class LibreOfficeTest {
    private static final int ROWS = 25;
    private static final int BATCH = 25;
    private static final String ERROR = "an error";
    private static final Pattern COLUMN = Pattern.compile("\\[(\\w)]");

    /** The functions that have another name in the OpenDocument format. */
    private static final Pattern MICROSOFTS =
            Pattern.compile("\\b(?=(?:IFS|SWITCH|CONCAT|TEXTJOIN|\\w+\\.(?:MATH|INTL))\\()");

    @TempDir
    Path folder;

    @Test
    void randomFormulasGiveTheSameValues() throws Exception {
        RandomFormulas random = new RandomFormulas(Long.getLong("seed", 1));
        List<List<String>> rows = random.rows(ROWS);
        List<String> formulas = Stream.generate(random::formula)
                .distinct()
                .limit(Integer.getInteger("formulas", 200))
                .toList();
        List<List<String>> expected = calculated(rows, formulas);
        List<String> mismatches = new ArrayList<>();
        for (int from = 0; from < formulas.size(); from += BATCH) {
            List<String> some = formulas.subList(from, Math.min(formulas.size(), from + BATCH));
            List<Map<String, Object>> found = ours(rows, some);
            for (int i = 0; i < some.size(); i++) {
                for (int row = 0; row < ROWS; row++) {
                    Object value = found.get(row).get("v" + i);
                    String theirs = expected.get(row).get(from + i);
                    if (!agree(value, theirs)) {
                        mismatches.add("\n=" + some.get(i) + " on " + rows.get(row) + " gives '" + value
                                + "', and in Calc '" + theirs + "'");
                        break;
                    }
                }
            }
        }
        long values = expected.stream()
                .flatMap(List::stream)
                .filter(cell -> !cell.equals(ERROR))
                .count();
        System.out.println(formulas.size() * ROWS + " cells compared, " + values + " of them values; "
                + mismatches.size() + " formulas differ");
        assertThat(String.join("", mismatches)).isEmpty();
        assertThat(values).isGreaterThan(formulas.size() * ROWS / 2);
    }

    /** A failed row's cell is None. */
    private List<Map<String, Object>> ours(List<List<String>> rows, List<String> formulas) {
        List<List<Object>> cells = rows.stream()
                .map(row -> {
                    List<Object> typed = new ArrayList<>(row);
                    typed.set(2, row.get(2).isEmpty() ? null : Double.valueOf(row.get(2)));
                    return typed;
                })
                .toList();
        Sandbox sandbox =
                new Sandbox(folder).file("in.json", Json.oneLine(Sandbox.records(RandomFormulas.COLUMNS, cells)));
        String steps = IntStream.range(0, formulas.size())
                .mapToObj(i -> ", "
                        + Json.oneLine(Map.of(
                                "type",
                                "addfieldx",
                                "field",
                                "v" + i,
                                "expression",
                                "=" + formulas.get(i),
                                "errors",
                                "ignore")))
                .collect(Collectors.joining());
        sandbox.run(Sandbox.afterReading("in.json", """
                {"type": "convertnumbers", "fields": ["i", "m"], "decimal": "."}, {"type": "convertdates", "fields": ["d", "e"]}""" + steps)).succeeds();
        return sandbox.resultRecords();
    }

    private static boolean agree(Object value, String theirs) {
        if (value == null || theirs.equals(ERROR)) {
            return value == null && theirs.equals(ERROR);
        } else if (theirs.startsWith("'")) {
            return value.equals(theirs.substring(1));
        }
        double number = value instanceof Boolean holds
                ? (holds ? 1 : 0)
                : value instanceof String day
                        ? (double) ChronoUnit.DAYS.between(LocalDate.of(1899, 12, 30), LocalDate.parse(day))
                        : ((Number) value).doubleValue();
        return Math.abs(number - Double.parseDouble(theirs)) <= 1e-10 * Math.max(1, Math.abs(number));
    }

    /** For each row, each formula's number, its text after an apostrophe, or the error mark. */
    private List<List<String>> calculated(List<List<String>> rows, List<String> formulas) throws Exception {
        Files.writeString(folder.resolve("sheet.fods"), sheet(rows, formulas));
        Process calc = new ProcessBuilder(
                        System.getProperty("soffice"),
                        "-env:UserInstallation=" + folder.resolve("profile").toUri(),
                        "--headless",
                        "--convert-to",
                        "csv:Text - txt - csv (StarCalc):9,34,76",
                        "sheet.fods")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("calc.log").toFile())
                .start();
        assertThat(calc.waitFor()).isZero();
        return Files.readAllLines(folder.resolve("sheet.csv")).stream()
                .map(line -> Stream.of(line.split("\t", -1))
                        .skip(RandomFormulas.COLUMNS.size())
                        .map(cell -> cell.replaceAll("^\"|\"$", ""))
                        .toList())
                .toList();
    }

    private static String sheet(List<List<String>> rows, List<String> formulas) {
        StringBuilder xml = new StringBuilder("""
                <?xml version="1.0" encoding="UTF-8"?>
                <office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
                  xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0" xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
                  xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2" office:version="1.3"
                  office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body><office:spreadsheet>
                <table:calculation-settings table:case-sensitive="false" table:use-regular-expressions="false" table:use-wildcards="true"/>
                <table:table table:name="Sheet">""");
        for (int row = 0; row < rows.size(); row++) {
            xml.append("<table:table-row>");
            rows.get(row).forEach(cell -> xml.append(cell(cell)));
            int line = row + 1;
            for (String formula : formulas) {
                String own = COLUMN.matcher(MICROSOFTS.matcher(formula).replaceAll("COM.MICROSOFT."))
                        .replaceAll(column ->
                                "[." + (char) ('A' + RandomFormulas.COLUMNS.indexOf(column.group(1))) + line + "]")
                        .replaceAll(",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)", ";");
                String shown =
                        "IF(ISERROR(%1$s);\"%2$s\";IF(ISTEXT(%1$s);\"'\"&(%1$s);TEXT(%1$s;\"0.00000000000000E+00\")))"
                                .formatted(own, ERROR);
                xml.append("<table:table-cell table:formula=\"of:="
                        + shown.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;") + "\"/>");
            }
            xml.append("</table:table-row>\n");
        }
        return xml + "</table:table></office:spreadsheet></office:body></office:document>";
    }

    private static String cell(String text) {
        if (text.isEmpty()) {
            return "<table:table-cell/>";
        } else if (text.matches("[0-9]{4}-.*")) {
            return "<table:table-cell office:value-type=\"date\" office:date-value=\"" + text + "\"/>";
        } else if (text.matches("[-0-9.E]+")) {
            return "<table:table-cell office:value-type=\"float\" office:value=\"" + text + "\"/>";
        }
        return "<table:table-cell office:value-type=\"string\"><text:p>" + text.replace(" ", "<text:s/>")
                + "</text:p></table:table-cell>";
    }
}
