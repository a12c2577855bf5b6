/** The checkpoint file. */
@NullMarked
package org.cascade4j.tabular.internal.store;

import org.jspecify.annotations.NullMarked;
