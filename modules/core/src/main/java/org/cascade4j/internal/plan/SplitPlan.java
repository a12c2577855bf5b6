package org.cascade4j.internal.plan;

/** Which rows are held out, and the folds of the others. */
public sealed interface SplitPlan permits RowAssignment, HashSplitter {}
