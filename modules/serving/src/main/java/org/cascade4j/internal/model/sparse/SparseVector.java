package org.cascade4j.internal.model.sparse;

/** One cell's entries that are not zero. The keys are in no order. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SparseVector(int[] keys, double[] values) {}
