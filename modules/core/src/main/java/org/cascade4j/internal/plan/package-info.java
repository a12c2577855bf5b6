/** The splits of the rows, and the encoders that are fitted within them. */
@NullMarked
package org.cascade4j.internal.plan;

import org.jspecify.annotations.NullMarked;
