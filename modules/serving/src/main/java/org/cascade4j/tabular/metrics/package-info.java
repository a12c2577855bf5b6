/** How well a model did on some rows. */
@NullMarked
package org.cascade4j.tabular.metrics;

import org.jspecify.annotations.NullMarked;
