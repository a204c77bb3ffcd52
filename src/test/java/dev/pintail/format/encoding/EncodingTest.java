package dev.pintail.format.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintail.Sandbox;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
    private static final String READ = "{\"type\": \"read\", \"path\": \"a.csv\"}";

    @TempDir
    Path folder;

    private static String statement(String payees) {
        return Arrays.stream(payees.split("/"))
                .map(payee -> "01.03.2026;" + payee + ";-12,50\r\n02.03.2026;Card payment;-3,00\r\n")
                .collect(Collectors.joining("", "Date;Payee;Amount\r\n", ""));
    }

    private Encoding detect(byte[] bytes, long tested) throws IOException {
        Path file = Files.write(folder.resolve("a.csv"), bytes);
        return Encoding.of(FileContent.of(new DataFile(file, "a.csv")), Optional.empty(), tested);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            windows-1252 | Müller
            windows-1252 | £12.50/£7.00/£1200
            windows-1252 | 12 €
            windows-1252 | NESTLÉ®/GEBÜHR/MÜLLER
            windows-1252 | McDonald’s/Rent – March
            windows-1252 | BÄCKEREI MÜLLER/ÜBERWEISUNG
            windows-1252 | PRÉLÈVEMENT/SOCIÉTÉ GÉNÉRALE
            windows-1252 | Prélèvement/Débit
            windows-1252 | José García/Peña/São Paulo
            windows-1252 | Malmö/Tromsø/Århus
            windows-1250 | Łódź/Opłata za przelew/Księgarnia Świat/Żabka
            windows-1250 | Příchozí platba/Výběr z bankomatu/Žďár nad Sázavou
            windows-1251 | Оплата услуг/Москва
            windows-1253 | Πληρωμή λογαριασμού/Αθήνα
            windows-1254 | Alışveriş/Maaş ödemesi/Doğalgaz faturası
            windows-31j  | 振込手数料/㈱山田商店/コンビニ
            GBK          | 转账/北京超市/工资收入
            Big5         | 轉帳/台北市/薪資收入
            EUC-KR       | 계좌이체/서울/급여
            """)
    void readsWithoutAQuestion(String charset, String payees) throws IOException {
        byte[] bytes = statement(payees).getBytes(Charset.forName(charset));
        assertThat(new String(bytes, detect(bytes, Long.MAX_VALUE).charset())).isEqualTo(statement(payees));
    }

    @ParameterizedTest
    @CsvSource({
        "KOI8-R, Оплата услуг",
        "IBM850, Gebühr/Überweisung/Köln",
        "windows-1251, ОПЛАТА УСЛУГ/МОСКВА/ПЕРЕВОД С КАРТЫ",
        "windows-1250, Győr"
    })
    void asksWithAWordInEachReading(String charset, String payees) {
        byte[] bytes = statement(payees).getBytes(Charset.forName(charset));
        Diagnostic question = catchThrowableOfType(DiagnosticException.class, () -> detect(bytes, Long.MAX_VALUE))
                .diagnostics()
                .get(0);
        assertThat(question.fixes()).hasSizeGreaterThan(1).anySatisfy(fix -> {
            assertThat(new String(bytes, Encoding.named(fix.value().toString())))
                    .isEqualTo(statement(payees));
            assertThat(payees).contains(fix.label().split("'", -1)[1]);
            assertThat(question.message()).contains(fix.label());
        });
    }

    @Test
    void theWordsFurtherDownCountHoweverFewBytesAreTested() throws IOException {
        String text = statement("д.5/" + "Card/".repeat(40_000) + "Оплата услуг/Москва");
        assertThat(detect(text.getBytes(Charset.forName("windows-1251")), 1).charset())
                .hasToString("windows-1251");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 40_000})
    void theFirstByteThatIsNotAsciiMayComeLate(int rows) {
        String text = statement("Card/".repeat(rows) + "Оплата услуг/Москва");
        Sandbox sandbox = new Sandbox(folder).file("a.csv", text.getBytes(Charset.forName("windows-1251")));
        assertThat(sandbox.rows(READ + ", {\"type\": \"selecteq\", \"field\": \"Payee\", \"value\": \"Москва\"}"))
                .contains("Москва");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 40_000})
    void aFileThatMixesUtf8WithAnotherEncodingIsRefused(int rows) {
        String utf8 = new String("Köln".getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        String text = statement("Müller/Gebühr/Währung/Empfänger/" + "Card/".repeat(rows) + utf8);
        assertThat(new Sandbox(folder)
                        .file("a.csv", text.getBytes(StandardCharsets.ISO_8859_1))
                        .failure(1, READ))
                .contains("line 2", "mixes two encodings");
    }
}
