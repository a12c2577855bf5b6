package org.cascade4j;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The data, a file or a setting cannot be used. The message is one line that names the cause. */
public final class InvalidInputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String problem;
    private final Hint[] hints;

    /** An exception with this message. */
    public InvalidInputException(String message) {
        super(message);
        problem = message;
        hints = new Hint[0];
    }

    /** An exception with this message, and the failure that revealed it. */
    public InvalidInputException(String message, Throwable cause) {
        this(message, List.of(), cause);
    }

    /** An exception whose message is the problem and then the hints. */
    public InvalidInputException(String problem, List<Hint> hints, @Nullable Throwable cause) {
        super(Hint.join(problem, hints), cause);
        this.problem = problem;
        this.hints = hints.toArray(Hint[]::new);
    }

    /** Returns a copy with one more {@link Hint}. */
    public InvalidInputException withHint(String option, String effect) {
        List<Hint> all = new ArrayList<>(hints());
        all.add(new Hint(option, effect));
        return new InvalidInputException(problem, all, getCause());
    }

    /** Returns the message without its hints. */
    public String problem() {
        return problem;
    }

    /** Returns the options that would settle it. */
    public List<Hint> hints() {
        return List.of(hints);
    }
}
