/** Prediction intervals, calibrated on held-out rows. No promise to users. */
@NullMarked
package org.cascade4j.spi.interval;

import org.jspecify.annotations.NullMarked;
