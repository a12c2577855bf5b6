package org.cascade4j;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cascade4j.internal.util.Names;

/**
 * The values that a setting allows, and how they are written.
 *
 * @param description completes the sentence "it must be"
 * @param parser throws an IllegalArgumentException for text that is no value of the type
 * @param hasAuto whether {@code auto} is a value of its own, which leaves the choice to the run although there is a fixed default
 */
record Domain<T>(Class<T> type, String description, Predicate<T> allows, Function<String, T> parser, boolean hasAuto) {
    static final Domain<Long> LONG = new Domain<>(Long.class, "a whole number", value -> true, Long::valueOf);
    static final Domain<Integer> EPOCHS = integers(1, 1_000_000_000);
    static final Domain<Double> POSITIVE = numbers("above 0", value -> value > 0);
    static final Domain<Double> NOT_NEGATIVE = numbers("of at least 0", value -> value >= 0);
    static final Domain<Boolean> BOOLEAN = new Domain<>(Boolean.class, "true or false", value -> true, Domain::truth);
    static final Domain<Duration> DURATION = new Domain<>(
            Duration.class,
            "a time such as 90s, 15m or 1h30m",
            value -> value.compareTo(Duration.ZERO) > 0 && value.toDays() < 36_500,
            Domain::duration);

    static final Domain<Loss> LOSS = new Domain<>(
            Loss.class,
            "squared, absolute, huber, poisson, tweedie, or one with its parameter, such as quantile:0.9 or tweedie:1.3",
            value -> true,
            Loss::parse);

    private static final Pattern TIME_PART = Pattern.compile("(\\d+(?:\\.\\d+)?) *(ms|s|min|m|h|d|$) *");
    private static final Map<String, Double> SECONDS =
            Map.of("ms", 1e-3, "s", 1.0, "", 1.0, "m", 60.0, "min", 60.0, "h", 3600.0, "d", 86_400.0);

    private Domain(Class<T> type, String description, Predicate<T> allows, Function<String, T> parser) {
        this(type, description, allows, parser, false);
    }

    Domain<T> orAuto() {
        return new Domain<>(type, description + ", or auto", allows, parser, true);
    }

    static Domain<Integer> integers(int min, int max) {
        String description = "a whole number from " + min + " to " + max;
        return new Domain<>(Integer.class, description, value -> value >= min && value <= max, Integer::valueOf);
    }

    static Domain<Double> numbers(double min, double max) {
        return numbers("from " + min + " to " + max, value -> value >= min && value <= max);
    }

    private static Domain<Double> numbers(String range, DoublePredicate within) {
        return new Domain<>(
                Double.class,
                "a number " + range,
                value -> Double.isFinite(value) && within.test(value),
                text -> new BigDecimal(text).doubleValue());
    }

    static <E extends Enum<E>> Domain<E> of(Class<E> type) {
        String names = Arrays.stream(type.getEnumConstants()).map(Names::of).collect(Collectors.joining(", "));
        return new Domain<>(
                type, "one of " + names, value -> true, text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT)));
    }

    /** One or more of the constants, written with commas between, and perhaps in square brackets. */
    @SuppressWarnings("unchecked") // A class object has no type arguments.
    static <E extends Enum<E>> Domain<Set<E>> setOf(Class<E> type) {
        Domain<E> one = of(type);
        return new Domain<>(
                (Class<Set<E>>) (Class<?>) Set.class,
                "one or more of " + one.description().substring("one of ".length()),
                values -> !values.isEmpty(),
                text -> Pattern.compile(" *, *")
                        .splitAsStream(text.replaceFirst("^\\[ *(.*?) *]$", "$1"))
                        .map(one.parser())
                        .collect(Collectors.toSet()));
    }

    /** A value that cannot be changed later, with a set in its constants' order. */
    static Object frozen(Object value) {
        return value instanceof Set<?> set ? Collections.unmodifiableSet(new TreeSet<>(set)) : value;
    }

    /** The value as a number, a boolean or text, whose {@code toString} the parser reads back. */
    static Object plain(Object value) {
        if (value instanceof Duration duration) {
            return BigDecimal.valueOf(duration.toNanos(), 9)
                            .stripTrailingZeros()
                            .toPlainString() + "s";
        }
        if (value instanceof Set<?> set) {
            return set.stream().map(each -> plain(each).toString()).collect(Collectors.joining(","));
        }
        return value instanceof Enum<?> constant
                ? Names.of(constant)
                : value instanceof Loss ? value.toString() : value;
    }

    private static Boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException(text);
        };
    }

    private static Duration duration(String text) {
        Matcher part = TIME_PART.matcher(text.toLowerCase(Locale.ROOT));
        double seconds = 0;
        for (int at = 0; at < text.length(); at = part.end()) {
            if (!part.region(at, text.length()).lookingAt()) {
                throw new IllegalArgumentException(text);
            }
            seconds += Double.parseDouble(part.group(1)) * requireNonNull(SECONDS.get(part.group(2)));
        }
        return Duration.ofNanos(Math.round(seconds * 1e9));
    }
}
