package org.cascade4j.internal.data;

/** Examples, read one at a time, so that nothing needs a second copy of a large table. Safe for several readers. */
public interface Rows {
    int size();

    int inputs();

    int targets();

    /** Overwrites both arrays, which are {@link #inputs} and {@link #targets} long. */
    void read(int row, double[] inputs, double[] targets);

    /** As {@link #read}, for a caller that needs no inputs. They may or may not be overwritten. */
    default void readTargets(int row, double[] spareInputs, double[] targets) {
        read(row, spareInputs, targets);
    }

    /** How many times the row counts. */
    double weight(int row);

    /** Every row's inputs, [inputs, rows]. */
    default double[][] inputColumns() {
        return columns(true);
    }

    /** Every row's targets, [targets, rows]. */
    default double[][] targetColumns() {
        return columns(false);
    }

    private double[][] columns(boolean ofInputs) {
        double[] inputs = new double[inputs()];
        double[] targets = new double[targets()];
        double[] wanted = ofInputs ? inputs : targets;
        double[][] columns = new double[wanted.length][size()];
        for (int row = 0; row < size(); row++) {
            if (ofInputs) {
                read(row, inputs, targets);
            } else {
                readTargets(row, inputs, targets);
            }
            for (int column = 0; column < wanted.length; column++) {
                columns[column][row] = wanted[column];
            }
        }
        return columns;
    }

    /** N: the number of rows, each counted by its weight. */
    default double totalWeight() {
        double total = 0;
        for (int row = 0; row < size(); row++) {
            total += weight(row);
        }
        return total;
    }
}
