/** Rows held in memory, column by column, before anything is made of them. */
@NullMarked
package org.cascade4j.tabular.internal.table;

import org.jspecify.annotations.NullMarked;
