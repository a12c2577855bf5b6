/** What a model knows of its table's columns, for the modules that export or convert it. It is no promise to users. */
@NullMarked
package org.cascade4j.tabular.spi.schema;

import org.jspecify.annotations.NullMarked;
