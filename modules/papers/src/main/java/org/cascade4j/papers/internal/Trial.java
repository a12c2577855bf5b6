package org.cascade4j.papers.internal;

import java.util.function.IntFunction;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.dataset.DataSplits;

/** One variant on one task, to be run several times. Both functions take a run's number, from 0. */
public record Trial(
        String task, String variant, int runs, IntFunction<DataSplits> problem, IntFunction<Settings> settings) {}
