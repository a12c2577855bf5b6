package org.cascade4j.tabular.internal.read;

import org.cascade4j.tabular.internal.text.Numbers;

/**
 * Splits a block that has no quote into the same rows as {@link CsvRows} does, in a fraction of the time. It copies no cell, and it
 * reads a short decimal number on the way to its end, which spares a second look at most of a table's characters.
 */
final class UnquotedRows implements RowSplitter {
    private final char[] text;
    private final int to;
    private final char delimiter;
    private int position;
    private long line;

    UnquotedRows(TextBlocks.Block block, char delimiter) {
        this.delimiter = delimiter;
        text = block.text();
        to = block.to();
        position = block.from();
    }

    /** It follows neither runs of spaces nor a delimiter that could be part of a number. */
    static boolean canSplit(TextBlocks.Block block, Dialect dialect) {
        return " -.0123456789".indexOf(dialect.delimiter()) < 0
                && new String(block.text(), block.from(), block.to() - block.from()).indexOf('"') < 0;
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
            end = addCell(row);
            position = end + 1;
        } while (text[end] == delimiter);
        if (text[end] == '\r' && position < to && text[position] == '\n') {
            position++;
        }
        if (row.size() == 1 && row.isBlank(0)) {
            row.start(line);
        } else {
            row.checkForComment();
        }
        return true;
    }

    /** Adds the cell at the position, and returns its end. A block ends with a line's end, so there always is one. */
    private int addCell(Row row) {
        int minus = Numbers.minusSigns(text[position]);
        int start = position + minus;
        int end = start;
        long digits = 0;
        for (; Numbers.isDigit(text[end]); end++) {
            digits = 10 * digits + (text[end] - '0');
        }
        int point = end;
        if (text[end] == '.') {
            for (end++; Numbers.isDigit(text[end]); end++) {
                digits = 10 * digits + (text[end] - '0');
            }
        }
        boolean isPlain = point > start && end != point + 1 && (text[start] != '0' || point == start + 1);
        if (isPlain && end - start <= Numbers.EXACT_DIGITS && endsCell(text[end])) {
            int places = Math.max(0, end - point - 1);
            row.addDecimal(position, end, Numbers.decimal(minus, digits, places), places);
            return end;
        }
        while (!endsCell(text[end])) {
            end++;
        }
        row.addPart(position, end);
        return end;
    }

    private boolean endsCell(char character) {
        return character == delimiter || character == '\n' || character == '\r';
    }
}
