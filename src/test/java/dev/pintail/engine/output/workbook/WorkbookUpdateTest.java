package dev.pintail.engine.output.workbook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pintail.Sandbox;
import dev.pintail.format.workbook.XlsxBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookUpdateTest {
    private static final String DATA = "k|v\na|1\nb|2\nc|3";
    private static final String FIVE = "k,v\np,10\nq,20\nr,30\ns,40\nt,50\n";
    private static final String FIRST = "xl/worksheets/sheet1.xml";
    private static final String SECOND = "xl/worksheets/sheet2.xml";

    private Sandbox sandbox;
    private String name = "pack.xlsx";

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private static XlsxBuilder book() {
        return new XlsxBuilder()
                .file(
                        "[Content_Types].xml",
                        "<Types><Override PartName=\"/xl/charts/chart1.xml\" ContentType=\"a.chart+xml\"/></Types>");
    }

    /** With 6 as its stored result. */
    private static String formula(String text) {
        return "<c><f>" + text + "</f><v>6</v></c>";
    }

    private Sandbox.Call write(String rows, String convert, String sheet) {
        sandbox.file("in.csv", rows)
                .project(("{'type': 'read', 'path': 'in.csv', 'header': true, 'totals': 'data'}, " + convert
                                + "{'type': 'write', 'path': '" + name + "', 'sheet': '" + sheet + "'}")
                        .replace('\'', '"'));
        return sandbox.call("run");
    }

    private Sandbox.Call refresh(String rows) {
        return write(rows, "{'type': 'convertnumbers', 'fields': ['v'], 'decimal': '.'}, ", "Data");
    }

    private Sandbox.Call refresh(XlsxBuilder book, String rows) {
        sandbox.file(name, book.bytes());
        return refresh(rows);
    }

    private String refusal(XlsxBuilder book, String rows) {
        byte[] before = book.bytes();
        sandbox.file(name, before);
        Sandbox.Call call = refresh(rows);
        assertThat(call.code()).as(call.err()).isOne();
        assertThat(sandbox.path(name)).hasBinaryContent(before);
        return call.err();
    }

    /** Empty if there is none. */
    private String part(String part) throws IOException {
        try (ZipFile zip = new ZipFile(sandbox.path(name).toFile())) {
            ZipEntry entry = zip.getEntry(part);
            return entry == null ? "" : new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private String sheet(String sheet) {
        return sandbox.rows("{\"type\": \"read\", \"path\": \"" + name + "\", \"sheet\": \"" + sheet + "\"}");
    }

    @Test
    void replacesOrAddsJustTheNamedSheet() throws IOException {
        name = "pack.xlsm";
        sandbox.file(
                name,
                book().sheet("DATA", DATA)
                        .sheet("Notes", "topic|n\nsum|" + formula("2*3"))
                        .file("xl/vbaProject.bin", "macros")
                        .bytes());
        String notes = part(SECOND);
        refresh("v,other\n7,x\n").succeeds();
        write("w\nadded\n", "", "More").succeeds();
        assertThat(sheet("DATA")).isEqualTo("v, other\n7, \"x\"\n");
        assertThat(sheet("More")).isEqualTo("w\n\"added\"\n");
        assertThat(part(SECOND)).isEqualTo(notes);
        assertThat(part("xl/vbaProject.bin")).isEqualTo("macros");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "SUM(Data!B2:B4) | SUM(Data!B2:B6)",
                "SUM('Data'!$B$2:$B$4)+SUM(B2:B4) | SUM('Data'!$B$2:$B$6)+SUM(B2:B4)",
                "SUM(Data!B$2:B4) | SUM(Data!B$2:B6)",
                "SUM(Data!B2:B5) | SUM(Data!B2:B6)",
                "SUM(Data!B2:B100)+SUM(Data!B:B) | SUM(Data!B2:B100)+SUM(Data!B:B)",
                "SUM(Data!B2:B3)+Data!B4 | SUM(Data!B2:B3)+Data!B4",
                "VLOOKUP(\"Data!A1:B4\",Data!A1:B4,2,0) | VLOOKUP(\"Data!A1:B4\",Data!A1:B6,2,0)",
                "SUM([1]Data!B2:B4)+Data!B2 | SUM([1]Data!B2:B4)+Data!B2"
            })
    void aRangeOverAllRowsFollowsThemAndLosesItsResult(String before, String after) throws IOException {
        refresh(book().sheet("Data", DATA).sheet("Sums", formula(before)), FIVE).succeeds();
        assertThat(part(SECOND)).contains("<f>" + after + "</f></c>");
    }

    @Test
    void aRangeShrinksAndGrowsAgain() throws IOException {
        refresh(book().sheet("Data", DATA).sheet("Sums", formula("SUM(Data!B2:B4)")), "k,v\n")
                .succeeds();
        assertThat(part(SECOND)).contains("B2:B2");
        refresh(FIVE).succeeds();
        assertThat(part(SECOND)).contains("B2:B6");
        String styles = part("xl/styles.xml");
        refresh(FIVE).succeeds();
        assertThat(part("xl/styles.xml")).isEqualTo(styles);
    }

    @Test
    void runningTotalsKeepTheirEnds() throws IOException {
        String sums = formula("SUM(Data!B$2:B3)") + "\n" + formula("SUM(Data!B$2:B4)");
        assertThat(refresh(book().sheet("Data", DATA).sheet("Sums", sums), FIVE)
                        .succeeds()
                        .err())
                .contains("fill them down");
        assertThat(part(SECOND)).contains("B$2:B3", "B$2:B4");
    }

    @Test
    void allThatDependsOnTheRowsIsCalculatedOnOpening() throws IOException {
        XlsxBuilder book = book().sheet("Data", DATA)
                .sheet("Sums", formula("SUM(Amounts)"))
                .sheet("Front", formula("Sums!A1*2"))
                .settings("<definedNames><definedName name=\"Amounts\">Data!$B$2:$B$4</definedName></definedNames>")
                .part("calcChain", "calcChain", "<c r=\"A1\" i=\"2\"/>")
                .linked("calcChain", "calcChain.xml")
                .part(
                        "charts/chart1",
                        "chartSpace",
                        "<numRef><f>Data!$B$2:$B$4</f><numCache><pt><v>1</v></pt></numCache></numRef>")
                .part(
                        "pivotCache/cache",
                        "pivotCacheDefinition",
                        "<cacheSource><worksheetSource ref=\"A1:B4\" sheet=\"Data\"/></cacheSource>")
                .linked("pivotCacheDefinition", "pivotCache/cache.xml")
                .sheet("Pivot", "k|Sum of v\na|1\nb|2")
                .file(
                        "xl/worksheets/_rels/sheet4.xml.rels",
                        "<Relationships>" + XlsxBuilder.link("p", "pivotTable", "../pivot.xml") + "</Relationships>")
                .part("pivot", "pivotTableDefinition", "<location ref=\"A1:B3\"/>")
                .file(
                        "xl/_rels/pivot.xml.rels",
                        "<Relationships>" + XlsxBuilder.link("c", "pivotCacheDefinition", "pivotCache/cache.xml")
                                + "</Relationships>");
        refresh(book, FIVE).succeeds();
        assertThat(part("xl/workbook.xml")).contains("Data!$B$2:$B$6", "fullCalcOnLoad=\"1\"");
        assertThat(part(SECOND) + part("xl/worksheets/sheet3.xml") + part("xl/worksheets/sheet4.xml"))
                .contains("SUM(Amounts)", "Sums!A1*2")
                .doesNotContain("<v>");
        assertThat(part("xl/calcChain.xml") + part("xl/_rels/workbook.xml.rels"))
                .doesNotContain("calcChain");
        assertThat(part("xl/charts/chart1.xml")).contains("Data!$B$2:$B$6").doesNotContain("numCache");
        assertThat(part("xl/pivotCache/cache.xml")).contains("ref=\"A1:B6\"", "refreshOnLoad=\"1\"");
        assertThat(sandbox.failure(1, "{\"type\": \"read\", \"path\": \"pack.xlsx\", \"sheet\": \"Pivot\"}"))
                .contains("B2");
    }

    @Test
    void aTableKeepsItsPlaceItsFormulasAndItsTotal() throws IOException {
        String grid = "Title\n\n|k|v|twice\n|a|1|" + formula("C4*2") + "\n|b|2|" + formula("C5*2") + "\n|Total|"
                + formula("SUM(C4:C5)");
        refresh(
                        book().sheet("Data", grid)
                                .table("Sales", "ref=\"B3:D6\" totalsRowCount=\"1\"", "k", "v", "twice"),
                        "v,k\n1,p\n2,q\n3,r\n")
                .succeeds();
        assertThat(part("xl/tables/Sales.xml")).contains("ref=\"B3:D7\"");
        assertThat(part(FIRST))
                .containsSubsequence(
                        "Title",
                        "<c r=\"B6\"",
                        ">r<",
                        "<c r=\"C6\"><v>3<",
                        "<c r=\"D6\"><f>C6*2</f></c>",
                        "<c r=\"C7\"><f>SUM(C4:C6)</f></c>");
    }

    @Test
    void stopsWhereAFormulaWouldGiveAWrongNumber() {
        XlsxBuilder sums = book().sheet("Data", DATA).sheet("Sums", formula("SUMIF(Data!A2:A4,\"a\",Data!B2:B4)"));
        assertThat(refusal(sums, "key,v\na,1\n")).contains("no column 'k'", "Sums!A1");
        assertThat(refusal(sums, "k,v\na,0.1234567890123456\n")).contains("would be the text", "15 digits");
        assertThat(write(FIVE, "", "Data").err()).contains("would be the text '10'", "Sums!A1", "convertnumbers");

        String rows = IntStream.range(0, 20).mapToObj(i -> "\na|" + i).collect(Collectors.joining("", "k|v", ""));
        String shared = "x\n<c><f t=\"shared\" si=\"0\" ref=\"A2:A21\">Data!B2*2</f></c>";
        assertThat(refusal(book().sheet("Data", rows).sheet("Calc", shared), "k,v\n" + "a,1\n".repeat(21)))
                .contains("grows to row 22", "at row 21");
    }

    private static XlsxBuilder pack(String data, String... formulas) {
        return book().sheet("Data", data)
                .sheet(
                        "Sums",
                        Stream.of(formulas).map(WorkbookUpdateTest::formula).collect(Collectors.joining("\n")))
                .sheet("Feb", DATA);
    }

    @Test
    void whatLiesBelowTheDataStaysOrMoves() throws IOException {
        refresh(pack(DATA + "\n\n\n\n\nRate|7", "SUM(Data!B2:B4)*Data!B9"), FIVE)
                .succeeds();
        assertThat(part(SECOND)).contains("SUM(Data!B2:B6)*Data!B9");
        assertThat(part(FIRST)).containsSubsequence("r=\"B9\"", "<v>7<");
        refresh(pack(DATA + "\n\nRate|7", "SUM(Data!B2:B4)*Data!B6"), FIVE).succeeds();
        assertThat(part(SECOND)).contains("SUM(Data!B2:B6)*Data!B8");
        assertThat(part(FIRST)).containsSubsequence("r=\"B8\"", "<v>7<");
        refresh(pack(DATA + "\nSource", "SUM(Data!B2:B4)"), FIVE).succeeds();
        assertThat(part(SECOND)).contains("B2:B6");
        assertThat(part(FIRST)).contains("r=\"A7\"");
        refresh(pack(DATA + "\n<c t=\"inlineStr\"><is><t> </t></is></c>", "SUM(Data!B2:B4)"), FIVE)
                .succeeds();
        assertThat(part(SECOND)).contains("B2:B6");
    }

    @ParameterizedTest
    @CsvSource({"SUM(Data!B2:B6)", "SUM(Data!B:B)", "1+1"})
    void oldRowsAfterABlankOneAreReplaced(String formula) throws IOException {
        refresh(pack(DATA + "\n\nd|77", formula), "k,v\np,1\n").succeeds();
        assertThat(part(FIRST)).doesNotContain(">77<");
    }

    @Test
    void stopsAtATotalThatCannotFollow() {
        assertThat(refusal(pack(DATA + "\nTotal|6", "Data!B5"), FIVE)).contains("Row 5", "typed in");
        assertThat(refusal(pack(DATA + "\nTotal|" + formula("B2+B3+B4"), "Data!B5"), FIVE))
                .contains("Data!B5", "each old row");
        refresh(pack(DATA + "\nTotal|6", "MAX(Data!B:B)"), FIVE + "Total,150\n").succeeds();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SUM(Data:Feb!B2:B4) | several sheets",
                "SUM(INDIRECT(\"Data!B2:B4\")) | INDIRECT",
                "SUMPRODUCT(Data!B2:B4,Feb!B2:B4) | row by row",
                "SUM((Feb!A2:A4=\"a\")*Data!B2:B4) | row by row",
                "SUMIF(Feb!A2:A4,\"a\",Data!B2:B4) | row by row",
                "Data!B2;Data!B3;Data!B4;SUM(A1:A3) | end at row 4"
            })
    void stopsAtAFormulaThatCannotFollow(String formulas, String message) {
        assertThat(refusal(pack(DATA, formulas.split(";", -1)), FIVE)).contains(message, "Sums!A");
        refresh("k,v\np,1\nq,2\nr,3\n").succeeds();
    }

    @Test
    void formulasThatStayRightDoNotStopTheRun() {
        refresh(
                        pack(
                                DATA,
                                "SUM(Data!B2:B4,Feb!B2:B4)",
                                "SUM(Data:Feb!B:B)",
                                "SUMPRODUCT(SUMIF(Data!A2:A4,Feb!A2:A4,Data!B2:B4))"),
                        FIVE)
                .succeeds();
    }

    @Test
    void linksPastFewerRowsMayBeAddedButNotAveraged() {
        assertThat(refusal(pack(DATA, "Data!B2", "Data!B3", "Data!B4", "AVERAGE(A1:A3)"), "k,v\np,1\n"))
                .contains("Sums!A4", "past row 2");
        refresh(pack(DATA, "Data!B2", "Data!B3", "Data!B4", "SUM(A1:A3)"), "k,v\np,1\n")
                .succeeds();
    }

    private static String withColumn(String header, String... formulas) {
        return "k|v|" + header
                + IntStream.range(0, formulas.length)
                        .mapToObj(i -> "\na|1|" + (header.startsWith("|") ? "|" : "")
                                + (formulas[i].isEmpty() ? "" : formula(formulas[i])))
                        .collect(Collectors.joining());
    }

    @Test
    void formulasApartFromTheDataMustReachItsEnd() {
        assertThat(refusal(pack(withColumn("|gross", "B2*2", "B3*2", "B4*2"), "SUM(Data!D:D)"), FIVE))
                .contains("column D end");
        refresh(pack(withColumn("|gross", "B2*2", "B3*2", "B4*2"), "SUM(Data!D:D)"), "k,v\np,1\nq,2\n")
                .succeeds();
    }

    @Test
    void aBalanceAndItsClosingFigureFollowTheRows() throws IOException {
        String data = withColumn("balance", "B2", "C2+B3", "C3+B4") + "\n\nClosing||" + formula("C4");
        assertThat(refusal(pack(data, "MAX(Data!C2:C4)"), "k,v\np,1\n")).contains("'balance'", "later rows");
        refresh(FIVE).succeeds();
        assertThat(part(FIRST)).containsSubsequence("<f>C5+B6<", "r=\"C8\"", "<f>C6<");
        refresh("k,v\np,1\nq,2\n").succeeds();
        assertThat(part(FIRST)).containsSubsequence("r=\"C5\"", "<f>C3<");
    }

    @Test
    void aColumnOfDifferencesMayStartBlank() throws IOException {
        refresh(pack(withColumn("change", "", "B3-B2", "B4-B3"), "1"), FIVE).succeeds();
        assertThat(part(FIRST)).contains("<f>B6-B5<").doesNotContain("B2-B1");
    }

    @Test
    void aTotalStaysThoughNoOtherSheetUsesIt() throws IOException {
        refresh(pack(DATA + "\nTotal|" + formula("SUM(B2:B4)"), "1"), FIVE).succeeds();
        assertThat(part(FIRST)).contains("SUM(B2:B6)");
    }

    @Test
    void namesTheColumnsThatAreLost() {
        String data = "k|v|remark\na|" + formula("1+1") + "|disputed\nb|" + formula("1+1");
        assertThat(refusal(pack(data, "SUM(Data!B2:B3)"), FIVE)).contains("formulas in the column 'v'");
        assertThat(refresh(pack(data, "COUNTA(Data!A2:A3)"), FIVE).succeeds().err())
                .contains("had in 'remark'", "formulas in 'v'");
    }

    @Test
    void stopsWhereSomethingWouldBeLost() {
        assertThat(refusal(book().sheet("Data", DATA + "\n\nRemark").table("Sales", "ref=\"A1:B4\"", "k", "v"), FIVE))
                .contains("A6 is in the way");
        assertThat(refusal(
                        book().sheet("Data", DATA)
                                .file("xl/workbook.bin", "")
                                .file("xl/worksheets/sheet1.xml", "<worksheet><sheetData>"),
                        FIVE))
                .contains("damaged");
        sandbox.file(name, "no workbook");
        assertThat(refresh(FIVE).code()).isOne();
        assertThat(sandbox.read(name)).isEqualTo("no workbook");
    }

    @Test
    void datesFollowTheWorkbooksCalendar() throws IOException {
        sandbox.file(
                name,
                book().sheet("Notes", DATA)
                        .settings("<workbookPr date1904=\"1\"/>")
                        .bytes());
        write("day\n1904-01-11\n", "{'type': 'convertdates', 'fields': ['day']}, ", "Data")
                .succeeds();
        assertThat(part(SECOND)).contains("<v>10</v>");
        assertThat(sheet("Data")).isEqualTo("day\n\"1904-01-11\"\n");
    }

    @Test
    void aStrictWorkbookStaysStrict() throws IOException {
        UnaryOperator<String> strict = xml -> xml.replace(
                        "schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml")
                .replace("schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument");
        sandbox.file(name, book().sheet("Notes", DATA).bytes(UnaryOperator.identity(), strict));
        refresh("k,v\na,1\n").succeeds();
        assertThat(part(SECOND) + part("xl/workbook.xml") + part("xl/_rels/workbook.xml.rels") + part("xl/styles.xml"))
                .doesNotContain("openxmlformats");
        assertThat(sheet("Data")).isEqualTo("k, v\n\"a\", 1\n");
    }

    @Test
    void aRunMayReadOneSheetAndWriteAnother() {
        sandbox.file(name, book().sheet("Data", DATA).bytes());
        String steps =
                "{\"type\": \"read\", \"path\": \"pack.xlsx\", \"sheet\": \"Data\"}, {\"type\": \"write\", \"path\": \"pack.xlsx\", \"sheet\": \"%s\"}";
        assertThat(sandbox.failure(2, steps.formatted("data"))).contains("is read by", "another 'sheet'");
        String rows = sandbox.rows(steps.formatted("Copy"));
        assertThat(sheet("Copy")).isEqualTo(rows).isEqualTo(sheet("Data"));
    }

    @Test
    void libreOfficeCalculatesFromTheNewRows() throws IOException, InterruptedException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/soffice")), "LibreOffice is not installed");
        try (OutputStream file = Files.newOutputStream(sandbox.path(name))) {
            Workbook workbook = new Workbook(file, "Test", null);
            Worksheet sums = workbook.newWorksheet("Sums");
            Worksheet data = workbook.newWorksheet("Data");
            sums.formula(0, 0, "SUM(Data!B2:B3)");
            sums.formula(0, 1, "VLOOKUP(\"t\",Data!A1:B3,2,FALSE)");
            data.value(0, 0, "k");
            data.value(0, 1, "v");
            data.value(1, 1, 1);
            data.value(2, 1, 2);
            workbook.finish();
        }
        refresh(FIVE).succeeds();
        new ProcessBuilder(
                        "/usr/bin/soffice",
                        "--headless",
                        "-env:UserInstallation=" + sandbox.path("profile").toUri(),
                        "--convert-to",
                        "csv",
                        name)
                .directory(
                        Objects.requireNonNull(sandbox.path(name).getParent()).toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
        assertThat(sandbox.read("pack.csv").strip()).isEqualTo("150,50");
    }
}
