/**
 * Grows neural networks from INDArrays. Start at {@code Trainer}.
 *
 * <p>The application supplies an ND4J backend, such as {@code nd4j-native-platform}.
 */
@NullMarked
package org.cascade4j;

import org.jspecify.annotations.NullMarked;
