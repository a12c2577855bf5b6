/** What a model knows of its table's columns, and how their cells become numbers. */
@NullMarked
package org.cascade4j.tabular.internal.schema;

import org.jspecify.annotations.NullMarked;
