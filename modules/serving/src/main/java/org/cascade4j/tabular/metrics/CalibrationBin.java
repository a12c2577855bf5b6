package org.cascade4j.tabular.metrics;

/**
 * The rows whose predicted probability lies in one range. A model is calibrated where predicted and observed agree.
 *
 * @param low the range's start
 * @param high the range's end, which only the last range includes
 * @param rows the number of rows in it
 * @param predicted their mean probability
 * @param observed the share of them that has the class
 */
public record CalibrationBin(double low, double high, long rows, double predicted, double observed) {}
