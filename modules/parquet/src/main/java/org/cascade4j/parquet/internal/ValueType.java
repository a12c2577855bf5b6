package org.cascade4j.parquet.internal;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.Limits;
import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;

/**
 * What a column's stored values stand for, by its logical type or the older converted type.
 *
 * @param kind null for a column that can only be empty
 * @param ofInteger reads an INT32 or INT64; null where it is the number itself
 * @param ofBytes reads a value of any type that is stored as bytes
 */
record ValueType(
        Type physical,
        @Nullable ColumnKind kind,
        @Nullable LongFunction<Object> ofInteger,
        Function<Binary, Object> ofBytes) {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    /** Parquet keeps instants in UTC, and the zone is the one that the writer had them in. */
    static ValueType of(SchemaElement element, Optional<String> zoneName) {
        Type physical = element.getType();
        LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
        ConvertedType converted = element.getConverted_type();
        String older = converted == null ? "" : converted.name();
        ChronoUnit olderUnit = older.endsWith("MILLIS") ? ChronoUnit.MILLIS : ChronoUnit.MICROS;
        if (logical.isSetDATE() || converted == ConvertedType.DATE) {
            return ofIntegers(physical, ColumnKind.DATE, LocalDate::ofEpochDay);
        } else if (logical.isSetTIMESTAMP() || older.startsWith("TIMESTAMP_")) {
            ChronoUnit unit =
                    logical.isSetTIMESTAMP() ? unit(logical.getTIMESTAMP().getUnit()) : olderUnit;
            boolean isLocal =
                    logical.isSetTIMESTAMP() && !logical.getTIMESTAMP().isIsAdjustedToUTC();
            ZoneId zone = zone(zoneName);
            return ofIntegers(
                    physical,
                    ColumnKind.DATE,
                    count -> isLocal
                            ? LocalDate.EPOCH.atStartOfDay().plus(count, unit)
                            : Instant.EPOCH.plus(count, unit).atZone(zone));
        } else if (converted == ConvertedType.INTERVAL) {
            return new ValueType(physical, ColumnKind.TIME, null, ValueType::interval);
        } else if (logical.isSetUNKNOWN()) {
            return new ValueType(physical, null, null, ValueType::text);
        } else if (logical.isSetTIME() || older.startsWith("TIME_")) {
            ChronoUnit unit = logical.isSetTIME() ? unit(logical.getTIME().getUnit()) : olderUnit;
            return ofIntegers(physical, ColumnKind.TIME, count -> Duration.of(count, unit));
        } else if (logical.isSetDECIMAL() || converted == ConvertedType.DECIMAL) {
            int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : element.getScale();
            return new ValueType(
                    physical,
                    ColumnKind.NUMBER,
                    unscaled -> BigDecimal.valueOf(unscaled, scale),
                    bytes -> new BigDecimal(new BigInteger(bytes.getBytes()), scale));
        } else if ((logical.isSetINTEGER() && !logical.getINTEGER().isIsSigned()) || older.startsWith("UINT_")) {
            return ofIntegers(
                    physical,
                    ColumnKind.NUMBER,
                    bits -> physical == Type.INT32
                            ? Integer.toUnsignedLong((int) bits)
                            : bits >= 0 ? (Object) bits : new BigInteger(Long.toUnsignedString(bits)));
        } else if (logical.isSetFLOAT16()) {
            return new ValueType(physical, ColumnKind.NUMBER, null, ValueType::halfFloat);
        } else if (logical.isSetUUID()) {
            return new ValueType(physical, ColumnKind.CATEGORY, null, ValueType::uuid);
        }
        return switch (physical) {
            case INT96 -> {
                ZoneId zone = zone(zoneName);
                yield new ValueType(
                        physical,
                        ColumnKind.DATE,
                        null,
                        bytes -> impalaTimestamp(bytes).atZone(zone));
            }
            case BOOLEAN -> ofIntegers(physical, ColumnKind.BOOLEAN, null);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
                new ValueType(physical, ColumnKind.CATEGORY, null, ValueType::text);
            default -> ofIntegers(physical, ColumnKind.NUMBER, null);
        };
    }

    /** Without a zone that Java knows, the instants are still right. */
    private static ZoneId zone(Optional<String> name) {
        return name.filter(id -> ZoneId.getAvailableZoneIds().contains(id) || id.matches("[-+]\\d\\d:\\d\\d"))
                .map(ZoneId::of)
                .orElse(ZoneOffset.UTC);
    }

    static ValueType durations(ChronoUnit unit) {
        return ofIntegers(Type.INT64, ColumnKind.TIME, count -> Duration.of(count, unit));
    }

    boolean isPlainInteger() {
        return kind == ColumnKind.NUMBER && ofInteger == null && (physical == Type.INT32 || physical == Type.INT64);
    }

    ValueType asCategory() {
        return new ValueType(physical, ColumnKind.CATEGORY, ofInteger, ofBytes);
    }

    static ValueType ofIntegers(Type physical, ColumnKind kind, @Nullable LongFunction<Object> read) {
        return new ValueType(physical, kind, read, ValueType::text);
    }

    /** The type as the decoder needs it, which knows nothing of logical types. */
    static PrimitiveType primitive(SchemaElement element) {
        String name = element.getType() == Type.BYTE_ARRAY
                ? "BINARY"
                : element.getType().name();
        return new PrimitiveType(
                PrimitiveType.Repetition.OPTIONAL,
                PrimitiveType.PrimitiveTypeName.valueOf(name),
                element.getType_length(),
                element.getName());
    }

    private static ChronoUnit unit(TimeUnit unit) {
        return unit.isSetMILLIS() ? ChronoUnit.MILLIS : unit.isSetMICROS() ? ChronoUnit.MICROS : ChronoUnit.NANOS;
    }

    /** Bytes that are no UTF-8 are given in hexadecimal, so that different ones stay different. */
    private static String text(Binary bytes) {
        if (bytes.length() > Limits.CELL_BYTES) {
            throw new LimitException(
                    "a cell takes " + Names.size(bytes.length()) + "; the limit is " + Names.size(Limits.CELL_BYTES));
        }
        String text = bytes.toStringUsingUTF8();
        return text.indexOf('\uFFFD') < 0 || Binary.fromString(text).equals(bytes)
                ? text
                : "0x" + java.util.HexFormat.of().formatHex(bytes.getBytes());
    }

    /** Months, days and milliseconds, as DuckDB writes a duration. It counts a month as 30 days. */
    private static Duration interval(Binary bytes) {
        ByteBuffer parts = ByteBuffer.wrap(bytes.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
        return Duration.ofDays(30L * parts.getInt() + parts.getInt())
                .plusMillis(Integer.toUnsignedLong(parts.getInt()));
    }

    private static UUID uuid(Binary bytes) {
        ByteBuffer bits = ByteBuffer.wrap(bytes.getBytes());
        return new UUID(bits.getLong(), bits.getLong());
    }

    /** Nanoseconds of the day, and then the Julian day, as Spark and Impala write. */
    private static Instant impalaTimestamp(Binary bytes) {
        ByteBuffer parts = ByteBuffer.wrap(bytes.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
        long nanos = parts.getLong();
        return Instant.ofEpochSecond((parts.getInt() - JULIAN_DAY_OF_1970) * 86_400, nanos);
    }

    /** IEEE 754's binary16, which Java decodes only from version 20. */
    private static double halfFloat(Binary bytes) {
        short bits = bytes.get2BytesLittleEndian();
        int exponent = bits >> 10 & 0x1F;
        int fraction = bits & 0x3FF;
        double size = exponent == 0x1F
                ? fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN
                : Math.scalb((double) (exponent == 0 ? fraction : fraction + 0x400), Math.max(exponent, 1) - 25);
        return bits < 0 ? -size : size;
    }
}
