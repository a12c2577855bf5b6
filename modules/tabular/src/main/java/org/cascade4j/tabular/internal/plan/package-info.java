/** Settles a table's task, and the kind and role of each column. */
@NullMarked
package org.cascade4j.tabular.internal.plan;

import org.jspecify.annotations.NullMarked;
