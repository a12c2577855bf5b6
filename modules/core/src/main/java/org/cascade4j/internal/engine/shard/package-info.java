/** The seam over several engines, each of which holds a share of the rows or of the members. */
@NullMarked
package org.cascade4j.internal.engine.shard;

import org.jspecify.annotations.NullMarked;
