/** The seam between the algorithms and the engines: its interfaces, and the values that cross it. */
@NullMarked
package org.cascade4j.spi.engine;

import org.jspecify.annotations.NullMarked;
