package org.cascade4j;

/** The number type of the large arrays and of the matrix products. */
public enum Precision {
    FLOAT32,
    FLOAT64
}
