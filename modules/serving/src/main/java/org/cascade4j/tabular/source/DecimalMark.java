package org.cascade4j.tabular.source;

/** What separates a number's whole part from its fraction. */
public enum DecimalMark {
    /** As in 1,234.5. */
    POINT,
    /** As in 1.234,5. */
    COMMA
}
