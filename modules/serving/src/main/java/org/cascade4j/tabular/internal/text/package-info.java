/** How people spell numbers, dates and names. */
@NullMarked
package org.cascade4j.tabular.internal.text;

import org.jspecify.annotations.NullMarked;
