/** Calibrates intervals on held-out rows. */
@NullMarked
package org.cascade4j.internal.train.interval;

import org.jspecify.annotations.NullMarked;
