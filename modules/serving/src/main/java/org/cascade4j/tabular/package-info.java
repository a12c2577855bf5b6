/** Models of tables with named columns, and their files. */
@NullMarked
package org.cascade4j.tabular;

import org.jspecify.annotations.NullMarked;
