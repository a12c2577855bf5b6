package org.cascade4j.tabular.source;

/** What a column's cells stand for. */
public enum ColumnKind {
    /** An amount. */
    NUMBER,
    /** True or false, taken as 1 or 0. */
    BOOLEAN,
    /** A date, with or without a time, taken as days since 1970. */
    DATE,
    /** A time of day or a duration, taken as seconds. */
    TIME,
    /** One of a set of levels, which have no order. */
    CATEGORY,
    /** Free text, taken as its words. */
    TEXT
}
