/** Model, checkpoint and config files. docs/model-file.md describes the first two. */
@NullMarked
package org.cascade4j.tabular.internal.store;

import org.jspecify.annotations.NullMarked;
