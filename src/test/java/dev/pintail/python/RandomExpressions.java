package dev.pintail.python;

import dev.pintail.diagnostic.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Well-typed expressions over the columns i, j (int), x, y (float), s, t (str) and d (ISO text), and rows for them. */
final class RandomExpressions {
    static final List<String> COLUMNS = List.of("i", "j", "x", "y", "s", "t", "d");
    private static final int ROWS = 25;
    private static final Pattern HOLE = Pattern.compile("<([A-Z]+)>");
    private static final Map<String, List<String>> GRAMMAR = new HashMap<>();

    private static final List<Object> INTEGERS =
            List.of(0L, 1L, -1L, 2L, -2L, 3L, 5L, 7L, -7L, 12L, 15L, 25L, 100L, -250L, 1234567L);
    private static final List<Object> HUGE_INTEGERS =
            List.of(Long.MAX_VALUE, Long.MIN_VALUE, (1L << 53) + 1, 3_037_000_500L);
    private static final List<Object> FLOATS = List.of(
            0.0,
            0.5,
            -0.5,
            1.5,
            2.5,
            -2.5,
            2.675,
            0.1,
            -0.125,
            1.005,
            3.0,
            -7.0,
            25.0,
            1000000.5,
            0.30000000000000004,
            1e-5,
            99.995);
    private static final List<Object> ODD_FLOATS =
            List.of(-0.0, 1e15, 1e16, 1e22, -1e300, Double.MIN_VALUE, Double.MAX_VALUE, 9007199254740992.0, 1e-300);
    private static final List<Object> TEXTS = List.of(
            "",
            " ",
            "a",
            "ab",
            "Brand_DE/x",
            " a b  c ",
            "a,b,,c",
            "o'neil SALE",
            "12",
            "-7",
            " 4_2 ",
            "1.5",
            "1e3",
            "007",
            "a\tb\n",
            "aaa",
            "Größe é",
            "x=1&id=42",
            "100%",
            "a.b@c.de",
            "{\"a\": 1, \"b\": [2.5, \"x\", null]}",
            "[\"a\", \"b\"]",
            "{\"a\": \"é\", \"a\": true}");
    private static final List<Object> ODD_TEXTS = List.of(
            "ß",
            "İi̇ıI",
            "ΟΔΟΣ Σ.",
            "😀 x😀",
            "\u00a0a\u2003",
            "\u001cx\u0085",
            "٤٢",
            "²½",
            "ǆﬁŉ",
            "e\u0301",
            "a\r\nb\u2028",
            "\\\"",
            "nan",
            "-inf",
            "+.5",
            "1__0",
            "ªⅷ",
            "[1,]",
            "\0a");
    private static final List<Object> DAYS =
            List.of("2026-01-05", "2024-02-29", "2021-01-03", "2026-12-31", "1969-07-20", "2023-02-29", "2026-3-1", "");

    static {
        String type = "";
        for (String line : Resources.text(RandomExpressions.class, "grammar.txt")
                .lines()
                .filter(each -> !each.isBlank() && !each.startsWith("#"))
                .toList()) {
            if (line.matches("[A-Z]+:")) {
                type = line.replace(":", "");
            } else {
                GRAMMAR.computeIfAbsent(type, unused -> new ArrayList<>())
                        .addAll(List.of(line.strip().split(" ;; ")));
            }
        }
    }

    record Sample(String expression, List<List<Object>> rows) {}

    private RandomExpressions() {}

    static Arbitrary<Sample> samples() {
        return Arbitraries.randomValue(random -> {
            boolean odd = random.nextInt(3) == 0;
            return new Sample(
                    fill("<ROOT>", 2 + random.nextInt(3), random),
                    IntStream.range(0, ROWS)
                            .mapToObj(row -> row(random, odd, row > 0))
                            .toList());
        });
    }

    private static String fill(String template, int depth, Random random) {
        return HOLE.matcher(template).replaceAll(hole -> {
            List<String> all = GRAMMAR.get(hole.group(1));
            List<String> leaves =
                    all.stream().filter(form -> !HOLE.matcher(form).find()).toList();
            List<String> forms = !leaves.isEmpty() && (depth <= 0 || random.nextInt(5) == 0) ? leaves : all;
            return Matcher.quoteReplacement(fill(forms.get(random.nextInt(forms.size())), depth - 1, random));
        });
    }

    private static List<Object> row(Random random, boolean odd, boolean gaps) {
        BiFunction<List<Object>, List<Object>, Object> pick = (usual, rare) -> {
            List<Object> from = odd && random.nextInt(3) == 0 ? rare : usual;
            return gaps && random.nextInt(12) == 0 ? null : from.get(random.nextInt(from.size()));
        };
        return Arrays.asList(
                pick.apply(INTEGERS, HUGE_INTEGERS),
                pick.apply(INTEGERS, INTEGERS),
                pick.apply(FLOATS, ODD_FLOATS),
                pick.apply(FLOATS, FLOATS),
                pick.apply(TEXTS, ODD_TEXTS),
                pick.apply(TEXTS, TEXTS),
                pick.apply(DAYS.subList(0, 6), DAYS));
    }
}
