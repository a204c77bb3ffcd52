package dev.pintail.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.DiagnosticException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A skim's pieces hold just the cells that the parser of a survey finds. */
class PieceTest {
    @TempDir
    Path folder;

    private Content content(byte[] bytes) {
        return Content.of(new DataFile(new Sandbox(folder).file("a.csv", bytes).path("a.csv"), "a.csv"));
    }

    private static Optional<List<List<String>>> skimmed(Content content) {
        Skimming file = new Skimming(DelimitedFile.glance(content, Reading.DEFAULT), Optional::empty);
        List<List<String>> rows = new ArrayList<>();
        try (Skim skim = file.open()) {
            for (Piece piece = skim.newPiece(); skim.next(piece); ) {
                assertThat(piece.firstRow()).isEqualTo(rows.size());
                IntStream.range(0, piece.rows()).forEach(row -> rows.add(new ArrayList<>()));
                long[] cells = new long[piece.rows() + 1];
                for (int column = 0; column < 4 && piece.rows() > 0; column++) {
                    piece.locate(column, 0, piece.rows(), cells);
                    for (int row = 0; row < piece.rows(); row++) {
                        rows.get((int) piece.firstRow() + row)
                                .add(StandardCharsets.UTF_8
                                        .decode(piece.bytes.slice((int) cells[row], (int) (cells[row] >> 32)))
                                        .toString());
                    }
                }
            }
        } catch (Skim.Odd e) {
            assertThat(file.receipt()).isEmpty();
            return Optional.empty();
        }
        DelimitedFile surveyed = DelimitedFile.survey(content, Reading.DEFAULT);
        assertThat(surveyed.clean()).isTrue();
        assertThat(file.receipt()).contains(surveyed.table().receipt());
        List<List<Object>> parsed = new ArrayList<>();
        surveyed.rows((line, cells) -> parsed.add(List.of(cells)));
        assertThat(rows.equals(parsed)).isTrue();
        return Optional.of(rows);
    }

    @ParameterizedTest
    @CsvSource({"1, 44, false", "2, 59, true", "3, 9, false"})
    void cutAwkwardCellsAcrossTheirEnds(long seed, int delimiter, boolean crlf) {
        String text = new AwkwardText(seed, (char) delimiter).file(70_000, crlf ? "\r\n" : "\n");

        assertThat(skimmed(content(text.getBytes(StandardCharsets.UTF_8))).map(List::size))
                .contains(70_000);
    }

    @Test
    void passADamagedFileOnlyIfTheParserAgrees() {
        Random random = new Random(Long.getLong("seed", 1));
        byte[] damage = {'"', ',', '\n', '\r', ' ', 'x', 0, (byte) 0xc3, (byte) 0xa9, (byte) 0xff};
        int rounds = Integer.getInteger("rounds", 300);
        int passed = 0;
        for (int round = 0; round < rounds; round++) {
            byte[] bytes = new AwkwardText(random.nextLong(), ',')
                    .file(640, random.nextBoolean() ? "\r\n" : "\n")
                    .getBytes(StandardCharsets.UTF_8);
            bytes[bytes.length - 1 - random.nextInt(900)] = damage[random.nextInt(damage.length)];
            try {
                passed += skimmed(content(bytes)).isPresent() ? 1 : 0;
            } catch (DiagnosticException asksAtTheStart) {
                assertThatThrownBy(() -> DelimitedFile.glance(content(bytes), Reading.DEFAULT))
                        .isInstanceOf(DiagnosticException.class);
            }
        }
        assertThat(passed).isBetween(rounds / 10, rounds * 9 / 10);
    }

    @Test
    void leaveARecordThatFitsInNoneToTheSurvey() {
        String text = new AwkwardText(1, ',').file(700, "\n").strip() + "\n1,k,a," + "x".repeat(Piece.BYTES) + "\n";

        assertThat(skimmed(content(text.getBytes(StandardCharsets.UTF_8)))).isEmpty();
    }
}
