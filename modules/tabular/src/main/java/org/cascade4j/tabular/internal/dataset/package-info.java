/** From a table to the rows that training takes: roles, weights and splits. */
@NullMarked
package org.cascade4j.tabular.internal.dataset;

import org.jspecify.annotations.NullMarked;
