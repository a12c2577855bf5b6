package org.cascade4j.tabular.internal.table;

/** A column's numbers, which are set in the order of their rows. */
interface NumberCells {
    /** Rows that are passed over keep the column's default. */
    void set(int row, double value);

    double get(int row);

    default void get(int[] rows, double[] into) {
        for (int i = 0; i < rows.length; i++) {
            into[i] = get(rows[i]);
        }
    }

    /** Stops any rounding of the cells that follow. */
    default void keepExact() {}

    /** The memory that they would take if the table had this many times its rows. */
    long bytes(double growth);
}
