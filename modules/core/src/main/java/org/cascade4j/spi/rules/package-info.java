/** Recruits frozen rule units on the residual, by gradient boosting. No promise to users. */
@NullMarked
package org.cascade4j.spi.rules;

import org.jspecify.annotations.NullMarked;
