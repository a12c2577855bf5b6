/** The read-only description of a trained model, which prediction and every exporter read. No promise to users. */
@NullMarked
package org.cascade4j.spi.model;

import org.jspecify.annotations.NullMarked;
