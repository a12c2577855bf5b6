/** A cascade network and its shape. */
@NullMarked
package org.cascade4j.internal.model.network;

import org.jspecify.annotations.NullMarked;
