/** Fits the preprocessor: encoders, scales and bins. */
@NullMarked
package org.cascade4j.internal.preprocess;

import org.jspecify.annotations.NullMarked;
