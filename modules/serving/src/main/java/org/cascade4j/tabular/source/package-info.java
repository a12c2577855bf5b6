/** Where a table's rows come from, and how they are to be read. Start at {@link org.cascade4j.tabular.source.TableSource}. */
@NullMarked
package org.cascade4j.tabular.source;

import org.jspecify.annotations.NullMarked;
