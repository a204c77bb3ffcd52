package dev.pintail.script;

import dev.pintail.function.nexla.NexlaArguments;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;

/** Time zones' rules, for zones.py. */
final class Zones {
    /** The first item of a call. The others are a zone's key, an ISO time, and its fold or "utc". */
    static final String CALL = "zone";

    private Zones() {}

    /** The offset and its daylight saving part, in seconds, and the fold. */
    static List<Integer> at(List<?> call) {
        if (call.size() != 4 || !ZoneId.getAvailableZoneIds().contains(String.valueOf(call.get(1)))) {
            throw new NexlaArguments.Refusal("there is no such time zone");
        }
        ZoneRules rules = ZoneId.of(String.valueOf(call.get(1))).getRules();
        LocalDateTime time = LocalDateTime.parse(String.valueOf(call.get(2)));
        String side = String.valueOf(call.get(3));
        if (side.equals("utc")) {
            Instant instant = time.toInstant(ZoneOffset.UTC);
            ZoneOffset offset = rules.getOffset(instant);
            boolean repeated =
                    !rules.getOffset(time.plusSeconds(offset.getTotalSeconds())).equals(offset);
            return answer(rules, instant, repeated ? 1 : 0);
        }
        ZoneOffsetTransition change = rules.getTransition(time);
        return change == null
                ? answer(rules, time.toInstant(rules.getOffset(time)), 0)
                : answer(rules, change.getInstant().minusSeconds(side.equals("0") ? 1 : 0), 0);
    }

    private static List<Integer> answer(ZoneRules rules, Instant instant, int fold) {
        return List.of(
                rules.getOffset(instant).getTotalSeconds(),
                (int) rules.getDaylightSavings(instant).toSeconds(),
                fold);
    }
}
