package org.cascade4j;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Something that did not stop the work, but that the user should know.
 *
 * @param problem what was found, in one line
 * @param hints the options that would change it
 */
public record Warning(String problem, List<Hint> hints) implements Serializable {
    /** Copies the hints. */
    public Warning {
        hints = List.copyOf(hints);
    }

    /** A warning with no hint. */
    public Warning(String problem) {
        this(problem, List.of());
    }

    /** Returns this warning with one more {@link Hint}. */
    public Warning withHint(String option, String effect) {
        return new Warning(
                problem,
                Stream.concat(hints.stream(), Stream.of(new Hint(option, effect)))
                        .toList());
    }

    /** Returns the problem and the hints as one line. */
    public String message() {
        return Hint.join(problem, hints);
    }

    @Override
    public String toString() {
        return message();
    }
}
