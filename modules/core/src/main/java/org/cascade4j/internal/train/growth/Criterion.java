package org.cascade4j.internal.train.growth;

/** What a pool's candidates are trained for, worked out from the sums of the last candidate pass. */
interface Criterion {
    /** Higher is better. */
    double score(int candidate);

    /** Sets σ and κ, so that one pass gives both the scores and their gradient. */
    void prepareNextPass();

    /** The factor on the candidate's incoming weights as it is installed. */
    double gain(int candidate);

    /** Its first weights to the outputs. */
    double[] outgoing(int candidate);
}
