package dev.pintail.format.csv;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Delimited text whose cells need all that a reader and a writer can do. */
public final class AwkwardText {
    private static final List<String> PARTS = List.of(
            "a",
            "Shoes",
            "twelve bytes",
            "thirteen byte",
            "a rather longer stretch of text",
            "7",
            "-1.5",
            " ",
            ",",
            ";",
            "\t",
            "\"",
            "\"\"",
            "\n",
            "\r\n",
            "#",
            "é",
            "日本語",
            "😀",
            "=",
            "@",
            "(",
            "\\",
            "'",
            "\u0001");

    private final Random random;
    private final char delimiter;

    public AwkwardText(long seed, char delimiter) {
        this.random = new Random(seed);
        this.delimiter = delimiter;
    }

    /** With the columns id, key, a and b. Stretches of plain rows lie between the others. */
    public String file(int rows, String lineEnd) {
        StringBuilder text = new StringBuilder("id,key,a,b".replace(',', delimiter));
        for (int row = 0; row < rows; row++) {
            boolean plain = row < 600 || row / 3000 % 2 == 1 || row == rows - 1;
            text.append(lineEnd).append(row).append(delimiter).append('k').append(random.nextInt(50));
            for (int column = 0; column < 2; column++) {
                text.append(delimiter).append(plain ? "plain text number " + random.nextInt(1000) : cell());
            }
        }
        return text + (random.nextBoolean() ? "" : lineEnd.repeat(1 + random.nextInt(3)));
    }

    private String cell() {
        String text = Stream.generate(() -> PARTS.get(random.nextInt(PARTS.size())))
                .limit(random.nextInt(5))
                .collect(Collectors.joining());
        boolean inches = text.matches("(?s)[a-z].*");
        boolean bare = text.chars().noneMatch(c -> c == delimiter || c == '\n' || (c == '"' && !inches));
        return bare && random.nextInt(4) > 0 ? text : '"' + text.replace("\"", "\"\"") + '"';
    }
}
