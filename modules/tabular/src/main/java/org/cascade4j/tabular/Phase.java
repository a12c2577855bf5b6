package org.cascade4j.tabular;

/**
 * How long one phase of a training run took.
 *
 * @param name {@code read}, {@code type}, {@code plan}, {@code boost}, {@code load}, {@code grow}, {@code refit}, {@code finish},
 *     {@code calibrate} or {@code save}
 * @param cpuSeconds of the whole process meanwhile, with the JVM's compiler and collector. Over {@code seconds}, it is the number
 *     of busy cores
 */
public record Phase(String name, double seconds, double cpuSeconds) {}
