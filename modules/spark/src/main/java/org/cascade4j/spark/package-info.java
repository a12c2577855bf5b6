/** Trains and scores on Apache Spark: Spark ML estimators, and DataFrames as tables for the usual API. */
@NullMarked
package org.cascade4j.spark;

import org.jspecify.annotations.NullMarked;
