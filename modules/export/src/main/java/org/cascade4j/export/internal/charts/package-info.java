/** Line charts for the command line and the benchmarks. */
@NullMarked
package org.cascade4j.export.internal.charts;

import org.jspecify.annotations.NullMarked;
