/** The shape, weights and functions of a cascade network. No promise to users. */
@NullMarked
package org.cascade4j.spi.network;

import org.jspecify.annotations.NullMarked;
