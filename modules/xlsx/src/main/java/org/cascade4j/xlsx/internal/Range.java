package org.cascade4j.xlsx.internal;

import java.util.Objects;

/** A block of cells, with both its ends. Rows and columns count from 0. */
record Range(int top, int left, int bottom, int right) {
    static final int MAX_ROWS = 1 << 20;
    static final int MAX_COLUMNS = 1 << 14;

    /** Reads B2:D9, or one cell's address. */
    static Range of(String reference) {
        int colon = reference.indexOf(':');
        String first = colon < 0 ? reference : reference.substring(0, colon);
        String last = reference.substring(colon + 1);
        return new Range(rowOf(first), columnOf(first), rowOf(last), columnOf(last));
    }

    static int columnOf(String address) {
        int number = 0;
        for (int at = 0; at < Math.min(4, address.length()) && address.charAt(at) >= 'A'; at++) {
            number = 26 * number + address.charAt(at) - 'A' + 1;
        }
        return Objects.checkIndex(number - 1, MAX_COLUMNS);
    }

    private static int rowOf(String address) {
        return Objects.checkIndex(Integer.parseInt(address.replaceFirst("[A-Z]+", "")) - 1, MAX_ROWS);
    }

    static String address(int row, int column) {
        StringBuilder letters = new StringBuilder();
        for (int rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
            letters.append((char) ('A' + (rest - 1) % 26));
        }
        return letters.reverse().append(row + 1).toString();
    }

    int width() {
        return right - left + 1;
    }

    int height() {
        return bottom - top + 1;
    }

    boolean hasRow(int row) {
        return row >= top && row <= bottom;
    }

    boolean hasColumn(int column) {
        return column >= left && column <= right;
    }

    @Override
    public String toString() {
        return address(top, left) + ":" + address(bottom, right);
    }
}
