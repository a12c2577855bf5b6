/** The growth loop, and the papers' algorithms. */
@NullMarked
package org.cascade4j.internal.train.growth;

import org.jspecify.annotations.NullMarked;
