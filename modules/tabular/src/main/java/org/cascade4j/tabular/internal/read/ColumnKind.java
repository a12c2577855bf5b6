package org.cascade4j.tabular.internal.read;

/** What a column's cells stand for. */
public enum ColumnKind {
    NUMBER,
    BOOLEAN,
    DATE,
    CATEGORY
}
