/** How new rows differ from those that a model was trained on. */
@NullMarked
package org.cascade4j.tabular.drift;

import org.jspecify.annotations.NullMarked;
