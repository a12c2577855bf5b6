package org.cascade4j.tabular.internal.text;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Calendar;
import java.util.Objects;
import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;

/** Java's dates, times and durations as the numbers that their text would give. */
public final class Temporals {
    /**
     * Days since 1970 for a DATE, and seconds for a TIME.
     *
     * @param zone the one that a date came in. Without one, the days are what a clock showed, wherever it was.
     */
    public record Value(
            ColumnKind kind, double number, @Nullable ZoneId zone) {
        Value(ColumnKind kind, double number) {
            this(kind, number, null);
        }

        /** Its text, with the offset of any zone but UTC. */
        public String text() {
            return zone == null || zone.normalized().equals(ZoneOffset.UTC)
                    ? format(number, kind)
                    : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                            Dates.instant(number).atZone(zone));
        }
    }

    private Temporals() {}

    /** Null if the object is no date, time or duration. */
    public static @Nullable Value of(Object value) {
        if (value instanceof Instant instant) {
            return new Value(ColumnKind.DATE, Dates.days(instant), ZoneOffset.UTC);
        } else if (value instanceof LocalDate date) {
            return new Value(ColumnKind.DATE, (double) date.toEpochDay());
        } else if (value instanceof LocalDateTime time) {
            return new Value(ColumnKind.DATE, Dates.days(time.toInstant(ZoneOffset.UTC)));
        } else if (value instanceof OffsetDateTime time) {
            return of(time.toZonedDateTime());
        } else if (value instanceof ZonedDateTime time) {
            return new Value(ColumnKind.DATE, Dates.days(time.toInstant()), time.getZone());
        } else if (value instanceof YearMonth month) {
            return of(month.atDay(1));
        } else if (value instanceof Duration duration) {
            return new Value(ColumnKind.TIME, (double) duration.toSeconds() + duration.toNanosPart() / 1e9);
        } else if (value instanceof LocalTime time) {
            return of(Duration.ofNanos(time.toNanoOfDay()));
        } else if (value instanceof OffsetTime time) {
            return of(time.toLocalTime());
        } else if (value instanceof Calendar calendar) {
            return of(calendar.toInstant());
        }
        return value instanceof java.util.Date date ? ofLegacy(date) : null;
    }

    /** JDBC's types stand for the date and time that they show in the machine's zone. A plain Date is an instant. */
    private static @Nullable Value ofLegacy(java.util.Date value) {
        if (value instanceof java.sql.Date date) {
            return of(date.toLocalDate());
        } else if (value instanceof java.sql.Time time) {
            return of(time.toLocalTime());
        }
        return of(value instanceof java.sql.Timestamp time ? time.toLocalDateTime() : value.toInstant());
    }

    /** Any value as a file would have it; empty for null. */
    public static String text(@Nullable Object value) {
        Value time = value == null || value instanceof String ? null : of(value);
        return time == null ? Objects.toString(value, "").trim() : format(time.number(), time.kind());
    }

    /** A finite number as the text of a date or a time, or of a number if the kind is neither. */
    public static String format(double number, @Nullable ColumnKind kind) {
        return kind == ColumnKind.DATE
                ? Dates.format(number)
                : kind == ColumnKind.TIME ? Times.format(number) : Numbers.format(number);
    }
}
