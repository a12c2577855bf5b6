/** A trained model as the modules that export or convert it read it. It is no promise to users. */
@NullMarked
package org.cascade4j.tabular.spi;

import org.jspecify.annotations.NullMarked;
