package org.cascade4j.internal.train.forecast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns that say when a row is, and whose, by their positions among a dataset's.
 *
 * @param time the one that the user named, or -1
 * @param series those that the user named as telling series apart; null if they are to be inferred
 * @param allowsSeries false if the user said that there are none
 * @param ids the categories that are named like an ID
 */
public record KeyColumns(int time, @Nullable List<Integer> series, boolean allowsSeries, List<Integer> ids) {}
