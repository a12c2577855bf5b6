/** Running a model over a file: predictions and metrics. */
@NullMarked
package org.cascade4j.tabular.internal.score;

import org.jspecify.annotations.NullMarked;
