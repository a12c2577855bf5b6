package org.cascade4j.internal.model.explain;

/** Shares out how far a part of a model is, for one row, from its mean over the background. Safe for several threads. */
interface Contributions {
    /**
     * Adds each column's share. The shares add up to the whole difference.
     *
     * @param row one number for each column
     * @param outputWeights what is shared out is the outputs' sums, weighted by these and added
     */
    void addTo(double[] contributions, double[] row, double[] outputWeights);
}
