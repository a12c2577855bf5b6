/** Writes files whole, and only over their own kind. */
@NullMarked
package org.cascade4j.tabular.internal.io;

import org.jspecify.annotations.NullMarked;
