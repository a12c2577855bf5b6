/** A model as Java source. Not API. */
@NullMarked
package org.cascade4j.export.internal.source;

import org.jspecify.annotations.NullMarked;
