/** A model in other forms: ONNX, Java source, a picture, and a report in HTML. */
@NullMarked
package org.cascade4j.export;

import org.jspecify.annotations.NullMarked;
