package dev.pintail.workspace.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowPairingTest {
    private static List<List<String>> rows(String text) {
        return Stream.of(text.split(" / ")).map(row -> List.of(row.split(" "))).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a x 1 1 / a y 2 2 / b x 3 3 / b y 4 4 | b x 5 5 / b y 6 6     | [2, 3]
            a 1 / b 2                             | z 9 / b 3 / a 1       | [-1, 1, 0]
            a 1 / a 1                             | a 1 / a 1 / a 1       | [0, 1, -1]
            1 / 2                                 | 10 / 20               | [0, 1]
            a x 1 / b x 2 / c x 3                 | a x 1 / d x 4         | [0, -1]
            """)
    void aRowIsKnownByTheCellsThatSetItApart(String before, String after, String partners) {
        assertThat(Arrays.toString(RowPairing.of(rows(before), rows(after)))).isEqualTo(partners);
    }
}
