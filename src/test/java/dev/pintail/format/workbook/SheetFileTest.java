package dev.pintail.format.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FileContent;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.csv.CsvScan;
import dev.pintail.format.csv.ScanSettings;
import dev.pintail.project.Port;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.preview.Preview;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SheetFileTest {
    private static final String SHOPS = "Shop|Sales\nNorth|10\nSouth|25";
    private static final String SHOPS_READ = "Shop, Sales\n\"North\", 10\n\"South\", 25\n";

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private static String read(String options) {
        return "{\"type\": \"read\", \"path\": \"a.xlsx\""
                + (options.isEmpty() ? "" : ", " + options.replace('\'', '"')) + "}";
    }

    private static XlsxBuilder book(String grid, String... merges) {
        return new XlsxBuilder().sheet("S", grid, merges);
    }

    private String rows(XlsxBuilder book, String options) {
        return sandbox.file("a.xlsx", book.bytes()).rows(read(options));
    }

    private String told(XlsxBuilder book, String options) {
        return sandbox.file("a.xlsx", book.bytes())
                .run(read(options))
                .succeeds()
                .err();
    }

    private String failure(XlsxBuilder book, String options) {
        return sandbox.file("a.xlsx", book.bytes()).failure(1, read(options));
    }

    private FileContent content() {
        return FileContent.of(new DataFile(sandbox.path("a.xlsx"), "a.xlsx"));
    }

    @Test
    void theSpellingOfTheXmlDoesNotMatter() {
        List<UnaryOperator<String>> spellings = List.of(
                xml -> xml.replaceAll("(<c) r=\"\\w+\"", "$1"),
                xml -> xml.replaceAll("(<row) r=\"\\w+\"", "$1"),
                xml -> xml.replace("<t>North</t>", "<r><t>No</t></r><r><t><![CDATA[rth]]></t></r><rPh><t>x</t></rPh>"),
                xml -> xml.replace("Target=\"worksheets", "Target=\"/xl/worksheets"),
                xml -> xml.replaceAll("<(v|t)>(\\d+|South)<", "<$1>\n  $2\n<"),
                xml -> xml.replace("><", ">\n  <").replace(">\n  <![", "><![").replace("]]>\n  <", "]]><"),
                xml -> xml.replace(XlsxBuilder.MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")
                        .replace(
                                "schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument"),
                xml -> xml.contains("xmlns=")
                        ? xml.replaceAll("<(/?)(?=\\w)", "<$1x:").replace("xmlns=", "xmlns:x=")
                        : xml,
                xml -> "\ufeff" + xml.replace('"', '\''));
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            List<UnaryOperator<String>> chosen =
                    spellings.stream().filter(unused -> random.nextBoolean()).toList();
            String separator = random.nextBoolean() ? "/" : "\\";
            sandbox.file(
                    "a.xlsx",
                    book(SHOPS)
                            .bytes(
                                    name -> name.replace("/", separator).replace("sheet1", "Sheet1"),
                                    xml -> chosen.stream()
                                            .reduce(xml, (text, change) -> change.apply(text), (a, b) -> b)));
            assertThat(SheetFile.firstRows(content(), ReadSettings.DEFAULT, 9))
                    .containsExactly(List.of("Shop", "Sales"), List.of("North", "10"), List.of("South", "25"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            110.00000000000001    | General         | false | 110
            0.30000000000000004   | General         | false | 0.3
            -1234.5699999999999   | 0.00            | false | -1234.57
            1.2345678901234501E+18 | General        | false | 1234567890123450000
            1234567890123456789   | General         | false | 1234567890123456789
            12.5                  | #,##0.00 USD    | false | 12.5
            7                     | 000             | false | 007
            12345678              | 00000-0000      | false | 01234-5678
            12345678              | 00000\\-0000    | false | 01234-5678
            501                   | [&lt;=99999]00000;00000\\-0000 | false | 00501
            5011234               | [&lt;=99999]00000;00000\\-0000 | false | 00501-1234
            1234567890            | 000\\.000\\.000\\-00 | false | 012.345.678-90
            123456                | 000             | false | 123456
            12                    | 000.000         | false | 12
            12                    | 00000 &quot;kg&quot; | false | 12
            46023                 | dd/mm/yyyy;@    | false | 2026-01-01
            44561                 | dd/mm/yyyy      | true  | 2026-01-01
            46023.749999999993    | d.m.yy h:mm:ss.000 | false | 2026-01-01 18:00:00
            1.5                   | [h]:mm:ss       | false | 36:00:00
            """)
    void aNumberIsWhatASpreadsheetShows(String stored, String format, boolean from1904, String shown) {
        XlsxBuilder book = book("<c s=\"1\"><v>" + stored + "</v></c>")
                .settings("<workbookPr date1904=\"" + from1904 + "\"/>")
                .part(
                        "styles",
                        "styleSheet",
                        "<numFmts><numFmt numFmtId=\"164\" formatCode=\"" + format + "\"/></numFmts>"
                                + "<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf numFmtId=\"164\"/></cellXfs>"
                                + "<dxfs><dxf><numFmt numFmtId=\"164\" formatCode=\"h\"/></dxf></dxfs>");
        sandbox.file("a.xlsx", book.bytes());
        assertThat(SheetFile.firstRows(content(), ReadSettings.DEFAULT, 1)).containsExactly(List.of(shown));
    }

    @Test
    void theFirstRowsAreAsTheyStandAndTheRestIsNotRead() {
        String rows = XlsxBuilder.rows("Report\n\n|<c t=\"s\"><v>0</v></c>|Sales\n|a|1\n|<c t=\"s\"><v>7</v></c>");
        XlsxBuilder book = new XlsxBuilder()
                .sheetXml("S", rows.replace("<row r=\"2\"></row>", ""))
                .part("sharedStrings", "sst", "<si><t>Sh_x006F_p</t></si>");
        assertThat(failure(book, "")).contains("a.xlsx", "B5");
        ReadSettings named = ReadSettings.DEFAULT.onSheet("S");
        assertThat(SheetFile.firstRows(content(), named, 3))
                .containsExactly(List.of("Report"), List.of(), List.of("", "Shop", "Sales"));
    }

    @Test
    void aSheetThatIsCutShortOrOutOfOrderIsRefused() {
        sandbox.file("a.xlsx", book(SHOPS).bytes(name -> name, xml -> xml.replaceFirst("<row r=\"3\".*", "")));
        assertThat(sandbox.failure(1, read(""))).contains("a.xlsx", "cut short");
        sandbox.file("a.xlsx", book(SHOPS).bytes(name -> name, xml -> xml.replace("r=\"3\"", "r=\"1\"")));
        assertThat(sandbox.failure(1, read(""))).contains("row 1 after row 2");
    }

    @Test
    void readsAWorkbookWithinAnArchive() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("a.xlsx"));
            zip.write(book(SHOPS).bytes());
        }
        assertThat(sandbox.file("a.zip", bytes.toByteArray()).rows("{\"type\": \"zipload\", \"path\": \"a.zip\"}"))
                .isEqualTo(SHOPS_READ);
    }

    @Test
    void mergedTextIsRepeatedAndANumberIsNot() {
        XlsxBuilder book = book("""
                Sales by shop
                Region|Shop|Sales|Rent
                North|a|10|7
                |b|20|7
                South||35|3
                |||
                West|c|closed|
                """, "A1:D1", "A3:A4", "D3:D4", "A5:B6", "C7:D7");
        assertThat(rows(book, "")).isEqualTo("""
                Region, Shop, Sales, Rent
                "North", "a", 10, 7
                "North", "b", 20, null
                "South", "South", 35, 3
                "West", "c", "closed", "closed"
                """);
    }

    @Test
    void theOnlyDefinedTableIsReadWithoutItsTotals() {
        XlsxBuilder book = book("some|loose|notes\n|Shop|Sales|x\n|North|10\n|South|25\n|Both|17.5\nsee|also")
                .table("Shops", "ref=\"B2:C5\" totalsRowCount=\"1\"");
        assertThat(told(book, "")).contains("table 'Shops'");
        assertThat(sandbox.result()).isEqualTo(SHOPS_READ);
        assertThat(rows(book, "'totals': 'data'")).contains("Both");
        assertThat(rows(book, "'range': 'B2:C3'")).isEqualTo("Shop, Sales\n\"North\", 10\n");
    }

    @Test
    void aTableIsChosenByItsName() {
        XlsxBuilder book = book("k|v\na|1\nb|2")
                .sheet("Two", "Shop|Sales||Rate\nNorth|10||0.5\nSouth|25")
                .table("Shops", "ref=\"A1:B3\"")
                .table("Rates", "ref=\"D1:D2\"");
        assertThat(rows(book, "'table': 'shops'")).isEqualTo(SHOPS_READ);
        assertThat(failure(book, "'sheet': 'Two'")).contains("'Shops', 'Rates'", "'table'");
        assertThat(failure(book, "'table': 'Shop'")).contains("no table 'Shop'", "'Shops', 'Rates'");
        assertThat(SheetFile.tables(content(), Optional.empty())).containsExactly("Shops", "Rates");
        assertThat(SheetFile.tables(content(), Optional.of("S"))).isEmpty();
    }

    @Test
    void rowsAppendedBelowADefinedTableAreNotLostUnasked() {
        XlsxBuilder book = book(SHOPS + "\nWest|4.5").table("Shops", "ref=\"A1:B3\"");
        assertThat(failure(book, "")).contains("row 4", "West", "'range'");
        assertThat(rows(book, "'table': 'Shops'")).isEqualTo(SHOPS_READ);
        assertThat(rows(book(SHOPS + "\nTotal|35").table("Shops", "ref=\"A1:B3\""), ""))
                .isEqualTo(SHOPS_READ);
    }

    @Test
    void aTableAroundImportedTextDoesNotPlaceTheHeader() {
        XlsxBuilder book = book("Column1|Column2\nStatement|\nAccount|Main\n\nSales by shop\n" + SHOPS)
                .table("Import", "ref=\"A1:B8\"", "Column1", "Column2");
        assertThat(failure(book, "")).contains("Shop, Sales", "line 6");
        assertThat(rows(book, "'skip': 5")).isEqualTo(SHOPS_READ);
    }

    @Test
    void aSheetOfContentsOrNotesIsPassedOver() {
        XlsxBuilder book = new XlsxBuilder()
                .sheet("Contents", "Table 1|Sales\nTable 2|Rents\nTable 3|Staff")
                .sheet("Data", SHOPS)
                .sheet("Source", "From the till");
        assertThat(told(book, "")).contains("'Data' was read").doesNotContainIgnoringCase("warning");
        assertThat(sandbox.result()).isEqualTo(SHOPS_READ);
    }

    @Test
    void asksWhereAnotherSheetMayHoldTheRows() {
        XlsxBuilder months = new XlsxBuilder().sheet("Jan", SHOPS).sheet("Feb", "February\nShop|Sales\nWest|3");
        assertThat(failure(months, "")).contains("'Jan' and 'Feb' have the same columns", "'sheet'");
        assertThat(rows(months, "'sheet': 'Jan'")).isEqualTo(SHOPS_READ);
        assertThat(failure(book("Account|Main\nPeriod|March").sheet("Data", SHOPS + "\nWest|3".repeat(9)), ""))
                .contains("'Data' has far more rows");
        assertThat(told(book(SHOPS).sheet("Rates", "Code|Rate\nEUR|1"), "")).contains("'S' was read");
    }

    @ParameterizedTest
    @CsvSource({"<c><f>B2*2</f><v/></c>", "<c><f>B2*2</f></c>", "<c><f>B2*2</f><v>0</v></c>"})
    void aFormulaThatWasNeverCalculatedStopsTheRun(String cell) {
        XlsxBuilder book = book("Shop|Sales\nNorth|10\nSouth|" + cell).settings("<calcPr fullCalcOnLoad=\"1\"/>");
        assertThat(failure(book, "")).contains("1 formula (B3) saved without a result", "'errors'");
        assertThat(told(book, "'errors': 'raise'")).contains("B3", "None");
        assertThat(sandbox.result()).endsWith("\"South\", null\n");
    }

    @Test
    void aFormulaMayGiveZeroOrNothingAndOneOutsideTheDataNeedsNoResult() {
        XlsxBuilder book = book("""
                Shop|Sales
                North|<c><f>1-1</f><v>0</v></c>
                South|<c t="str"><f>""</f><v></v></c>
                West|<c><f>1+1</f><v>2</v></c>
                Total|<c><f>SUM(B2:B4)</f></c>
                """).settings("<calcPr fullCalcOnLoad=\"1\"/>");
        assertThat(rows(book, "")).isEqualTo("Shop, Sales\n\"North\", 0\n\"South\", null\n\"West\", 2\n");
    }

    @Test
    void errorsAndHiddenRowsAreTold() {
        String rows = XlsxBuilder.rows(SHOPS + "\nWest|<c t=\"e\"><f>1/0</f><v>#DIV/0!</v></c>");
        assertThat(told(new XlsxBuilder().sheetXml("S", rows.replace("r=\"3\"", "r=\"3\" hidden=\"1\"")), ""))
                .contains("1 cell (B4) with an error", "1 hidden row (row 3)");
        assertThat(sandbox.result()).isEqualTo(SHOPS_READ + "\"West\", null\n");
    }

    @Test
    void aSheetThatIsParsedOnceGivesTheSameRowsInEveryPass(@TempDir Path own) {
        String grid = "Shop|Sales\n"
                + IntStream.range(0, 2000)
                        .mapToObj(i -> (i == 1501 ? "" : "s" + i) + "|" + (i * 7919 % 1009))
                        .collect(Collectors.joining("\n"));
        Sandbox sandbox = new Sandbox(own)
                .file(
                        "in.xlsx",
                        new XlsxBuilder().sheet("Data", grid, "A1502:A1503").bytes());
        String streamed = sandbox.rows(Sandbox.afterReading("in.xlsx", ""));
        CsvScan.Settings usual = CsvScan.Settings.current();
        try {
            ScanSettings.use(1024, 2);
            assertThat(sandbox.rows(Sandbox.afterReading("in.xlsx", "")))
                    .isEqualTo(streamed)
                    .contains("s1999")
                    .doesNotContain("null");
        } finally {
            CsvScan.Settings.use(usual);
        }
    }

    @Test
    void aFirstLookAtALargeSheetWaitsOnlyForItsStart(@TempDir Path own) {
        Random random = new Random(1);
        String grid = "Code|Note\n"
                + IntStream.range(0, 45_000)
                        .mapToObj(i -> "c" + random.nextLong() + "|n" + random.nextLong())
                        .collect(Collectors.joining("\n"));
        ProjectDocument document = new Sandbox(own)
                .file("in.xlsx", new XlsxBuilder().sheet("Data", grid).bytes())
                .project(Sandbox.afterReading("in.xlsx", ""));
        try (Workspace workspace = new Workspace()) {
            assertThat(rows(workspace.previewSample(document, new TaskMonitor())))
                    .isEqualTo(10_000);
            assertThat(rows(workspace.previewAll(document, new TaskMonitor()))).isEqualTo(45_000);
            assertThat(rows(workspace.previewSample(document, new TaskMonitor())))
                    .isEqualTo(45_000);
        }
    }

    private static long rows(Preview preview) {
        return preview.view(Port.main("in")).orElseThrow().count();
    }
}
