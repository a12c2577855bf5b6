/** Measures one run of a comparison. */
@NullMarked
package org.cascade4j.tabular.internal.comparison;

import org.jspecify.annotations.NullMarked;
