/** Weight updates, each one plain loop over small arrays. Not API. */
@NullMarked
package org.cascade4j.internal.train.optimise;

import org.jspecify.annotations.NullMarked;
