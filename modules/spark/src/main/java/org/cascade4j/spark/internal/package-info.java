/** DataFrames as shards, and the entry point of spark-submit. */
@NullMarked
package org.cascade4j.spark.internal;

import org.jspecify.annotations.NullMarked;
