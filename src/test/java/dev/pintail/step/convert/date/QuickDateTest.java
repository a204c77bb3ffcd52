package dev.pintail.step.convert.date;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuickDateTest {
    /** A trailing no-break space hides a spelling from the quick readings, and means nothing to the long one. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "dd/MM/uuuu",
                "M/d/uu",
                "dd-MM-uuuu",
                "uuuuMMdd",
                "uuuu/M/d",
                "d.M.uu",
                "MMM d, uuuu",
                "d MMMM uuuu",
                "dd-MMM-uu",
                "uuuu-MM-dd'T'HH:mm:ss",
                "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'",
                "uuuu-MM-dd HH:mm:ss xx",
                "uuuu-MM-dd'T'HH:mmxxx",
                "M/d/uuuu h:mm a",
                "MMM d, uuuu, h:mm:ss a",
                "dd.MM.uuuu H:mm",
                "uuuu-MM-dd HH:mm:ss.SSSSSS 'UTC'"
            })
    void readsAsTheLongWayDoes(String spelling, @TempDir Path folder) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(spelling, Locale.US);
        Random random = new Random(1);
        List<String> texts = Stream.generate(() -> Instant.ofEpochMilli(random.nextLong(-1L << 41, 1L << 42))
                        .atOffset(ZoneOffset.ofTotalSeconds(1800 * random.nextInt(-20, 20))))
                .limit(200)
                .map(format::format)
                .map(text -> random.nextInt(8) == 0 ? text.replaceFirst("(?<![0-9])2[0-8](?![0-9])", "39") : text)
                .toList();
        assertThat(QuickDate.of(texts.get(0), Optional.of(!spelling.startsWith("M/")), spelling.contains(":")))
                .isPresent();
        Sandbox sandbox = new Sandbox(folder)
                .file(
                        "in.json",
                        Json.oneLine(texts.stream()
                                .map(text -> Map.of("quick", text, "long", text + "\u00a0"))
                                .toList()));
        sandbox.run(
                        Sandbox.afterReading(
                                "in.json",
                                Tables.json(
                                        "{'type': 'convertdates', 'fields': ['quick', 'long'], 'timezone': 'Asia/Tokyo', 'errors': 'ignore'}")))
                .succeeds();
        assertThat(sandbox.resultRecords())
                .allSatisfy(row -> assertThat(row.get("quick")).isEqualTo(row.get("long")))
                .filteredOn(row -> row.get("quick") != null)
                .hasSizeGreaterThan(150);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-02-29 23:59:59",
                "2023-02-29 10:00:00",
                "2024-04-31 10:00:00",
                "2024-2-9 3:04:05",
                "2024-02-09 24:00:00",
                "2024-02-09 10:00:60",
                "2024-02-09 10:0:00",
                "0999-02-09 10:00:00",
                "9999-02-09 10:00:00",
                "2024-13-09 10:00:00",
                "2024-02-09 10:00:00x",
                "2024-02-09",
                "09.02.2024",
                "31.04.2024"
            })
    void readsALateTimeOfALargeFileAsTheLongWayDoes(String late, @TempDir Path folder) {
        Sandbox sandbox = new Sandbox(folder)
                .lines(
                        "in.csv",
                        "id,quick,long",
                        30_000,
                        i -> "a," + (i == 29_990 ? late + "," + late : "2026-01-01 00:00:00,2026-01-01 00:00:00")
                                + "\u00a0");
        sandbox.run(
                        Sandbox.afterReading(
                                "in.csv",
                                Tables.json(
                                        "{'type': 'convertdates', 'fields': ['quick', 'long'], 'errors': 'ignore'}, {'type': 'tail', 'rows': 20}")))
                .succeeds();
        assertThat(sandbox.resultRecords())
                .hasSize(20)
                .allSatisfy(row -> assertThat(row.get("quick")).isEqualTo(row.get("long")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"+25:00", "+02:75", "-17:00"})
    void anOffsetThatNoZoneHasIsNoDate(String offset, @TempDir Path folder) {
        Sandbox sandbox = new Sandbox(folder)
                .file("in.csv", "id,t\na,2026-03-04T10:00:00+14:00\nb,2026-03-04T10:00:00" + offset + "\n");
        assertThat(sandbox.failure(
                        1, Sandbox.afterReading("in.csv", Tables.json("{'type': 'convertdates', 'fields': ['t']}"))))
                .contains("is not a date", "line 3");
    }
}
