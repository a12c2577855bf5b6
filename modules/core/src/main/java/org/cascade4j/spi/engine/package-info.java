/** The seam between the algorithms and the engines. No promise to users. */
@NullMarked
package org.cascade4j.spi.engine;

import org.jspecify.annotations.NullMarked;
