package org.cascade4j.tabular.internal.read;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cascade4j.tabular.internal.text.Dates;
import org.jspecify.annotations.Nullable;

/** Finds the time zone of a column from the zones and offsets of its dates. */
public final class ZoneDetector {
    private static final int MAX_SAMPLES = 2000;

    private record Week(ZoneId zone, long number) {}

    /** The first date of each week in each zone. */
    private final Map<Week, Double> samples = new LinkedHashMap<>();

    public void add(double days, ZoneId zone) {
        if (samples.size() < MAX_SAMPLES) {
            samples.putIfAbsent(new Week(zone, (long) Math.floor(days / 7)), days);
        }
    }

    public void addAll(ZoneDetector later) {
        later.samples.forEach((week, days) -> add(days, week.zone()));
    }

    /** The dates' one zone, or else the first region whose summer time gives their offsets. Null for UTC, or if none does. */
    public @Nullable ZoneId zone() {
        List<ZoneId> zones =
                samples.keySet().stream().map(Week::zone).distinct().toList();
        Stream<ZoneId> candidates = zones.size() < 2
                ? zones.stream()
                : ZoneId.getAvailableZoneIds().stream()
                        .filter(id -> id.contains("/"))
                        .sorted()
                        .map(ZoneId::of);
        return candidates
                .filter(this::fits)
                .findFirst()
                .filter(zone -> !zone.normalized().equals(ZoneOffset.UTC))
                .orElse(null);
    }

    private boolean fits(ZoneId zone) {
        return samples.entrySet().stream().allMatch(sample -> {
            Instant time = Dates.instant(sample.getValue());
            return zone.getRules()
                    .getOffset(time)
                    .equals(sample.getKey().zone().getRules().getOffset(time));
        });
    }
}
