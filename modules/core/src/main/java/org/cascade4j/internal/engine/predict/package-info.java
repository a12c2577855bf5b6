/** Bulk prediction on an engine. */
@NullMarked
package org.cascade4j.internal.engine.predict;

import org.jspecify.annotations.NullMarked;
