/** From rows and settings to a fitted model: holding out, scaling, and wiring an algorithm to an engine. Not API. */
@NullMarked
package org.cascade4j.internal.train.fit;

import org.jspecify.annotations.NullMarked;
