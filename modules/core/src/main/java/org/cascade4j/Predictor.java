package org.cascade4j;

import java.util.List;

/** The function that a {@link Model} computes, and its size. It is immutable. */
@Spi
public interface Predictor {
    /** Returns the number of features in a row. */
    int features();

    /** Returns the number of classes of each target; empty for regression. */
    List<Integer> classes();

    /** Returns the number of networks that are averaged. */
    int members();

    /** Returns the number of units in each hidden layer of a member. */
    List<Integer> layerSizes();

    /** Returns the number of weights of a member. */
    int connections();

    /** Returns the number of trees of rule units. */
    int ruleTrees();

    /** Returns one row's class probabilities or values. */
    double[] predict(double[] features);

    /** Returns each row's class probabilities or values. */
    double[][] predict(double[][] rows);
}
