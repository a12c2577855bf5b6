package org.cascade4j.tabular.internal.schema;

/** Which rules choose the columns' kinds and levels, and the columns to leave out. */
public enum ColumnRules {
    CURRENT,

    /** Those of the release that wrote version 1 checkpoints, which resume only on the very same numbers. */
    VERSION_1
}
