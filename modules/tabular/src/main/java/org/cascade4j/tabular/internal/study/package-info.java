/** From a table to something to train on: guessing the columns and the task, splitting the rows, learning a schema. */
@NullMarked
package org.cascade4j.tabular.internal.builder;

import org.jspecify.annotations.NullMarked;
