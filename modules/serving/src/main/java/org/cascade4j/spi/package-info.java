/** What other modules add to a model, found as services. */
@NullMarked
package org.cascade4j.spi;

import org.jspecify.annotations.NullMarked;
