/** Figures, counts and tables as text for people. */
@NullMarked
package org.cascade4j.tabular.display;

import org.jspecify.annotations.NullMarked;
