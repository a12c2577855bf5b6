package org.cascade4j.tabular.source;

/** Which of the first two numbers in a date such as 01/02/2024 is the day. */
public enum DateOrder {
    /** The day comes first. */
    DMY,
    /** The month comes first. */
    MDY
}
