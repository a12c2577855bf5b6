/** A model as an ONNX graph. Not API. */
@NullMarked
package org.cascade4j.export.internal.onnx;

import org.jspecify.annotations.NullMarked;
