/** Backtests on the latest rows and on unseen IDs, and the series that a table's rows make. */
@NullMarked
package org.cascade4j.internal.train.forecast;

import org.jspecify.annotations.NullMarked;
