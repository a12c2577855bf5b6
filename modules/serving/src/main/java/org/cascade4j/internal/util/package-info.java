/** Arithmetic, hashes and names that know nothing of networks or tables. */
@NullMarked
package org.cascade4j.internal.util;

import org.jspecify.annotations.NullMarked;
