package org.cascade4j.tabular.internal.read;

import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.internal.text.Texts;

/** Sizes past which a file is refused. The docs list them. */
public final class Limits {
    public static final int COLUMNS = 200_000;
    public static final int LINE_CHARACTERS = 16_000_000;
    public static final int CELL_BYTES = 16_000_000;

    /** In a row, that is, with nothing between them. */
    static final int BLANK_LINES = 2_000_000;

    /** Comments, ruled lines and runs of empty rows that have to be held to see whether the table goes on. */
    static final int LINES_AHEAD = 100_000;

    public static final int ROWS = 2_000_000_000;
    public static final int LEVELS = 500_000;

    public static final int CLASSES = 1000;
    public static final long MODEL_BYTES = 512_000_000;

    private Limits() {}

    static void checkColumns(long columns, String where) {
        if (columns > COLUMNS) {
            throw new InvalidInputException(where + " has at least " + Texts.count(columns, "column")
                    + "; the limit is " + Texts.count(COLUMNS, "column"));
        }
    }
}
