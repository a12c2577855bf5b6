/** The default algorithm: all of its policy. docs/auto.md gives the reasons. */
@NullMarked
package org.cascade4j.internal.train.auto;

import org.jspecify.annotations.NullMarked;
