package org.cascade4j.internal.data;

/**
 * A copy of some rows by column, small enough for the processor's cache. It belongs to whoever asked for it.
 *
 * @param inputColumns [inputs, rows]
 * @param targetColumns [targets, rows]
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Chunk(double[][] inputColumns, double[][] targetColumns, double[] weights) implements Rows {

    /** Zeros of this shape. */
    public static Chunk of(int inputs, int targets, int rows) {
        return new Chunk(new double[inputs][rows], new double[targets][rows], new double[rows]);
    }

    @Override
    public int size() {
        return weights.length;
    }

    @Override
    public int inputs() {
        return inputColumns.length;
    }

    @Override
    public int targets() {
        return targetColumns.length;
    }

    @Override
    public void read(int row, double[] inputs, double[] targets) {
        for (int column = 0; column < inputColumns.length; column++) {
            inputs[column] = inputColumns[column][row];
        }
        readTargets(row, inputs, targets);
    }

    @Override
    public void readTargets(int row, double[] spareInputs, double[] targets) {
        for (int column = 0; column < targetColumns.length; column++) {
            targets[column] = targetColumns[column][row];
        }
    }

    @Override
    public double weight(int row) {
        return weights[row];
    }

    /** Stores one value in each of the columns. */
    public static void setRow(double[][] columns, int row, double[] values) {
        for (int column = 0; column < columns.length; column++) {
            columns[column][row] = values[column];
        }
    }

    /** Copies the rows of another chunk to these places. */
    void place(Chunk other, int[] places) {
        place(other.inputColumns, inputColumns, places);
        place(other.targetColumns, targetColumns, places);
        place(new double[][] {other.weights}, new double[][] {weights}, places);
    }

    private static void place(double[][] from, double[][] into, int[] places) {
        for (int column = 0; column < from.length; column++) {
            for (int row = 0; row < places.length; row++) {
                into[column][places[row]] = from[column][row];
            }
        }
    }
}
