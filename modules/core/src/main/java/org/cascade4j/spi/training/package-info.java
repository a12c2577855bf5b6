/** The one way from rows to a model. No promise to users. */
@NullMarked
package org.cascade4j.spi.training;

import org.jspecify.annotations.NullMarked;
