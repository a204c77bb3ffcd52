package dev.pintail.step.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.plan.Probe;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The same values give the same rows or the same question, whether the plan starts from the first rows or from all. */
class SizeIndependenceTest {
    private static final List<String> NUMBERS = List.of(
            "7",
            "7",
            "",
            ":",
            "1,200",
            "1.200",
            "1,20",
            "1.20",
            "0,5",
            "0.125",
            "1.234,50",
            "1,234.50",
            "1.250.000",
            "$25.000",
            "$3",
            "$ -",
            "120.-",
            "5.00 DR",
            "2.00 CR",
            "5.5e-27",
            "12345678901234567890",
            "x");
    private static final List<String> DATES = List.of(
            "2026-03-04",
            "",
            "03/04/2026",
            "13/04/2026",
            "04/13/2026",
            "26/01/05",
            "26/01/28",
            "25/12/65",
            "4.3.2026",
            "4.13.2026",
            "46197",
            "46197.5",
            "3 mars 2026",
            "3 lis 2026",
            "3 paź 2026",
            "2026-01-05 10:00 CST",
            "2026-07-05 10:00 CDT",
            "x");
    private static final List<String> NUMBER_OPTIONS =
            List.of("", "", "", ", 'decimal': '.'", ", 'decimal': ','", ", 'places': 3", ", 'debit': 'negative'");
    private static final List<String> DATE_OPTIONS =
            List.of("", "", ", 'dayfirst': true", ", 'format': ['%d/%m/%Y', '%d %b %Y']");

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 16));
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void paddingChangesNothing(int seed, @TempDir Path folder) {
        Random random = new Random(seed * 7919L);
        boolean numbers = seed % 2 == 0;
        List<String> values = IntStream.range(0, 4)
                .mapToObj(unused -> pick(random, numbers ? NUMBERS : DATES))
                .toList();
        String delimiter = pick(random, List.of(",", ";", "\t"));
        String steps = Sandbox.afterReading(
                "a.csv",
                Tables.json("{'type': '" + (numbers ? "convertnumbers" : "convertdates")
                        + "', 'fields': ['v'], 'errors': 'ignore'"
                        + pick(random, numbers ? NUMBER_OPTIONS : DATE_OPTIONS)
                        + "}, {'type': 'distinct', 'keys': ['v']}, {'type': 'cut', 'fields': ['v']}"));
        Sandbox sandbox = new Sandbox(folder);
        int rows = Probe.SAMPLE_ROWS + 100;
        List<String> outcomes = List.of("a", "a".repeat(120)).stream()
                .map(padding -> {
                    sandbox.lines("a.csv", "k" + delimiter + "v", rows, i -> {
                        int value = i == 0 ? 0 : i < Probe.SAMPLE_ROWS ? 1 : i < rows - 1 ? 2 : 3;
                        return padding + delimiter + '"' + values.get(value) + '"';
                    });
                    Sandbox.Call call = sandbox.run(steps);
                    return call.code() == 0 ? sandbox.result() : call.err();
                })
                .toList();
        assertThat(outcomes.get(1))
                .as(values + steps)
                .isEqualTo(outcomes.get(0))
                .matches("(?s)v\n.*|.*Column 'v' .*");
    }
}
