package dev.pintail.step.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small files in the shapes that banks, shops and statistics offices give theirs. A tilde ends a line. */
class LayoutTest {
    @TempDir
    Path folder;

    private static String read(String options) {
        return "{\"type\": \"read\", \"path\": \"a.csv\"" + (options.isEmpty() ? "" : ", " + options.replace('\'', '"'))
                + "}";
    }

    private Sandbox file(String text) {
        return new Sandbox(folder).file("a.csv", text.replace('~', '\n'));
    }

    /** The names, then each row's first cell. */
    private static String outline(Sandbox sandbox, String options) {
        sandbox.run(read(options)).succeeds();
        return String.join("/", sandbox.resultRecords().get(0).keySet()) + ": "
                + sandbox.resultRecords().stream()
                        .map(row -> String.valueOf(row.values().iterator().next()))
                        .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Region,2025,,2026,~,Units,Sales,Units,Sales~N,1,10,2,20~S,3,35,4,45~      | Region/2025 Units/2025 Sales/2026 Units/2026 Sales: N S
            ,Men,,Women,~Age,Count,Share,Count,Share~young,1,10,2,20~old,3,35,4,45~   | Age/Men Count/Men Share/Women Count/Women Share: young old
            Town,Year~,2024~Ash,7271~Elm,6327~Oak,10646~                              | Town/Year 2024: Ash Elm Oak
            Year,Oil,Gas~,($/bbl),($/mmbtu)~2024,80.5,2.2~2025,70.25,3.5~             | Year/Oil/Gas: 2024 2025
            Item,Weight,Price~,kg,EUR~a,80.5,2.2~b,70.25,3.5~                         | Item/Weight/Price: a b
            Account,1234,,~Date,Text,Amount,Balance~1.3.2026,a,5,5~2.3.2026,b,7,12~   | Date/Text/Amount/Balance: 1.3.2026 2.3.2026
            Date,Text,Amount~0049XXXX4939~1/3/2026,a,5~2/3/2026,b,7~                  | Date/Text/Amount: 1/3/2026 2/3/2026
            Age,0,1,2,3~Ash,5,9,14,3~Elm,8,2,6,31~                                    | Age/0/1/2/3: Ash Elm
            k,v~a,pending~b,2~c,7~                                                    | k/v: a b c
            Order,Coupon,Quantity~1001,SPRING,1~1002,WELCOME,1~1003,,2~               | Order/Coupon/Quantity: 1001 1002 1003
            k,v~a,10~b,20~c,30~                                                       | k/v: a b c
            k,n,v~a,110,1.5~b,230,2.25~North total,340,3.75~c,7,1~d,9,4~South total,16,5~ | k/n/v: a b c d
            k,n,v~Total,347,4.75~a,110,1.5~b,230,2.25~c,7,1~                          | k/n/v: a b c
            k,n,rate~a,110,11.0~b,230,5.8~c,351,3.9~All campaigns,691,4.9~            | k/n/rate: a b c
            d,k,n,v~1.1.2026,a,11,5~1.1.2026,b,23,2~1.1.2026,Total,34,7~2.1.2026,a,4,1~2.1.2026,b,9,3~2.1.2026,Total,13,4~ | d/k/n/v: 1.1.2026 1.1.2026 2.1.2026 2.1.2026
            Device,Word,Clicks~Phone,a,3~Tablet,b,4~Phone,Total: Video,90~Tablet,Total: Search,8~ | Device/Word/Clicks: Phone Tablet
            Date,Text,Amount~1/3/2026,a,5~2/3/2026,b,7~Transactions Total,,99~        | Date/Text/Amount: 1/3/2026 2/3/2026
            Date,Text,Amount~1/3/2026,a,5~2/3/2026,b,7~Balance at end of period,,99~  | Date/Text/Amount: 1/3/2026 2/3/2026
            Date,Text,Amount~Opening balance,,99~1/3/2026,a,5~2/3/2026,b,7~           | Date/Text/Amount: 1/3/2026 2/3/2026
            Date,Text,Amount~1/3/2026,a,5~2/3/2026,b,7~3/3/2026,Total,45~             | Date/Text/Amount: 1/3/2026 2/3/2026 3/3/2026
            Town,People~Ash,7271~Elm,6327~Oak,10646~________,~ns : not significant,~  | Town/People: Ash Elm Oak
            k,v,share~a,120,20%~b,300,50%~c,180,30%~Overall,600,100%~                 | k/v/share: a b c
            Date,Text,Amount~,Opening balance,99~1/3/2026,a,5~2/3/2026,b,7~,Closing balance,111~ | Date/Text/Amount: 1/3/2026 2/3/2026
            k;v~-----+---~a;5~b;7~(2 rows)~                                           | k/v: a b
            Name,Team,Amount~Ann,Red,5~Bob,Red,8~~Cy,Blue,TBD~Di,Blue,9~Ed,Blue,21~   | Name/Team/Amount: Ann Bob Cy Di Ed
            Region,Sales,,,~,2025,,2026,~,H1,H2,H1,H2~N,1,10,2,20~S,5,13,7,29~        | Region/Sales 2025 H1/Sales 2025 H2/Sales 2026 H1/Sales 2026 H2: N S
            Title,Prices~CDID,X1AB~Unit,%~Release date,18-11-2026~2023,5.7~2024,3.1~  | Title/Prices: 2023 2024
            Video,Title,Views,Duration~Total,,990,0:00:21~x1,a,40,0:00:30~x2,b,7,0:01:02~ | Video/Title/Views/Duration: x1 x2
            k,v~a,$ -~b,$1.50~c,$7.00~                                                | k/v: a b c
            State,Jobs,Pay~Ash,(D),(D)~Elm,12,40~Oak,7,19~                            | State/Jobs/Pay: Ash Elm Oak
            k,v~a,5~b,7~Source: the survey,~~In euros,~~Note: net of tax,~            | k/v: a b
            a,b,c~1,x,2.5~2,y~3,z,7~                                                  | a/b/c: 1 2 3
            Date,Amount,Unit~1/3/2026,"-12.50"\t,HKD~2/3/2026,"1,500.00"\t,HKD~       | Date/Amount/Unit: 1/3/2026 2/3/2026
            d,k,Out,In~1/3/2026,a,8,~2/3/2026,b,,70~3/3/2026,Total fees,2,~    | d/k/Out/In: 1/3/2026 2/3/2026 3/3/2026
            """)
    void readsWithoutAQuestion(String text, String expected) {
        assertThat(outline(file(text), "")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2026-01-05,SHOP,12.10,,87.90~2026-01-06,PAY,,500.00,587.90~        | 1 | 'header': false        | column_1/column_2/column_3/column_4/column_5: 2026-01-05 2026-01-06
            k,1.5,7.5~a,2.5,3~b,4,9~                                           | 1 | 'header': true         | k/1.5/7.5: a b
            k,Cost,Clicks~Key,Spend so far,Taps~a,2.5,3~b,4,9~                 | 2 | 'header_rows': 2       | k Key/Cost Spend so far/Clicks Taps: a b
            Title,Prices~Code,X1AB~Unit,%~Notes,~2023,5.7~2024,3.1~2025,2.2~   | 5 | 'skip': 4, 'header': false | column_1/column_2: 2023 2024 2025
            k,n,rank~a,110,11.0~b,230,5.8~c,351,3.9~Yekun,691,4.9~             | 5 | 'totals': 'aside'      | k/n/rank: a b c
            k,n,v~Land,11070,11310~E,4130,4220~W,6940,7090~a,1210,1250~b,2920,2970~c,3175,3200~d,3765,3890~ | 2 | 'totals': 'aside' | k/n/v: a b c d
            k,n,v~E,4131,73.5~a,1210,12.25~b,2921,61.25~W,6943,17~c,3175,9.5~d,3768,7.5~ | 2 | 'totals': 'aside' | k/n/v: a b c d
            k,n,v~a,10,1.5~b,20,2.5~Total - Brand DE,7,9.25~                   | 4 | 'totals': 'data'       | k/n/v: a b Total - Brand DE
            d,k,Cost,Owed~1/3/2026,a,8,4~2/3/2026,b,7,-3.5~3/3/2026,c,2,1~4/3/2026,Total balance, ,5~4/3/2026,Total balance, ,-3.5~ | 5 | 'totals': 'aside' | d/k/Cost/Owed: 1/3/2026 2/3/2026 3/3/2026
            k,n,v~a,10,1.5~Total assets,7,9.25~b,20,2.5~                       | 3 | 'totals': 'aside'      | k/n/v: a b
            Date,Text,Amount~1/3/2026,a,5~2/3/2026,b,7~~3/3/2026,Closing balance,99~ | 5 | 'totals': 'aside' | Date/Text/Amount: 1/3/2026 2/3/2026
            k,n,v~a,1100,1500~b,2300,2250~Total,3400,3750~c,3000,750~d,400,3000~Total,3400,3750~ | 4 | 'table': 0 | k/n/v: a b c d
            d,k,Clicks,v~1/3/2026,a,4,5.5~2/3/2026,b,9,7.25~3/3/2026,c,2,1~,Net,,13.75~,VAT,,2.75~,Gross,,16.5~ | 5 | 'totals': 'aside' | d/k/Clicks/v: 1/3/2026 2/3/2026 3/3/2026
            d,k,v~,,99~1/3/2026,a,5.5~2/3/2026,b,7.25~3/3/2026,c,1~            | 2 | 'totals': 'aside'      | d/k/v: 1/3/2026 2/3/2026 3/3/2026
            Brand,n,v~Shell,120,4500.10~BP,98,3900.25~Esso,77,2100~Total,64,1800.40~ | 5 | 'totals': 'data' | Brand/n/v: Shell BP Esso Total
            Ann,active~Bob,retired~Cy,active~                                  | 1 | 'header': false        | column_1/column_2: Ann Bob Cy
            Ann,ann@example.org~Bob,bob@example.org~                           | 1 | 'header': false        | column_1/column_2: Ann Bob
            d,k,v~1/3/2026,a,5.5~2/3/2026,",7.25~3/3/2026,",1~4/3/2026,b,2~    | 3 | 'quote': '^'           | d/k/v: 1/3/2026 2/3/2026 3/3/2026 4/3/2026
            d,k,v~1/3/2026,EUR,5.5~2/3/2026,USD,7.25~3/3/2026,EUR,1~,EUR,6.5~,USD,7.25~ | 5 | 'totals': 'aside' | d/k/v: 1/3/2026 2/3/2026 3/3/2026
            id,name,cost,clicks~1,a,10.50,3~2,b,7.25,4~3,c,12                  | 4 | 'short_rows': 'pad'    | id/name/cost/clicks: 1 2 3
            id,note,cost~1,a,10.50~2,first half~second half,7.25~3,c,12~       | 3 | 'short_rows': 'pad'    | id/note/cost: 1 2 second half 3
            id,city,name,cost~1,Bonn,a,10.50~2,b,7.25~3,Ulm,c,12~              | 3 | 'short_rows': 'pad'    | id/city/name/cost: 1 2 3
            """)
    void asksAndTakesTheAnswer(String text, int line, String answer, String expected) {
        Sandbox sandbox = file(text);
        assertThat(sandbox.failure(1, read("")))
                .contains("a.csv", answer.substring(0, answer.indexOf(':')))
                .containsPattern("lines?,? (\\d+ (and|to) )?" + line + "\\b|line " + line);
        assertThat(outline(sandbox, answer)).isEqualTo(expected);
    }

    @Test
    void titlesAreTheSameWhetherDetectedOrSkipped() {
        Sandbox sandbox = file("Report;;~\"March; 2026\";;~;;~k;n;v~a;1;2~");
        String titles = ", {\"type\": \"addfieldx\", \"field\": \"t\", \"expression\": \"meta['title_lines']\"}";
        assertThat(sandbox.rows(read("") + titles))
                .contains("\"Report\"", "\"March; 2026\"")
                .isEqualTo(sandbox.rows(read("'skip': 3") + titles));
    }

    @Test
    void setsUnlabelledSubtotalsAsideAllTheWayDown() {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("k,n,v~");
        for (int group = 0; group < 800; group++) {
            long[][] rows = IntStream.range(0, 3)
                    .mapToObj(i -> new long[] {100 + random.nextInt(9000), 100 + random.nextInt(9000)})
                    .toArray(long[][]::new);
            text.append("group," + (rows[0][0] + rows[1][0] + rows[2][0]) + "," + (rows[0][1] + rows[1][1] + rows[2][1])
                    + "~");
            IntStream.range(0, 3).forEach(i -> text.append("row," + rows[i][0] + "," + rows[i][1] + "~"));
        }
        Sandbox sandbox = file(text.toString());
        assertThat(sandbox.failure(1, read(""))).contains("line 2", "'totals'");
        assertThat(outline(sandbox, "'totals': 'aside'")).isEqualTo("k/n/v:" + " row".repeat(2400));
    }

    @Test
    void keepsEveryRowBelowASubtotal() {
        Random random = new Random(2);
        StringBuilder text = new StringBuilder("k,Clicks,v~");
        for (int group = 0; group < 60; group++) {
            int[] clicks = random.ints(50, 10, 900).toArray();
            int[] cost = random.ints(50, 10, 90_000).toArray();
            text.append("group," + IntStream.of(clicks).sum() + ","
                    + IntStream.of(cost).sum() + "~");
            IntStream.range(0, 50).forEach(i -> text.append("row," + clicks[i] + "," + cost[i] + "~"));
        }
        Sandbox sandbox = file(text.toString());
        assertThat(outline(sandbox, "'totals': 'aside'")).isEqualTo("k/Clicks/v:" + " row".repeat(3000));
        assertThat(sandbox.run(read("'totals': 'aside'")).err()).doesNotContain("warning");
    }

    @Test
    void aTableOfTextAboveOneOfNumbersHasItsOwnHeader() {
        Sandbox sandbox = file("City,Country~Bonn,DE~Lyon,FR~~Spend~Campaign,Cost~a,5~b,7~");
        assertThat(outline(sandbox, "'table': 1")).isEqualTo("City/Country: Bonn Lyon");
    }

    @Test
    void aReportWithNoRowsHasATotalOfZero() {
        assertThat(file("k,n,v~Total,0,0.00~").rows(read(""))).isEmpty();
    }

    @Test
    void rarelyTakesRandomAmountsForSums() {
        int asked = 0;
        int tables = Integer.getInteger("rounds", 150);
        for (int seed = 0; seed < tables; seed++) {
            Random random = new Random(seed * 7919L);
            int columns = 1 + random.nextInt(4);
            double spread = 0.5 + 2 * random.nextDouble();
            double usual = Math.pow(10, 3 * random.nextDouble());
            Sandbox sandbox = new Sandbox(folder)
                    .lines(
                            "a.csv",
                            "name" + ",cost".repeat(columns),
                            4 + random.nextInt(random.nextBoolean() ? 20 : 1500),
                            row -> {
                                double size = usual * Math.exp(spread * random.nextGaussian());
                                return IntStream.range(0, columns)
                                        .mapToObj(i -> String.format(
                                                Locale.ROOT,
                                                i == 1 ? "%.2f" : "%.0f",
                                                size * (i + 1) * (0.5 + random.nextDouble())))
                                        .collect(Collectors.joining(",", "item " + row + ",", ""));
                            });
            sandbox.project(read(""));
            asked += sandbox.call("check").code() == 0 ? 0 : 1;
        }
        assertThat(asked).isLessThanOrEqualTo(tables / 100);
    }
}
