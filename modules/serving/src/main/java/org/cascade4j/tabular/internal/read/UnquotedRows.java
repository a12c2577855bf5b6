package org.cascade4j.tabular.internal.read;

/**
 * Splits a block that has no quote into the same rows as {@link CsvRows} does, in a fraction of the time. It copies no cell, and it
 * lists the cells' ends without a branch, which cells of different lengths would have mispredicted.
 */
final class UnquotedRows implements RowSplitter {
    /** The ends are listed for so many characters at a time. */
    private static final int WINDOW = 2048;

    private static final int ASCII = 128;

    private final char[] text;
    private final int to;
    private final char delimiter;

    /** 1 for each character that ends a cell. The last entry stands for all that are not ASCII. */
    private final byte[] endsCell = new byte[ASCII + 1];

    private final int[] ends = new int[WINDOW + 1];
    private int listed;
    private int taken;
    private int searchedTo;
    private int position;
    private long line;

    UnquotedRows(TextBlocks.Block block, char delimiter) {
        this.delimiter = delimiter;
        text = block.text();
        to = block.to();
        position = block.from();
        searchedTo = position;
        endsCell[delimiter] = 1;
        endsCell['\n'] = 1;
        endsCell['\r'] = 1;
    }

    /** Spaces as the delimiter separate by runs, which it does not follow. */
    static boolean canSplit(TextBlocks.Block block, Dialect dialect) {
        if (dialect.delimiter() == ' ' || dialect.delimiter() >= ASCII) {
            return false;
        }
        char[] text = block.text();
        for (int at = block.from(); at < block.to(); at++) {
            if (text[at] == '"') {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean endedInQuote() {
        return false;
    }

    @Override
    public boolean next(Row row) {
        row.startIn(text, ++line);
        if (position == to) {
            return false;
        }
        int end;
        do {
            end = nextEnd();
            row.addPart(position, end);
            position = end + 1;
        } while (text[end] == delimiter);
        if (text[end] == '\r' && position < to && text[position] == '\n') {
            position = nextEnd() + 1;
        }
        if (row.size() == 1 && row.isBlank(0)) {
            row.start(line);
        } else {
            row.checkForComment();
        }
        return true;
    }

    /** A block ends with a line's end, so there always is one. */
    private int nextEnd() {
        while (taken == listed) {
            int from = searchedTo;
            searchedTo = Math.min(from + WINDOW, to);
            listed = listEnds(from, searchedTo);
            taken = 0;
        }
        return ends[taken++];
    }

    private int listEnds(int from, int until) {
        int count = 0;
        for (int at = from; at < until; at++) {
            ends[count] = at;
            count += endsCell[Math.min(text[at], ASCII)];
        }
        return count;
    }
}
