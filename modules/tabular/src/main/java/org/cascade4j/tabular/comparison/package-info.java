/** The results of cross-validation and of comparing settings. */
@NullMarked
package org.cascade4j.tabular.comparison;

import org.jspecify.annotations.NullMarked;
