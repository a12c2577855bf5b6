/** Training on arrays. */
@NullMarked
package org.cascade4j;

import org.jspecify.annotations.NullMarked;
