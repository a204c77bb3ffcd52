package dev.pintail.function.nexla;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class NexlaFunctionsTest {
    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder).file("in.csv", "ip\n203.0.113.9\n");
    }

    private static String computing(String expression) {
        return Sandbox.afterReading(
                "in.csv",
                "{\"type\": \"convertx\", \"field\": \"ip\", \"expression\": " + Json.oneLine(expression) + "}");
    }

    private String valueOf(String expression) {
        return Tables.line(sandbox.rows(computing(expression))).substring("ip / ".length());
    }

    static Stream<Named<NexlaFunction>> withExamples() {
        return NexlaFunctions.all().stream()
                .filter(function -> !function.example().isEmpty())
                .map(function -> Named.of(function.name(), function));
    }

    @ParameterizedTest
    @MethodSource("withExamples")
    void givesItsExampleInAnExpressionAndInTheInterpreter(NexlaFunction function) {
        String call = "nexla_fn.call('" + function.name() + "', " + function.example() + ")";
        String expected = sandbox.rows(computing(function.result()));
        assertThat(sandbox.rows(computing(call))).isEqualTo(expected);
        String code = "def transform(input, metadata):\n    while True:\n        return {'ip': " + call + "}";
        assertThat(sandbox.rows(Sandbox.afterReading(
                        "in.csv", "{\"type\": \"transform\", \"code\": " + Json.oneLine(code) + "}")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            'stringHash', 'md5', None => null
            'VINDetection', 'manufacturer', '000ZZZ1JZ3W386752' => null
            'VINDetection', 'year', '1HGCM82633A004352' => 2003
            'VINDetection', 'year', '5YJ3E1EA7KF317000' => 2019
            'VINDetection', 'country', 'JTDKB20U793512345' => 'Japan'
            'iso8601FromString', 'March 4, 2026 3:05 PM' => '2026-03-04T15:05:00Z'
            'iso8601FromString', '04/04/2026' => '2026-04-04T00:00:00Z'
            'convertTimeZone', 'America/New_York', 'UTC', '2026-07-01 12:00:00' => '2026-07-01T16:00:00Z'
            'timestampDifference', 'h', '2026-03-01T00:00:00+02:00', '2026-03-01T00:59:00Z' => 2
            'bucket', 27 => 20
            'extractDate', 'yyyy-MM-dd', '09/08/2017' => '2017-09-08'
            """)
    void gives(String arguments, String expected) {
        assertThat(valueOf("nexla_fn.call(" + arguments + ")")).isEqualTo(expected);
    }

    @Test
    void aDateThatCanBeReadTwoWaysFailsTheRow() {
        assertThat(sandbox.failure(1, computing("nexla_fn.call('iso8601FromString', '03/04/2026')")))
                .contains("03/04/2026", "line 2");
        assertThat(sandbox.failure(1, computing("nexla_fn.call('extractDate', 'yyyy', '25/04/2026')")))
                .contains("does not start with a month");
    }

    @Test
    void placesComeFromTheProjectsDatabase() {
        String everything =
                "[nexla_fn.call('GeoDetection', part, {ip}) for part in ('city', 'region_code', 'lattitude', 'dma', 'postal')]";
        assertThat(sandbox.failure(1, computing(everything))).contains("geo_database", "GeoLite2");
        sandbox.settings("\"geo_database\": \"city.mmdb\"")
                .file(
                        "city.mmdb",
                        GeoFile.of(
                                203 << 16 | 113,
                                Map.of(
                                        "city",
                                        Map.of("names", Map.of("en", "Zürich")),
                                        "subdivisions",
                                        List.of(Map.of("iso_code", "ZH")),
                                        "location",
                                        Map.of("latitude", 47.37, "metro_code", (short) 501))));
        assertThat(valueOf(everything)).isEqualTo("['Zürich', 'ZH', 47.37, 501, null]");
        assertThat(valueOf("nexla_fn.call('GeoDetection', 'city', '203.0.114.9')"))
                .isEqualTo("null");
        assertThat(sandbox.failure(1, computing("nexla_fn.call('GeoDetection', 'city', 'not an address')")))
                .contains("is no IP address");
        sandbox.file("city.mmdb", "not a database");
        assertThat(sandbox.failure(1, computing(everything))).contains("city.mmdb", "cannot be read");
    }
}
