/** Tables and phrases for people. */
@NullMarked
package org.cascade4j.tabular.internal.display;

import org.jspecify.annotations.NullMarked;
