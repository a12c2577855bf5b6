package org.cascade4j.papers.internal;

import org.cascade4j.Settings;

/** One variant on one task, to be run with the seeds 1 to {@code runs}. */
record Experiment(String task, String variant, int runs, Settings settings) {}
