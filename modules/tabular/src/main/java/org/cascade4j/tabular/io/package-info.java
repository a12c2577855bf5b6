/** Files that are written whole or not at all. */
@NullMarked
package org.cascade4j.tabular.io;

import org.jspecify.annotations.NullMarked;
