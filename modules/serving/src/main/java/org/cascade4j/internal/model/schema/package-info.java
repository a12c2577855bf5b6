/** The columns that a model reads and predicts. */
@NullMarked
package org.cascade4j.internal.model.schema;

import org.jspecify.annotations.NullMarked;
