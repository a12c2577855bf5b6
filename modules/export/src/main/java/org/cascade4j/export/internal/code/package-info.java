/** What the formula and the exports to source code share. */
@NullMarked
package org.cascade4j.export.internal.code;

import org.jspecify.annotations.NullMarked;
